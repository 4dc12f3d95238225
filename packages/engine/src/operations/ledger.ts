// The ledger of runs: each delivery of a task, the slot that it takes, and what it has spent.
import type { Usage } from '@helix/model';
import type { RunEnd, RunRecord } from '../state/records.ts';
import { addSpend, spendOf } from '../state/spend.ts';
import { type Job, type Node, selfAndParents, type State } from '../state/state.ts';
import { changesOf, markDirty, type Transaction } from '../state/transaction.ts';

type NewRun = Omit<RunRecord, 'token' | 'startedAt' | 'revoked' | 'usage' | 'end'>;

/** Takes a slot, under a token that the job has never used. */
export function beginRun(tx: Transaction, job: Job, fields: NewRun): RunRecord {
  job.record.runs += 1;
  const run: RunRecord = {
    ...fields,
    token: `${job.record.id}-${job.record.runs}`,
    startedAt: tx.now,
    revoked: false,
    usage: null,
    end: null,
  };
  trackRun(tx.state, job, run);
  changesOf(tx, job).runs.add(run);
  return run;
}

export function trackRun(state: State, job: Job, run: RunRecord): void {
  job.runs.set(run.token, run);
  if (run.end) return;
  job.active.add(run);
  addLoad(state, run, 1);
}

export function endRun(tx: Transaction, job: Job, run: RunRecord, end: RunEnd): void {
  run.end = end;
  job.active.delete(run);
  addLoad(tx.state, run, -1);
  changesOf(tx, job).runs.add(run);
  tx.changes.ended.push(run.token);
}

/** From here on, the run's report changes nothing but the spend. */
export function revokeRun(tx: Transaction, job: Job, token: string): void {
  const run = job.runs.get(token);
  if (!run || run.end || run.revoked) return;
  run.revoked = true;
  changesOf(tx, job).runs.add(run);
  tx.changes.revoked.push(token);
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

/** Books a run's total so far. A figure that comes twice or late is not counted twice. */
export function recordUsage(tx: Transaction, job: Job, run: RunRecord, usage: Usage): void {
  if (run.usage && !supersedes(usage, run.usage)) return;
  const growth = addSpend(spendOf(usage), spendOf(run.usage), -1);
  run.usage = usage;
  const changes = changesOf(tx, job);
  changes.runs.add(run);
  (changes.spent ??= []).push({ agent: run.agent?.name ?? null, growth });
  job.record.spend = addSpend(job.record.spend, growth);
  for (const node of selfAndParents(nearestNode(job, run.phase))) {
    node.record.spend = addSpend(node.record.spend, growth);
    markDirty(tx, node);
  }
}

function supersedes(next: Usage, known: Usage): boolean {
  if (next.atLeast !== known.atLeast) return known.atLeast;
  const [a, b] = [spendOf(next), spendOf(known)];
  return a.tokens >= b.tokens && a.usd >= b.usd;
}

/** A child that was dropped is paid for by its parent. */
function nearestNode(job: Job, id: string | null): Node | null {
  if (id === null) return null;
  const cut = id.lastIndexOf('/');
  return job.nodes.get(id) ?? nearestNode(job, cut < 0 ? null : id.slice(0, cut));
}
