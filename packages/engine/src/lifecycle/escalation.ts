// What happens once a phase's retries have run out: another agent, a consultant, or a person.
import type { Advice, EscalationStep, Feedback } from '@helix/model';
import { expand } from '../operations/expand.ts';
import { fail, waitForHuman } from '../operations/transitions.ts';
import type { Node } from '../state/state.ts';
import { emit, type Transaction } from '../state/transaction.ts';
import { afterCheck } from './acceptance.ts';
import { feedbackFrom, tryAgain } from './attempt.ts';
import { consultationOn } from './consultation.ts';
import { renewRepairs } from './repairs.ts';
import { reworkTarget, sendBack } from './rework.ts';
import { forgetWork } from './saved-work.ts';

/** Takes the next step of the phase's `escalation` list; with none left, the phase fails. */
export function escalate(tx: Transaction, node: Node): void {
  const { phase, record } = node;
  const { message } = lastFeedback(node);
  const taken = record.loop.escalations ?? 0;
  const position = phase.escalation.findIndex((step, at) => at >= taken && canHelp(node, step));
  const step = phase.escalation[position];
  if (!step) return fail(tx, node, message);

  // A person is asked again for as long as they choose to retry.
  record.loop.escalations = step.kind === 'human' ? position : position + 1;
  emit(tx, node, 'escalation', { step: step.kind === 'agent' ? step.agent : step.kind, message });
  const { doubted } = record.loop;
  if (step.kind === 'human' && doubted) {
    record.gates = doubted.check.gates;
    afterCheck(tx, node, doubted.result, doubted.check, false);
  } else if (step.kind === 'human') {
    waitForHuman(tx, node, { kind: 'escalation', message });
  } else if (step.kind === 'agent') {
    Object.assign(subjectOf(node).record.loop, { agent: step.agent, model: undefined });
    grantRetries(tx, node, null);
  } else {
    const consultation = consultationOn(node, subjectOf(node));
    expand(tx, node, [consultation], 'consultation', {
      then: 'advice',
      consultation: consultation.id,
    });
  }
}

/** For trouble that is not the work's fault, where only a person could help. */
export function escalateToHuman(tx: Transaction, node: Node, message: string): void {
  if (!node.phase.escalation.some((step) => step.kind === 'human')) return fail(tx, node, message);
  emit(tx, node, 'escalation', { step: 'human', message });
  waitForHuman(tx, node, { kind: 'escalation', message });
}

export function followAdvice(tx: Transaction, node: Node, advice: Advice | undefined): void {
  if (!advice || advice.handOver) {
    if (advice?.hints) {
      const feedback = lastFeedback(node);
      const message = `${feedback.message}\nThe consultant says: ${advice.hints}`;
      node.record.loop.feedback = { ...feedback, message };
    }
    return escalate(tx, node);
  }
  const { loop } = subjectOf(node).record;
  loop.model = advice.model ?? loop.model;
  loop.skills = [...new Set([...(loop.skills ?? []), ...advice.skills])];
  const subject = grantRetries(tx, node, advice.hints);
  if (advice.freshStart) forgetWork(subject);
}

/** Starts the count of retries or reworks afresh. Returns the phase that goes again. */
export function grantRetries(tx: Transaction, node: Node, advice: string | null): Node {
  const subject = subjectOf(node);
  const { loop } = node.record;
  const last = lastFeedback(node);
  const feedback = advice ? { ...last, advice: [...last.advice, advice] } : last;
  if (subject === node) {
    Object.assign(loop, { retries: 0, interruptions: 0, lastFailure: undefined, badBenches: {} });
    if (!renewRepairs(tx, node, feedback)) tryAgain(tx, node, feedback);
  } else {
    loop.reworks = 1;
    sendBack(tx, node, subject, feedback);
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
