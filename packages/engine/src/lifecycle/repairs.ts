// A result that is repaired in place is never made again because of the pieces that need repair.
import { type FailureOwner, type Feedback, type Result, traitsOf } from '@helix/model';
import { setReady } from '../state/phase-state.ts';
import { isEdit, saveResult } from '../state/result-cache.ts';
import type { Node } from '../state/state.ts';
import type { Transaction } from '../state/transaction.ts';

/** Lets `--resume` go on from the result, with the repairs that it has had so far. */
export function saveForRepair(tx: Transaction, node: Node, result: Result): void {
  if (!traitsOf(node.phase).isRepairedInPlace || isEdit(node, result)) return;
  saveResult(tx, node, result, null, false);
}

/** Whether a rejection with this blame is only about pieces that repairs have not mended. */
export function isOnlyUnrepaired({ phase }: Node, blame: FailureOwner | undefined): boolean {
  return traitsOf(phase).isRepairedInPlace && blame === 'final';
}

/** Gives a result that has run out of repairs a fresh budget. Returns false for any other phase. */
export function renewRepairs(tx: Transaction, node: Node, feedback: Feedback): boolean {
  const { loop } = node.record;
  if (!isOnlyUnrepaired(node, loop.blame) || !loop.previous) return false;
  Object.assign(loop, { feedback, renewals: (loop.renewals ?? 0) + 1 });
  setReady(tx, node, { task: 'merge', result: loop.previous });
  return true;
}
