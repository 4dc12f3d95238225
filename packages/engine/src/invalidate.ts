import { dropChildren, revokeTask } from './expand.ts';
import { reachable } from './graph.ts';
import { forget } from './memos.ts';
import { setStage } from './stage.ts';
import type { Node } from './state.ts';
import type { Transaction } from './turn.ts';

/** Sends the phase and its descendants round again, without their tasks, approvals or children. */
export function invalidate(turn: Transaction, target: Node): void {
  forget(turn, target);
  for (const node of [target, ...reachable(target, 'dependents')]) {
    const { record } = node;
    if (record.stage.name === 'blocked' && !record.loop.feedback) continue;
    revokeTask(turn, node);
    dropChildren(turn, node);
    setStage(turn, node, { name: 'blocked' });

    // Counts that bound the loop, and what escalation has chosen, outlast a generation.
    const { reworks, escalations, refused, agent, model, skills } = record.loop;
    record.loop = { reworks, escalations, refused, agent, model, skills };
    record.generation += 1;
    record.completedAt = null;
    record.reused = false;
    record.key = null;
  }
  turn.worklist.push(target);
}
