import path from 'node:path';
import type { HelixClient, Job, Phase } from '@helix/client';
import { describeProof, formatCost, listSome, plural } from '@helix/text';
import { displayPath } from '../locate.ts';
import type { Session } from '../session.ts';
import { commandLine, formatSpan, indent } from '../terminal/format.ts';
import { oneLine } from '../terminal/printable.ts';
import { answerCommands, describeQuestion } from './questions.ts';
import { Printed, SEE_ABOVE } from './repeats.ts';

/** What experts, reviewers, repairs and single benches leave is only the way to a parent's result. */
const INTERIM_FOLDER = /phases\/[^/]+\/(meeting|\.benches)\//;
const MAX_PHASES = 3;
const MAX_FILES = 4;
const TAIL_LINES = 15;
const TAIL_BYTES = 4096;

export interface OutcomeOptions {
  /** Those of the `helix run` that made the job. */
  runArgs?: string[];
  /** Those of the `helix land` that made the job, as far as the job does not show them. */
  landFlags?: string[];
  /** What is on the page already, and so is not repeated. */
  printed?: Printed;
}

/** How a job stands, and what to do next. */
export async function describeOutcome(
  job: Job,
  { client, instance }: Session,
  options: OutcomeOptions = {},
): Promise<string[]> {
  const { printed = new Printed() } = options;
  const folder = instance !== null && job.folder !== null ? displayPath(job.folder) : null;
  const again = howToGoOn(job, folder, options);
  switch (job.status) {
    case 'completed':
      return [
        headline(job),
        ...describeUnchecked(job),
        ...describeReviews(job),
        ...describeResult(job, folder),
        ...(job.proof ? [oneLine(describeProof(job.proof))] : []),
      ];
    case 'failed': {
      const why = job.delivery_error
        ? describeUndelivered(job)
        : await describeFailure(job, client, printed);
      return [headline(job), ...why, `To go on: ${again}`];
    }
    case 'cancelled':
      return [headline(job), `To go on: ${again}`];
    case 'paused':
      return [headline(job), `To go on: ${commandLine('resume', job.job_id)}`];
    default:
      return [headline(job), ...describeUnfinished(job, again, printed)];
  }
}

/** `folder` is the job's, if that is on this machine. */
function howToGoOn(
  job: Job,
  folder: string | null,
  { runArgs, landFlags = [] }: OutcomeOptions,
): string {
  const { lands, moves } = job;
  if (lands && moves !== undefined) {
    const squash = lands.squash ? ['--squash'] : [];
    return commandLine('land', lands.job_id, '--onto', moves, ...squash, ...landFlags);
  }
  // `helix run` would send a folder of this machine.
  if (folder === null && job.folder !== null) {
    return `resume it in the dashboard (${commandLine('ui')})`;
  }
  return commandLine('run', ...(runArgs ?? [folder ?? 'PROJECT']), '--resume');
}

function headline(job: Job): string {
  const { completed, total } = job.progress;
  const facts = [
    `${completed} of ${plural(total, 'phase')} done`,
    formatSpan(job.started_at, job.completed_at),
    formatCost(job.cost),
  ];
  const state = { completed: 'completed', failed: 'failed' }[job.status as string];
  return `Job ${job.job_id} ${state ?? `is ${job.status}`}: ${facts.filter(Boolean).join(', ')}.`;
}

/** "Completed" must not suggest that a gate has passed which checked nothing. */
function describeUnchecked({ phases }: Job): string[] {
  const gates = phases.flatMap(({ phase_id, gates }) =>
    gates.flatMap(({ gate, unchecked }) => (unchecked ? `${gate} in ${phase_id}` : [])),
  );
  return gates.length > 0 ? [`Not checked: ${listSome(gates, MAX_PHASES)}.`] : [];
}

/** A panel that passes may still have warnings, and for a review they are the result. */
function describeReviews({ phases }: Job): string[] {
  return phases
    .filter(({ parent }) => parent === null)
    .flatMap(({ gates }) => gates.filter(({ gate }) => gate === 'review_panel'))
    .flatMap(({ message }) => message.split('\n').map(oneLine));
}

function describeUndelivered({ job_id, error, branch }: Job): string[] {
  return [
    ...indent(error ?? ''),
    branch === null
      ? `To download the result: ${commandLine('pull', job_id)}`
      : `To review the result: ${commandLine('diff', job_id)}`,
    'All the work was accepted. Once the cause is put right, only the delivery is redone.',
  ];
}

