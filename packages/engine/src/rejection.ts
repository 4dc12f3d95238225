import { digest, type FailureOwner, type Feedback, type Result, resultHash } from '@helix/model';
import { keepProgress, tryAgain } from './attempt.ts';
import { escalate } from './escalation.ts';
import { refuse, reworkTarget, sendBack } from './rework.ts';
import type { Node } from './state.ts';
import { emit, touch, type Transaction } from './turn.ts';

/** What differs between two runs of the same check: its workspace, durations and times of day. */
const INCIDENTAL =
  /(?<![\w.])\/\S+\/|(?<=duration_ms:? )[\d.]+|\b\d[\d.]* ?m?s\b|\d\d:\d\d:[\d.]+/g;

export interface Rejection {
  feedback: Feedback;
  blame: FailureOwner;
  result: Result | null;
}

/** The work is wrong. Send it back, retry, or escalate. */
export function reject(turn: Transaction, node: Node, rejection: Rejection): void {
  const { blame, result } = rejection;
  const { phase, record } = node;
  const { loop } = record;
  // What a person or a consultant said holds until the phase is done, however an attempt ends.
  const feedback = { ...rejection.feedback, advice: loop.feedback?.advice ?? [] };
  loop.feedback = feedback;
  loop.blame = blame;
  keepProgress(node, result);
  touch(turn, node);
  emit(turn, node, 'attempt_rejected', { attempt: record.attempts, message: feedback.message });

  const target = blame === 'upstream' ? reworkTarget(node) : null;
  if (target) {
    refuse(node, target, feedback);
    if ((loop.reworks ?? 0) >= (phase.rework?.max ?? 0)) return escalate(turn, node);
    loop.reworks = (loop.reworks ?? 0) + 1;
    return sendBack(turn, node, target, feedback);
  }

  // Asking a reviewer until the answer is yes would make the review worthless.
  if (blame === 'upstream' && phase.type === 'review') loop.blame = 'final';
  const stuck = repeatsItself(node, rejection);
  if (loop.blame === 'final' || stuck || (loop.retries ?? 0) >= phase.maxRetries) {
    return escalate(turn, node);
  }
  loop.retries = (loop.retries ?? 0) + 1;
  tryAgain(turn, node, feedback);
}

/** Only an agent can be stuck: a command is retried precisely in case it was unlucky. */
function repeatsItself({ phase, record }: Node, { feedback, result }: Rejection): boolean {
  if (phase.work?.kind !== 'agent') return false;
  const message = feedback.message.replace(INCIDENTAL, '');
  const failure = digest([feedback.gate, message, result && resultHash(result)]);
  const repeated = record.loop.lastFailure === failure;
  record.loop.lastFailure = failure;
  return repeated;
}
