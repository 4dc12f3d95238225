// The ways in which a phase ends or comes to wait for a person.
import type { Result } from '@helix/model';
import { blocks, hasEnded, setStage } from '../state/phase-state.ts';
import type { Outcome, PhaseState, Question } from '../state/records.ts';
import { type Job, type Node, selfAndParents } from '../state/state.ts';
import { changesOf, emit, type Transaction } from '../state/transaction.ts';
import { revokeTask } from './expand.ts';

export function complete(tx: Transaction, node: Node, result: Result): void {
  const { attempts, reused, loop } = node.record;
  // Feedback and earlier results have served their purpose, and are large.
  const { reworks, escalations, agent, model, skills, advice, conversation, messages } = loop;
  node.record.loop = { reworks, escalations, agent, model, skills, advice, conversation, messages };
  end(tx, node, { name: 'completed', result });
  emit(tx, node, 'phase_complete', { attempt: attempts, reused });
}

export function fail(tx: Transaction, node: Node, error: string): void {
  end(tx, node, { name: 'failed', error });
  emit(tx, node, 'phase_failed', { error });
  if (node.job.plan.failFast && selfAndParents(node).every(({ phase }) => !phase.optional)) {
    abortJob(tx, node.job, { status: 'failed', error: failureOf(node) });
  }
}

export function skip(
  tx: Transaction,
  node: Node,
  { reason, blocksDependents }: { reason: string; blocksDependents: boolean },
): void {
  end(tx, node, { name: 'skipped', reason, byPerson: !blocksDependents });
  emit(tx, node, 'phase_skipped', { reason });
}

export function waitForHuman(tx: Transaction, node: Node, question: Question): void {
  setStage(tx, node, { name: 'waiting', question });
  emit(tx, node, 'phase_waiting', { kind: question.kind, message: question.message });
}

/** Ends every phase that is still open. */
export function abortJob(tx: Transaction, job: Job, outcome: Outcome): void {
  changesOf(tx, job).record.outcome = outcome;
  for (const node of job.nodes.values()) {
    if (hasEnded(node)) continue;
    if (outcome.status === 'failed' && node.record.stage.name === 'blocked') {
      const reason = 'Another phase failed, and fail_fast is set.';
      skip(tx, node, { reason, blocksDependents: true });
      continue;
    }
    revokeTask(tx, node);
    end(tx, node, { name: 'cancelled' });
    if (node.record.startedAt !== null) emit(tx, node, 'phase_cancelled', {});
  }
}

/** Ends a phase and all below it, as far as they are open. What they have spent stays on record. */
export function cancel(tx: Transaction, node: Node): void {
  if (hasEnded(node)) return;
  for (const child of node.children.members) cancel(tx, child);
  revokeTask(tx, node);
  end(tx, node, { name: 'cancelled' });
  if (node.record.startedAt !== null) emit(tx, node, 'phase_cancelled', {});
}

/** The first of the nodes whose failure counts. */
export function firstFailed(nodes: readonly Node[]): Node | undefined {
  return nodes.find((node) => node.record.stage.name === 'failed' && blocks(node));
}

export function failureOf({ phase, record: { stage } }: Node): string {
  return `Phase "${phase.id}" failed${stage.name === 'failed' ? `: ${stage.error}` : '.'}`;
}

function end(tx: Transaction, node: Node, stage: PhaseState): void {
  setStage(tx, node, stage);
  node.record.completedAt = tx.now;
  const blocking = blocks(node);
  for (const dependent of node.dependents) {
    if (blocking || dependent.unmet === 0) tx.worklist.push(dependent);
  }
  if (node.parent) tx.worklist.push(node.parent);
}
