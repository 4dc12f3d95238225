import { EMPTY_TREE, type Feedback, type Result } from '@helix/model';
import { afterMerge } from './acceptance.ts';
import { dropChildren } from './expand.ts';
import { invalidate } from './invalidate.ts';
import { setReady } from './stage.ts';
import type { Node } from './state.ts';
import type { Transaction } from './turn.ts';

/** Starts the phase's own part, once its dependencies and children are done. */
export function beginAttempt(turn: Transaction, node: Node): void {
  if (hasWork(node)) setReady(turn, node, { task: 'work' });
  else if (node.phase.merge) setReady(turn, node, { task: 'merge', result: null });
  else afterMerge(turn, node, { tree: EMPTY_TREE });
}

export function tryAgain(turn: Transaction, node: Node, feedback: Feedback): void {
  const { loop } = node.record;
  node.record.reused = false;
  if (hasWork(node) || node.phase.children.length === 0) {
    dropChildren(turn, node, (child) => child.record.role === 'repair');
    loop.feedback = feedback;
    beginAttempt(turn, node);
  } else {
    // Its children did the work, so it is they who have to go again.
    invalidate(turn, node);
    node.record.loop = { ...loop, feedback };
  }
}

/** An agent's next attempt goes on from this. */
export function keepProgress({ record }: Node, result: Result | null): void {
  if (result) record.loop.previous = result;
}

export function feedbackFrom({ phase }: Node, message: string): Feedback {
  return { phase: phase.id, gate: null, message, details: {}, logTail: '', notes: [], advice: [] };
}

export function hasWork({ phase }: Node): boolean {
  return phase.work !== null || phase.demo !== null;
}
