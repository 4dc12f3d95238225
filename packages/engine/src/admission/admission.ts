import { busyCount } from '../operations/ledger.ts';
import { fail, waitForHuman } from '../operations/transitions.ts';
import { freeSlots, poolsFor } from '../resources/availability.ts';
import { serviceBenches } from '../resources/bench-health.ts';
import { Heap } from '../state/heap.ts';
import { BENCH_QUEUE, firstOf, GATE_QUEUE, isMoreUrgent } from '../state/phase-state.ts';
import type { Job, Node } from '../state/state.ts';
import { changesOf, emit, type Transaction } from '../state/transaction.ts';
import { dispatch } from './dispatch.ts';
import { place } from './placement.ts';

/**
 * Starts every ready task that can start. Unless `everyJob` is set, a job that has not changed is looked
 * at only while there is a slot for it: whatever else it has to learn can wait a second.
 */
export function admit(tx: Transaction, everyJob: boolean): void {
  serviceBenches(tx);
  const jobs = [...tx.state.jobs.values()].filter((job) => job.queues.size > 0);

  // Benches go to whoever asked first, whatever their job.
  const queue = jobs.flatMap((job) => queueHeads(job, true));
  for (const node of queue.sort(byWaitingTime)) tryToStart(tx, node);

  const runners = poolsFor(tx.state, 'phase-runner');
  const isWorthALook = (job: Job): boolean =>
    everyJob ||
    tx.changes.jobs.has(job.record.id) ||
    job.queues.has(GATE_QUEUE) ||
    runners.some((pool) => freeSlots(tx.state, pool) > 0);

  const candidates = new Heap(byFairShare);
  for (const job of jobs.filter(isWorthALook)) candidates.push(job);
  for (let job = candidates.pop(); job; job = candidates.pop()) {
    if (!isWorthALook(job)) continue;
    const heads = queueHeads(job, false).sort((a, b) => (isMoreUrgent(a, b) ? -1 : 1));
    if (heads.some((node) => tryToStart(tx, node))) candidates.push(job);
  }
}

/** Returns whether the phase has left its queue. */
function tryToStart(tx: Transaction, node: Node): boolean {
  const { stage } = node.record;
  if (stage.name !== 'ready') return false;
  const placement = place(tx, node, stage.step);
  switch (placement.kind) {
    case 'met':
      explain(tx, node, stage.lane, null);
      node.job.lastAdmission = ++tx.state.admissions;
      dispatch(tx, node, stage, placement.value);
      return true;
    case 'spent':
      waitForHuman(tx, node, { ...placement, kind: 'budget', step: stage.step });
      return true;
    case 'impossible':
      fail(tx, node, placement.reason);
      return true;
    case 'held':
      explain(tx, node, stage.lane, placement.reason);
      return false;
  }
}

function explain(tx: Transaction, node: Node, queue: string, reason: string | null): void {
  if ((node.job.record.holds[queue] ?? null) === reason) return;
  const { holds } = changesOf(tx, node.job).record;
  if (reason === null) {
    delete holds[queue];
  } else {
    holds[queue] = reason;
    emit(tx, node, 'notice', { message: reason });
  }
}

function queueHeads(job: Job, onBench: boolean): Node[] {
  const nodes: Node[] = [];
  for (const [name, queue] of job.queues) {
    const first = name.startsWith(BENCH_QUEUE) === onBench && firstOf(queue);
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
