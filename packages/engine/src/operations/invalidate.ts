import { reachable } from '../state/graph.ts';
import { setStage } from '../state/phase-state.ts';
import { evictResult } from '../state/result-cache.ts';
import type { Node } from '../state/state.ts';
import type { Transaction } from '../state/transaction.ts';
import { dropChildren, revokeTask } from './expand.ts';

/** Sends the phase and its descendants round again, without their tasks, approvals or children. */
export function invalidate(tx: Transaction, target: Node): void {
  evictResult(tx, target);
  for (const node of [target, ...reachable(target, 'dependents')]) {
    const { record } = node;
    if (record.stage.name === 'blocked' && !record.loop.feedback) continue;
    revokeTask(tx, node);
    dropChildren(tx, node);
    setStage(tx, node, { name: 'blocked' });

    // Counts that bound the loop, what escalation has chosen and what people said outlast a generation.
    const { reworks, escalations, refused, agent, model, skills, messages } = record.loop;
    record.loop = { reworks, escalations, refused, agent, model, skills, messages };
    record.generation += 1;
    record.completedAt = null;
    record.reused = false;
    record.key = null;
  }
  tx.worklist.push(target);
}
