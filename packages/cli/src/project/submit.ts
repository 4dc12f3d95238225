import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import type { Job, TaskRequest } from '@helix/client';
import type { Plan } from '@helix/model';
import type { Settings } from '@helix/project';
import { EXIT, type ExitCode } from '../exit.ts';
import { watch } from '../follow/watch.ts';
import { displayPath } from '../locate.ts';
import { handOver, openSession, readSettings, type Session } from '../session.ts';
import { commandLine } from '../terminal/format.ts';
import { report, type ReportOptions, warn } from '../terminal/output.ts';
import { checkAgents } from './agent-check.ts';
import { localRequest, repeatableFlags, type Selection, uploadQuery } from './selection.ts';

export interface RunOptions extends Selection, ReportOptions {
  background?: boolean;
}

export interface Submitted {
  session: Session;
  job: Job;
}

/** Makes a job of the project: by its path on the local services, else as an archive. */
export async function submitProject(folder: string, selection: Selection): Promise<Submitted> {
  const settings = await readSettings();
  if (settings.url !== null) {
    const query = uploadQuery(folder, selection);
    const { packProject } = await import('./archive.ts');
    const archive = await packProject(folder, settings.limits);
    const session = await openSession(settings);
    return { session, job: await session.client.executeArchive(archive, query) };
  }
  const session = await openWhile(settings, checkLocally(folder, selection, settings));
  const request = { ...localRequest(folder, selection), env: handOver(session) };
  return { session, job: await session.client.execute(request) };
}

/** A task for the local services is checked as a project would be. Only the API knows what a follow-up inherits. */
export async function openForTask(settings: Settings, request: TaskRequest): Promise<Session> {
  if (settings.url !== null || request.repo === undefined) return openSession(settings);
  const { makeTaskFolder, taskOf, writeTask } = await import('@helix/project');
  const folder = makeTaskFolder(tmpdir());
  try {
    writeTask(folder, taskOf(request.repo, request), request.task);
    return await openWhile(settings, checkLocally(folder, {}, settings));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The services start while the project is checked. A fault of the project is told first. */
async function openWhile(settings: Settings, checking: Promise<void>): Promise<Session> {
  const opening = openSession(settings);
  await Promise.allSettled([opening, checking]);
  await checking;
  return opening;
}

async function checkLocally(
  folder: string,
  selection: Selection,
  settings: Settings,
): Promise<void> {
  const { checkProject } = await import('./check.ts');
  const { plan } = await checkProject(folder, settings, {
    ...selection,
    param: selection.param ?? {},
  });
  await checkAgents(plan, settings);
  warnOfUnsignedWebhooks(plan);
}

/** Otherwise it shows only as a notice that never comes. */
function warnOfUnsignedWebhooks({ notify }: Plan): void {
  for (const target of notify) {
    if (target.kind !== 'webhook' || !target.secretEnv || process.env[target.secretEnv]) continue;
    warn(`${target.secretEnv} is not set here. Unless the services have it, no webhook is sent.`);
  }
}

/** Follows a job that was just made, or with `--background` says how to. */
export async function followOrDetach(
  { session, job }: Submitted,
  folder: string,
  options: RunOptions,
): Promise<ExitCode> {
  if (!options.background) {
    const runArgs = [displayPath(folder), ...repeatableFlags(options)];
    return watch(session, job, { json: options.json, after: 0, runArgs });
  }
  // Whoever follows the job gets these among its events.
  warn(...job.warnings);
  report(options, job, () => [
    `Job ${job.job_id} runs in the background.`,
    `To follow it: ${commandLine('wait', job.job_id)}`,
  ]);
  return EXIT.done;
}
