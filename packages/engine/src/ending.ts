import type { Result } from '@helix/model';
import { revokeTask } from './expand.ts';
import type { Outcome, PhaseState, Question } from './records.ts';
import { blocks, hasEnded, setStage } from './stage.ts';
import { type Job, type Node, selfAndParents } from './state.ts';
import { changesOf, emit, type Transaction } from './turn.ts';

export function complete(turn: Transaction, node: Node, result: Result): void {
  const { attempts, reused, loop } = node.record;
  // Feedback and earlier results have served their purpose, and are large.
  const { reworks, escalations, agent, model, skills, advice } = loop;
  node.record.loop = { reworks, escalations, agent, model, skills, advice };
  end(turn, node, { name: 'completed', result });
  emit(turn, node, 'phase_complete', { attempt: attempts, reused });
}

export function fail(turn: Transaction, node: Node, error: string): void {
  end(turn, node, { name: 'failed', error });
  emit(turn, node, 'phase_failed', { error });
  if (node.job.plan.failFast && selfAndParents(node).every(({ phase }) => !phase.optional)) {
    abortJob(turn, node.job, { status: 'failed', error: failureOf(node) });
  }
}

export function skip(turn: Transaction, node: Node, reason: string, byPerson: boolean): void {
  end(turn, node, { name: 'skipped', reason, byPerson });
  emit(turn, node, 'phase_skipped', { reason });
}

export function waitForHuman(turn: Transaction, node: Node, question: Question): void {
  setStage(turn, node, { name: 'waiting', question });
  emit(turn, node, 'phase_waiting', { kind: question.kind, message: question.message });
}

/** Ends every phase that is still open. */
export function abortJob(turn: Transaction, job: Job, outcome: Outcome): void {
  changesOf(turn, job).record.outcome = outcome;
  for (const node of job.nodes.values()) {
    if (hasEnded(node)) continue;
    if (outcome.status === 'failed' && node.record.stage.name === 'blocked') {
      skip(turn, node, 'Another phase failed, and fail_fast is set.', false);
      continue;
    }
    revokeTask(turn, node);
    end(turn, node, { name: 'cancelled' });
    if (node.record.startedAt !== null) emit(turn, node, 'phase_cancelled', {});
  }
}

/** The first of the nodes whose failure counts. */
export function firstFailed(nodes: readonly Node[]): Node | undefined {
  return nodes.find((node) => node.record.stage.name === 'failed' && blocks(node));
}

export function failureOf({ phase, record: { stage } }: Node): string {
  return `Phase "${phase.id}" failed${stage.name === 'failed' ? `: ${stage.error}` : '.'}`;
}

function end(turn: Transaction, node: Node, stage: PhaseState): void {
  setStage(turn, node, stage);
  node.record.completedAt = turn.now;
  const blocking = blocks(node);
  for (const dependent of node.dependents) {
    if (blocking || dependent.unmet === 0) turn.worklist.push(dependent);
  }
  if (node.parent?.children.open === 0) turn.worklist.push(node.parent);
}
