import type { Phase, Plan } from '@helix/model';
import { addSiblings } from './graph.ts';
import type { Reuse } from './inputs.ts';
import type { JobRecord, PhaseRecord, RunRecord, SharedRecord } from './records.ts';
import { addTo, trackRun } from './runs.ts';
import { createJob, createState, type Job, type State } from './state.ts';

/** A job's records as one commit left them. */
export interface StoredJob {
  job: JobRecord;
  plan: Omit<Plan, 'phases'>;
  /** By position. */
  phases: { definition: Phase; record: PhaseRecord }[];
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

export function restoreState(shared: SharedRecord | null, maxPhases: number): State {
  const state = createState(shared, maxPhases);
  for (const { pool } of openTasks(state)) addTo(state.poolLoad, pool, 1);
  return state;
}

export function restoreJob(state: State, stored: StoredJob): void {
  const job = createJob(stored.job, stored.plan, stored.reuse);
  restorePhases(job, stored.phases);
  for (const run of stored.runs) trackRun(state, job, run);
  state.jobs.set(job.record.id, job);
}

export function restorePhases(job: Job, phases: StoredJob['phases']): void {
  const families = new Map<string | null, StoredJob['phases']>();
  for (const entry of phases) {
    const siblings = families.get(entry.record.parent) ?? [];
    siblings.push(entry);
    families.set(entry.record.parent, siblings);
  }
  // A parent's position is lower than its children's, so it is there before them.
  for (const [parent, siblings] of families) {
    addSiblings(job, parent === null ? null : (job.nodes.get(parent) ?? null), siblings);
  }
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
