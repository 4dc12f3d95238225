import { EMPTY_TREE, type Feedback } from '@helix/model';
import { dropChildren } from '../operations/expand.ts';
import { invalidate } from '../operations/invalidate.ts';
import { hasBegun, setReady } from '../state/phase-state.ts';
import type { Node } from '../state/state.ts';
import type { Transaction } from '../state/transaction.ts';
import { afterMerge } from './acceptance.ts';

/** Starts the phase's own part, once its dependencies and children are done. */
export function beginAttempt(tx: Transaction, node: Node): void {
  if (hasWork(node)) setReady(tx, node, { task: 'work' });
  else if (node.phase.merge) setReady(tx, node, { task: 'merge', result: null });
  else afterMerge(tx, node, { tree: node.phase.judges ?? EMPTY_TREE });
}

export function tryAgain(tx: Transaction, node: Node, feedback: Feedback): void {
  const { loop } = node.record;
  node.record.reused = false;
  const hadChildrenFirst = node.children.members.some(({ record }) =>
    ['planned', 'helper'].includes(record.role),
  );
  if (hasBegun(node) && (hasWork(node) || !hadChildrenFirst)) {
    dropChildren(tx, node, (child) => child.record.role === 'repair');
    loop.feedback = feedback;
    beginAttempt(tx, node);
  } else {
    // Its children did the work, or it never got as far as its own. So it starts from the beginning.
    invalidate(tx, node);
    node.record.loop = { ...loop, feedback };
  }
}

export function feedbackFrom({ phase }: Node, message: string): Feedback {
  return { phase: phase.id, gate: null, message, details: {}, logTail: '', notes: [], advice: [] };
}

export function hasWork({ phase }: Node): boolean {
  return phase.work !== null || phase.demo !== null;
}
