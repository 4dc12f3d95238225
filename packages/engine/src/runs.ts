import type { RunEnd, RunRecord } from './records.ts';
import type { Job, State } from './state.ts';
import { changesOf, type Transaction } from './turn.ts';

type NewRun = Omit<RunRecord, 'token' | 'startedAt' | 'revoked' | 'usage' | 'end'>;

/** Takes a slot, under a token that the job has never used. */
export function beginRun(turn: Transaction, job: Job, fields: NewRun): RunRecord {
  job.record.runs += 1;
  const run: RunRecord = {
    ...fields,
    token: `${job.record.id}-${job.record.runs}`,
    startedAt: turn.now,
    revoked: false,
    usage: null,
    end: null,
  };
  trackRun(turn.state, job, run);
  changesOf(turn, job).runs.add(run);
  return run;
}

export function trackRun(state: State, job: Job, run: RunRecord): void {
  job.runs.set(run.token, run);
  if (run.end) return;
  job.active.add(run);
  addLoad(state, run, 1);
}

export function endRun(turn: Transaction, job: Job, run: RunRecord, end: RunEnd): void {
  run.end = end;
  job.active.delete(run);
  addLoad(turn.state, run, -1);
  changesOf(turn, job).runs.add(run);
  turn.decided.ended.push(run.token);
}

/** From here on, the run's report changes nothing but the spend. */
export function revokeRun(turn: Transaction, job: Job, token: string): void {
  const run = job.runs.get(token);
  if (!run || run.end || run.revoked) return;
  run.revoked = true;
  changesOf(turn, job).runs.add(run);
  turn.decided.revoked.push(token);
}

/** How many tasks of its phases the job has under way. */
export function busyCount(job: Job): number {
  let count = 0;
  for (const run of job.active) count += Number(run.phase !== null);
  return count;
}

function addLoad(state: State, { pool, agent }: RunRecord, amount: number): void {
  addTo(state.poolLoad, pool, amount);
  if (agent) addTo(state.agentLoad, agent.key, amount);
}

export function addTo(load: Map<string, number>, key: string, amount: number): void {
  const sum = (load.get(key) ?? 0) + amount;
  if (sum > 0) load.set(key, sum);
  else load.delete(key);
}
