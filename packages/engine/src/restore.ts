import type { Clocks, Plan } from '@helix/model';
import { addTo, trackRun } from './operations/ledger.ts';
import { restorePhases } from './state/graph.ts';
import type { Reuse } from './state/inputs.ts';
import type { JobRecord, RunRecord, SharedRecord, StoredPhase } from './state/records.ts';
import { createJob, createState, type State } from './state/state.ts';

/** A job's records as one commit left them. */
export interface StoredJob {
  job: JobRecord;
  plan: Omit<Plan, 'phases'>;
  /** By position. */
  phases: StoredPhase[];
  /** In the order of their start. */
  runs: RunRecord[];
  /** Kept only until the job has ended. */
  reuse: Reuse | null;
}

/** A task that has been handed out and has not ended. */
export interface OpenTask {
  token: string;
  jobId: string | null;
  pool: string;
  revoked: boolean;
}

export function restoreState(
  shared: SharedRecord | null,
  maxPhases: number,
  clocks?: Clocks,
  hostsWorkers?: boolean,
): State {
  const state = createState(shared, maxPhases, clocks, hostsWorkers);
  for (const { pool } of openTasks(state)) addTo(state.poolLoad, pool, 1);
  return state;
}

export function restoreJob(state: State, stored: StoredJob): void {
  const job = createJob(stored.job, stored.plan, stored.reuse);
  restorePhases(job, stored.phases);
  for (const run of stored.runs) trackRun(state, job, run);
  state.jobs.set(job.record.id, job);
}

export function openTasks(state: State): OpenTask[] {
  const tasks: OpenTask[] = [];
  for (const [jobId, job] of state.jobs) {
    for (const { token, pool, revoked } of job.active) tasks.push({ token, jobId, pool, revoked });
  }
  for (const { use, pool } of Object.values(state.shared.benches)) {
    if (use.name === 'serviced')
      tasks.push({ token: use.token, jobId: null, pool, revoked: false });
  }
  return tasks;
}
