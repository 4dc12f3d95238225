import { serviceBenches } from './bench-care.ts';
import { dispatch } from './dispatch.ts';
import { fail, waitForHuman } from './ending.ts';
import { Heap } from './heap.ts';
import { place } from './placement.ts';
import { freeSlots, poolsFor } from './pools.ts';
import { busyCount } from './runs.ts';
import { BENCH_LANE, firstOf, GATE_LANE, isMoreUrgent } from './stage.ts';
import type { Job, Node } from './state.ts';
import { changesOf, emit, type Transaction } from './turn.ts';

/**
 * Starts every ready task that can start. Unless `everyJob` is set, a job that has no news is looked
 * at only while there is a slot for it: whatever else it has to learn can wait a second.
 */
export function admit(turn: Transaction, everyJob: boolean): void {
  serviceBenches(turn);
  const jobs = [...turn.state.jobs.values()].filter((job) => job.lanes.size > 0);

  // Benches go to whoever asked first, whatever their job.
  const queue = jobs.flatMap((job) => heads(job, true));
  for (const node of queue.sort(byWaitingTime)) tryToStart(turn, node);

  const runners = poolsFor(turn.state, 'phase-runner');
  const isWorthALook = (job: Job): boolean =>
    everyJob ||
    turn.decided.jobs.has(job.record.id) ||
    job.lanes.has(GATE_LANE) ||
    runners.some((pool) => freeSlots(turn.state, pool) > 0);

  const rivals = new Heap(byFairShare);
  for (const job of jobs.filter(isWorthALook)) rivals.push(job);
  for (let job = rivals.pop(); job; job = rivals.pop()) {
    if (!isWorthALook(job)) continue;
    const candidates = heads(job, false).sort((a, b) => (isMoreUrgent(a, b) ? -1 : 1));
    if (candidates.some((node) => tryToStart(turn, node))) rivals.push(job);
  }
}

/** Returns whether the phase has left its lane. */
function tryToStart(turn: Transaction, node: Node): boolean {
  const { stage } = node.record;
  if (stage.name !== 'ready') return false;
  const placement = place(turn, node, stage.step);
  switch (placement.kind) {
    case 'met':
      explain(turn, node, stage.lane, null);
      node.job.lastAdmission = ++turn.state.admissions;
      dispatch(turn, node, stage, placement.value);
      return true;
    case 'spent':
      waitForHuman(turn, node, { kind: 'budget', message: placement.reason, step: stage.step });
      return true;
    case 'impossible':
      fail(turn, node, placement.reason);
      return true;
    case 'held':
      explain(turn, node, stage.lane, placement.reason);
      return false;
  }
}

function explain(turn: Transaction, node: Node, lane: string, reason: string | null): void {
  if ((node.job.record.holds[lane] ?? null) === reason) return;
  const { holds } = changesOf(turn, node.job).record;
  if (reason === null) {
    delete holds[lane];
  } else {
    holds[lane] = reason;
    emit(turn, node, 'notice', { message: reason });
  }
}

function heads(job: Job, onBench: boolean): Node[] {
  const nodes: Node[] = [];
  for (const [name, lane] of job.lanes) {
    const first = name.startsWith(BENCH_LANE) === onBench && firstOf(lane);
    if (first) nodes.push(first);
  }
  return nodes;
}

function byFairShare(a: Job, b: Job): boolean {
  return (busyCount(a) - busyCount(b) || a.lastAdmission - b.lastAdmission) < 0;
}

function byWaitingTime(a: Node, b: Node): number {
  const since = ({ record: { stage } }: Node): number => (stage.name === 'ready' ? stage.since : 0);
  return since(a) - since(b) || a.record.position - b.record.position;
}
