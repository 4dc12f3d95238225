import type { FailureOwner, Feedback, Result } from '@helix/model';
import { isEdit, remember } from './memos.ts';
import { setReady } from './stage.ts';
import type { Node } from './state.ts';
import type { Transaction } from './turn.ts';

// A batch whose weak items are repaired is never made again because of those items.

/** Lets `--resume` go on from the batch, with the repairs that it has had so far. */
export function keepBatch(turn: Transaction, node: Node, result: Result): void {
  if (node.phase.merge !== 'items' || isEdit(node, result)) return;
  remember(turn, node, result, null, false);
}

/** Whether a rejection with this blame is only about items that stayed weak. */
export function keepsBatch({ phase }: Node, blame: FailureOwner | undefined): boolean {
  return phase.merge === 'items' && blame === 'final';
}

/** Gives a batch that has run out of repairs a fresh budget. Returns false for any other phase. */
export function renewRepairs(turn: Transaction, node: Node, feedback: Feedback): boolean {
  const { loop } = node.record;
  if (!keepsBatch(node, loop.blame) || !loop.previous) return false;
  Object.assign(loop, { feedback, renewals: (loop.renewals ?? 0) + 1 });
  setReady(turn, node, { task: 'merge', result: loop.previous });
  return true;
}
