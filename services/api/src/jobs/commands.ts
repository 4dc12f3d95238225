// Commands to the scheduler, which alone changes a job.
import type { Command } from '@helix/engine';
import type { Budget } from '@helix/model';
import type { ApiStore } from '@helix/store';
import type { Api } from './api.ts';
import { agentsOnPath } from './forwarded-env.ts';
import { JobError } from './job-error.ts';
import { JobWatch } from './job-watch.ts';
import { checkForwardedEnv } from './submit/safeguards.ts';

/** Long enough for processes to be ended and the last results to be published. */
const STOP_TIMEOUT_MS = 8000;

interface Resumption {
  by: string;
  isAdmin: boolean;
  budget: Budget | null;
  /** The variables that the caller hands over anew. */
  env: Record<string, string> | null | undefined;
}

/** Resolves once the scheduler has applied the command, to whether that changed anything. */
export async function sendCommand(store: ApiStore, command: Command): Promise<boolean> {
  const reply = await store.send(command);
  if (reply.ok) return reply.changed;
  // The scheduler forgets a job once it has ended.
  const isUnknown = reply.problem === 'not-found' && 'jobId' in command;
  const record = isUnknown ? await store.readRecord(command.jobId) : null;
  if (!record?.outcome) {
    throw new JobError(reply.problem === 'expired' ? 'unavailable' : reply.problem, reply.detail);
  }
  if (command.kind === 'stop') return false;
  throw new JobError('conflict', `Job ${record.id} has ended: ${record.outcome.status}.`);
}

/** Cancels a job and waits a while for its end. Resolves to false if it had stopped already. */
export async function stopAndWait(
  store: ApiStore,
  jobId: string,
  by: string,
  signal: AbortSignal,
): Promise<boolean> {
  const watch = new JobWatch(store, jobId, signal);
  try {
    const changed = await sendCommand(store, { kind: 'stop', jobId, by });
    const deadline = Date.now() + STOP_TIMEOUT_MS;
    while (Date.now() < deadline && (await store.readRecord(jobId))?.completedAt === null) {
      await watch.changes(deadline - Date.now());
    }
    return changed;
  } finally {
    watch.close();
  }
}

/** Lets a paused or waiting job go on. */
export async function resumeWith(
  { store, forwardedEnv, settings }: Api,
  jobId: string,
  { by, isAdmin, budget, env }: Resumption,
): Promise<void> {
  checkForwardedEnv(settings, isAdmin, env);
  const agents = env?.PATH === undefined ? null : agentsOnPath(env.PATH);
  await forwardedEnv.during(jobId, env, () =>
    sendCommand(store, { kind: 'resume', jobId, by, budget, agents }),
  );
}
