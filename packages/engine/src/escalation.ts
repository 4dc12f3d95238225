import type { Advice, EscalationStep, Feedback } from '@helix/model';
import { feedbackFrom, tryAgain } from './attempt.ts';
import { renewRepairs } from './batch.ts';
import { consultationOn } from './consultation.ts';
import { fail, waitForHuman } from './ending.ts';
import { expand } from './expand.ts';
import { reworkTarget, sendBack } from './rework.ts';
import type { Node } from './state.ts';
import { emit, type Transaction } from './turn.ts';

/** Takes the next step of the phase's `escalation` list; with none left, the phase fails. */
export function escalate(turn: Transaction, node: Node): void {
  const { phase, record } = node;
  const { message } = lastFeedback(node);
  const taken = record.loop.escalations ?? 0;
  const position = phase.escalation.findIndex((step, at) => at >= taken && canHelp(node, step));
  const step = phase.escalation[position];
  if (!step) return fail(turn, node, message);

  // A person is asked again for as long as they choose to retry.
  record.loop.escalations = step.kind === 'human' ? position : position + 1;
  emit(turn, node, 'escalation', { step: step.kind === 'agent' ? step.agent : step.kind, message });
  if (step.kind === 'human') {
    waitForHuman(turn, node, { kind: 'escalation', message });
  } else if (step.kind === 'agent') {
    Object.assign(subjectOf(node).record.loop, { agent: step.agent, model: undefined });
    grantRetries(turn, node, null);
  } else {
    const consultation = consultationOn(node, subjectOf(node));
    expand(turn, node, [consultation], 'consultation', {
      then: 'advice',
      consultation: consultation.id,
    });
  }
}

/** For trouble that is not the work's fault, where only a person could help. */
export function escalateToHuman(turn: Transaction, node: Node, message: string): void {
  if (!node.phase.escalation.some((step) => step.kind === 'human'))
    return fail(turn, node, message);
  emit(turn, node, 'escalation', { step: 'human', message });
  waitForHuman(turn, node, { kind: 'escalation', message });
}

export function followAdvice(turn: Transaction, node: Node, advice: Advice | undefined): void {
  if (!advice || advice.handOver) {
    if (advice?.hints) {
      const feedback = lastFeedback(node);
      const message = `${feedback.message}\nThe consultant says: ${advice.hints}`;
      node.record.loop.feedback = { ...feedback, message };
    }
    return escalate(turn, node);
  }
  const { loop } = subjectOf(node).record;
  loop.model = advice.model ?? loop.model;
  loop.skills = [...new Set([...(loop.skills ?? []), ...advice.skills])];
  const subject = grantRetries(turn, node, advice.hints);
  if (advice.freshStart) subject.record.loop.previous = undefined;
}

/** Starts the count of retries or reworks afresh. Returns the phase that goes again. */
export function grantRetries(turn: Transaction, node: Node, advice: string | null): Node {
  const subject = subjectOf(node);
  const { loop } = node.record;
  const last = lastFeedback(node);
  const feedback = advice ? { ...last, advice: [...last.advice, advice] } : last;
  if (subject === node) {
    Object.assign(loop, { retries: 0, interruptions: 0, lastFailure: undefined, badBenches: {} });
    if (!renewRepairs(turn, node, feedback)) tryAgain(turn, node, feedback);
  } else {
    loop.reworks = 1;
    sendBack(turn, node, subject, feedback);
  }
  return subject;
}

/** Help goes to whoever can fix the work: after a verdict, that is the earlier phase. */
function subjectOf(node: Node): Node {
  return (node.record.loop.blame === 'upstream' ? reworkTarget(node) : null) ?? node;
}

function canHelp(node: Node, step: EscalationStep): boolean {
  if (step.kind === 'human') return true;
  if (node.record.loop.blame === 'final') return false;
  return step.kind === 'consultant' || subjectOf(node).phase.work?.kind === 'agent';
}

function lastFeedback(node: Node): Feedback {
  return node.record.loop.feedback ?? feedbackFrom(node, 'The last attempt did not finish.');
}
