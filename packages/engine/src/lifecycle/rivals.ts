// Children that compete for one result. Once it is clear whose it is, no other is paid for.
import { traitsOf } from '@helix/model';
import { cancel } from '../operations/transitions.ts';
import { workKeyOf } from '../state/cache-keys.ts';
import { findHit } from '../state/result-cache.ts';
import type { Node } from '../state/state.ts';
import type { Transaction } from '../state/transaction.ts';

export function endRivalsIfDecided(tx: Transaction, parent: Node): void {
  const { awaitsRivals } = traitsOf(parent.phase);
  const { members, open } = parent.children;
  if (awaitsRivals === null || open === 0) return;
  if (!members.some(({ record }) => record.stage.name === 'completed')) return;
  // If an earlier job chose among exactly these results, the rest have lost before.
  if (awaitsRivals === 'all' && !findHit(parent, workKeyOf(parent))) return;
  for (const rival of members) cancel(tx, rival);
}
