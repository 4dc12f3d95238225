import { type Job, type Phase, RefusedError } from '@helix/client';
import { caveatsOf } from '@helix/model';
import { formatCost } from '@helix/text';
import type { Command } from 'commander';
import { CliError, EXIT } from '../exit.ts';
import { describeOutcome } from '../follow/outcome.ts';
import { displayPath, findProject, hasPhases, uploadKey } from '../locate.ts';
import { openSession, type Session } from '../session.ts';
import { commandLine, formatSpan, indent, titleOf } from '../terminal/format.ts';
import { print, printJson, type ReportOptions, warn } from '../terminal/output.ts';
import { oneLine } from '../terminal/printable.ts';
import { table } from '../terminal/table.ts';
import { fit } from '../terminal/width.ts';

/** `--json` and `helix report` have them all. */
const MAX_SUMMARIES = 10;

export function define(command: Command): void {
  command
    .argument('<project-or-job>', 'a project, for its latest job, or the start of a job id')
    .action(async (name: string, options: ReportOptions) => {
      const session = await openSession();
      const folder = findProject(name);
      const isProject = folder !== null && hasPhases(folder);
      const [job, health] = await Promise.all([
        isProject ? latestJob(session, folder) : namedJob(session, name),
        session.client.health(),
      ]);
      if (health.disk_full && health.detail) warn(health.detail);
      if (options.json) return printJson(job);
      if (job === null) {
        return print(`${name} has not run yet: ${commandLine('run', displayPath(folder ?? name))}`);
      }
      // They may say why it does not get on.
      if (job.completed_at === null) warn(...job.warnings);
      const title = titleOf(job);
      print(
        [
          ...(title ? [title, ''] : []),
          ...table(['PHASE', 'STATUS', 'ATTEMPTS', 'TIME', 'COST', 'NOTE'], job.phases.map(row)),
          '',
          ...closingWords(job),
          ...(await describeOutcome(job, session)),
        ].join('\n'),
      );
    });
}

function closingWords({ phases }: Job): string[] {
  return phases
    .filter(({ summary }) => summary !== null)
    .slice(-MAX_SUMMARIES)
    .flatMap(({ phase_id, summary }) => [
      `The agent of ${phase_id} says:`,
      ...indent(summary ?? ''),
      '',
    ]);
}

function latestJob({ client, instance }: Session, folder: string): Promise<Job | null> {
  return client.latestJob(instance ? { project_path: folder } : { key: uploadKey(folder) });
}

async function namedJob({ client }: Session, name: string): Promise<Job> {
  try {
    return await client.job(name);
  } catch (error) {
    if (!(error instanceof RefusedError) || error.status !== 404) throw error;
    throw new CliError(EXIT.usage, `"${name}" is neither a project nor a job. See \`helix jobs\`.`);
  }
}

function row(phase: Phase): string[] {
  const note =
    phase.error ?? phase.question?.message ?? phase.note ?? caveatsOf(phase.gates).join(', ');
  return [
    phase.phase_id,
    phase.reused ? 'reused' : phase.status,
    phase.attempts > 0 ? String(phase.attempts) : '',
    formatSpan(phase.started_at, phase.completed_at),
    formatCost(phase.cost),
    fit(oneLine(note), 100),
  ];
}
