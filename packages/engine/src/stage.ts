import { isInternal } from '@helix/model';
import { Heap } from './heap.ts';
import type { NextStep, PhaseState } from './records.ts';
import type { Job, Node, ReadyQueue } from './state.ts';
import { touch, type Transaction } from './turn.ts';

export const GATE_LANE = 'gates';
export const AGENT_LANE = 'agent:';
export const BENCH_LANE = 'bench:';

/** The only way in which a stage changes, so that the indexes can't drift from the records. */
export function setStage(turn: Transaction, node: Node, stage: PhaseState): void {
  const { job, record } = node;
  job.record.progress.completed -= countsAsProgress(node);
  index(node, -1);
  record.stage = stage;
  index(node, 1);
  job.record.progress.completed += countsAsProgress(node);
  job.record.publication.stale = true;
  touch(turn, node);
}

export function setReady(turn: Transaction, node: Node, step: NextStep): void {
  setStage(turn, node, { name: 'ready', step, lane: laneOf(node, step), since: turn.now });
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
    if (sign > 0) joinLane(node, record.stage.lane);
    else leaveLane(job, record.stage.lane);
  }
}

/** The phase of the lane with the longest remaining path. */
export function firstOf({ queue }: ReadyQueue): Node | undefined {
  for (let entry = queue.peek(); entry; entry = queue.peek()) {
    if (entry.node.record.stage === entry.stage) return entry.node;
    queue.pop();
  }
  return undefined;
}

export function isMoreUrgent(a: Node, b: Node): boolean {
  if (a.remainingMs !== b.remainingMs) return a.remainingMs > b.remainingMs;
  return a.record.position < b.record.position;
}

function joinLane(node: Node, name: string): void {
  const lane: ReadyQueue = node.job.lanes.get(name) ?? {
    queue: new Heap((a, b) => isMoreUrgent(a.node, b.node)),
    size: 0,
  };
  node.job.lanes.set(name, lane);
  lane.queue.push({ node, stage: node.record.stage });
  lane.size += 1;
}

function leaveLane(job: Job, name: string): void {
  const lane = job.lanes.get(name);
  if (lane && --lane.size > 0) return;
  job.lanes.delete(name);
  delete job.record.holds[name];
}

function laneOf({ phase, record, parent }: Node, step: NextStep): string {
  if (step.task !== 'work') return GATE_LANE;
  if (phase.bench) return BENCH_LANE + phase.id;
  if (phase.work?.kind !== 'agent') return 'commands';

  // Children share their parent's budget, which may hold them back when it holds no one else.
  const agent = record.loop.agent ?? phase.work.agent;
  return AGENT_LANE + JSON.stringify([phase.project, agent, parent?.phase.id]);
}

export function countsAsProgress({ parent, phase, record }: Node): number {
  return Number(!parent && !isInternal(phase.id) && record.stage.name === 'completed');
}