function describeResult(job: Job, folder: string | null): string[] {
  const pull = job.pull_request ? [`Its pull request: ${oneLine(job.pull_request.url)}`] : [];
  if (job.landed) {
    const { from, onto, commit } = job.landed;
    return [`${from} has landed on ${onto}, as ${commit.slice(0, 12)}.`, ...pull];
  }
  if (job.branch !== null) {
    return [
      `The result is on the branch ${job.branch}.`,
      ...pull,
      `To review it: ${commandLine('diff', job.job_id)}`,
      `To land it: ${commandLine('land', job.job_id)}`,
    ];
  }
  const phases = job.phases.filter(
    (phase) =>
      phase.output_files.length > 0 && !phase.is_copy && !INTERIM_FOLDER.test(phase.folder),
  );
  if (phases.length === 0) {
    return [`No phase left files in output/. Their logs: ${commandLine('logs', job.job_id)}`];
  }
  if (folder === null || job.delivery_error) {
    return [`To download the result: ${commandLine('pull', job.job_id)}`];
  }
  const others = phases.length - MAX_PHASES;
  return [
    'The result is in:',
    ...phases.slice(-MAX_PHASES).map((phase) => describeOutput(phase, folder)),
    ...(others > 0 ? [`  and the output/ of ${plural(others, 'earlier phase')}`] : []),
  ];
}

function describeOutput({ folder, output_files: files }: Phase, projectFolder: string): string {
  const names = files.length > MAX_FILES ? plural(files.length, 'file') : files.join(', ');
  return `  ${path.join(projectFolder, folder, 'output')}  (${names})`;
}

async function describeFailure(job: Job, client: HelixClient, printed: Printed): Promise<string[]> {
  const failed = job.phases.filter((phase) => phase.status === 'failed');
  if (failed.length === 0) return indent(job.error ?? '');
  // A parent only repeats the failure of its child.
  const parents = new Set(failed.map((phase) => phase.parent));
  const causes = failed.filter((phase) => !parents.has(phase.phase_id));
  const lines: string[] = [];
  for (const phase of causes.slice(0, MAX_PHASES)) {
    const { phase_id: id, gates } = phase;
    const gate = gates.find(({ passed }) => !passed);
    const error = printed.takeNew(id, phase.error ?? '');
    const verdict =
      gate && !phase.error?.includes(gate.message) && printed.takeNew(id, gate.message);
    const log = await readLogTail(client, job.job_id, id).catch(() => '');
    const tail = printed.takeNew(id, gate ? beyondVerdict(log, gate.message) : log);
    const whole = commandLine('logs', job.job_id, '--phase', id);
    const heading = `Phase ${id} failed:`;
    lines.push('', ...(error ? [heading, ...indent(error)] : [`${heading} ${SEE_ABOVE}.`]));
    if (verdict) lines.push(...indent(`Gate ${gate.gate}: ${verdict}`));
    if (tail) lines.push(`The end of its log (${whole}):`, ...indent(tail, '  | '));
    else if (log) lines.push(`Its log: ${whole}`);
  }
  const others = causes.length - MAX_PHASES;
  if (others > 0) lines.push('', `${others} more failed: ${commandLine('status', job.job_id)}`);
  return [...lines, ''];
}

/** A gate's log ends with its message, and a message of several lines has quoted what matters. */
function beyondVerdict(log: string, message: string): string {
  if (message.includes('\n')) return '';
  return log
    .split('\n')
    .filter((line) => !line.endsWith(message))
    .join('\n');
}

/** The end of the last log that has anything in it: the gates', or else the attempt's. */
async function readLogTail(client: HelixClient, jobId: string, phase: string): Promise<string> {
  const runs = (await client.attempts(jobId, phase)).at(-1)?.runs ?? [];
  for (const { log } of runs.toReversed()) {
    let tail = Buffer.alloc(0);
    for await (const chunk of await client.taskLog(jobId, log)) {
      tail = Buffer.concat([tail, chunk]).subarray(-TAIL_BYTES);
    }
    const text = tail.toString().trimEnd();
    if (text) return text.split('\n').slice(-TAIL_LINES).join('\n');
  }
  return '';
}

function describeUnfinished(job: Job, again: string, printed: Printed): string[] {
  const { question } = job;
  const follow = commandLine('wait', job.job_id);
  if (question === null) return [`To follow it: ${follow}`];
  const { kind, phase_id, message } = question;
  const unsaid = kind === 'escalation' ? printed.takeReason(phase_id, message) : message;
  return [
    ...describeQuestion({ ...question, message: unsaid }),
    ...(kind === 'obstacle'
      ? [`Once that is put right: ${again}`, 'Or answer with one of:']
      : ['Answer with one of:']),
    ...indent(answerCommands(job, question).join('\n')),
    `Then: ${follow}`,
  ];
}
