// A phase's state, and the indexes that follow it: open counts, ready queues, who waits.
// A record calls the state `stage`, and its ready queue `lane`.
import { isInternal } from '@helix/model';
import { Heap } from './heap.ts';
import type { NextStep, PhaseState } from './records.ts';
import type { Job, Node, ReadyQueue } from './state.ts';
import { markDirty, type Transaction } from './transaction.ts';

export const GATE_QUEUE = 'gates';
export const AGENT_QUEUE = 'agent:';
export const BENCH_QUEUE = 'bench:';

/** The only way in which a stage changes, so that the indexes can't drift from the records. */
export function setStage(tx: Transaction, node: Node, stage: PhaseState): void {
  const { job, record } = node;
  job.record.progress.completed -= countsAsProgress(node);
  index(node, -1);
  record.stage = stage;
  index(node, 1);
  job.record.progress.completed += countsAsProgress(node);
  job.record.publication.stale = true;
  markDirty(tx, node);
}

export function setReady(tx: Transaction, node: Node, step: NextStep): void {
  setStage(tx, node, { name: 'ready', step, lane: queueNameOf(node, step), since: tx.now });
}

/** Whether it has got past its opening and its children, to its own part. */
export function hasBegun({ record }: Node): boolean {
  return record.key !== null;
}

export function hasEnded({ record }: Node): boolean {
  return ['completed', 'failed', 'skipped', 'cancelled'].includes(record.stage.name);
}

/** Whether it ended in a way that keeps its dependents from running. */
export function blocks({ record: { stage }, phase }: Node): boolean {
  if (stage.name === 'failed') return !phase.optional;
  if (stage.name === 'skipped') return !stage.byPerson;
  return stage.name === 'cancelled';
}

/** Enters the node's stage in the indexes, or takes it out. */
export function index(node: Node, sign: 1 | -1): void {
  const { job, record } = node;
  if (!hasEnded(node)) {
    (node.parent?.children ?? job.top).open += sign;
  } else {
    for (const dependent of node.dependents) dependent.unmet -= sign;
  }
  if (record.stage.name === 'waiting') {
    if (sign > 0) job.waiting.add(node);
    else job.waiting.delete(node);
  }
  if (record.stage.name === 'ready') {
    if (sign > 0) enqueue(node, record.stage.lane);
    else dequeue(job, record.stage.lane);
  }
}

/** The phase of the queue with the longest remaining path. */
export function firstOf({ heap }: ReadyQueue): Node | undefined {
  for (let entry = heap.peek(); entry; entry = heap.peek()) {
    if (entry.node.record.stage === entry.stage) return entry.node;
    heap.pop();
  }
  return undefined;
}

export function isMoreUrgent(a: Node, b: Node): boolean {
  if (a.remainingMs !== b.remainingMs) return a.remainingMs > b.remainingMs;
  return a.record.position < b.record.position;
}

function enqueue(node: Node, name: string): void {
  const queue: ReadyQueue = node.job.queues.get(name) ?? {
    heap: new Heap((a, b) => isMoreUrgent(a.node, b.node)),
    size: 0,
  };
  node.job.queues.set(name, queue);
  queue.heap.push({ node, stage: node.record.stage });
  queue.size += 1;
}

function dequeue(job: Job, name: string): void {
  const queue = job.queues.get(name);
  if (queue && --queue.size > 0) return;
  job.queues.delete(name);
  delete job.record.holds[name];
}

function queueNameOf({ phase, record, parent }: Node, step: NextStep): string {
  if (step.task !== 'work') return GATE_QUEUE;
  if (phase.bench) return BENCH_QUEUE + phase.id;
  if (phase.work?.kind !== 'agent') return 'commands';

  // Children share their parent's budget, which may hold them back when it holds no one else.
  const agent = record.loop.agent ?? phase.work.agent;
  return AGENT_QUEUE + JSON.stringify([phase.project, agent, parent?.phase.id]);
}

export function countsAsProgress({ parent, phase, record }: Node): number {
  return Number(!parent && !isInternal(phase.id) && record.stage.name === 'completed');
}
