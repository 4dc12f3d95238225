// A parent's rule for when its children are done. It waits for all, unless `awaits` says that one
// result is enough. No other child is then paid for once it is clear whose result that is.
import { workKeyOf } from '../state/cache-keys.ts';
import { findHit } from '../state/result-cache.ts';
import type { Node } from '../state/state.ts';
import type { Transaction } from '../state/transaction.ts';
import { cancel } from './transitions.ts';

/** Ends the children that the parent no longer needs. Returns whether all have ended. */
export function settleChildren(tx: Transaction, parent: Node): boolean {
  const { children } = parent;
  if (children.open > 0 && hasEnough(parent)) {
    for (const child of children.members) cancel(tx, child);
  }
  return children.open === 0;
}

/** Whether an earlier job's result, which only has to pass its gates again, may save this child's work. */
export function mayProveNeedless({ parent }: Node): boolean {
  if (!parent?.phase.awaits) return false;
  return parent.children.members.some(
    ({ record: { reused, stage } }) => reused && 'step' in stage && stage.step.task !== 'work',
  );
}

function hasEnough(parent: Node): boolean {
  const { awaits } = parent.phase;
  if (!awaits) return false;
  if (!parent.children.members.some(({ record }) => record.stage.name === 'completed'))
    return false;
  // If an earlier job chose among exactly these results, the rest have lost before.
  return awaits === 'first' || findHit(parent, workKeyOf(parent)) !== undefined;
}
