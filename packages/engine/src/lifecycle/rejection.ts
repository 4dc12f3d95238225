import {
  digest,
  type FailureOwner,
  type Feedback,
  type Result,
  resultHash,
  traitsOf,
} from '@helix/model';
import type { RetryState } from '../state/records.ts';
import type { Node } from '../state/state.ts';
import { emit, markDirty, type Transaction } from '../state/transaction.ts';
import { tryAgain } from './attempt.ts';
import { escalate } from './escalation.ts';
import { recordRejection, reworkTarget, sendBack } from './rework.ts';
import { keepProgress } from './saved-work.ts';

/** What differs between two runs of the same check: its workspace, durations and times of day. */
const INCIDENTAL =
  /(?<![\w.])\/\S+\/|(?<=duration_ms:? )[\d.]+|\b\d[\d.]* ?m?s\b|\d\d:\d\d:[\d.]+/g;

export interface Rejection extends Pick<RetryState, 'doubted'> {
  feedback: Feedback;
  blame: FailureOwner;
  result: Result | null;
}

/** Keeps what the next attempt needs, should there be one. Returns its feedback. */
export function noteRejection(node: Node, rejection: Rejection): Feedback {
  const { loop } = node.record;
  // What a person or a consultant said holds until the phase is done, however an attempt ends.
  loop.feedback = { ...rejection.feedback, advice: loop.feedback?.advice ?? [] };
  loop.blame = rejection.blame;
  loop.doubted = rejection.doubted;
  keepProgress(node, rejection.result);
  return loop.feedback;
}

/** The work is wrong. Send it back, retry, or escalate. */
export function reject(tx: Transaction, node: Node, rejection: Rejection): void {
  const { blame } = rejection;
  const { phase, record } = node;
  const { loop } = record;
  const feedback = noteRejection(node, rejection);
  markDirty(tx, node);
  emit(tx, node, 'attempt_rejected', { attempt: record.attempts, message: feedback.message });

  const target = blame === 'upstream' ? reworkTarget(node) : null;
  if (target) {
    recordRejection(node, target, feedback);
    if ((loop.reworks ?? 0) >= (phase.rework?.max ?? 0)) return escalate(tx, node);
    loop.reworks = (loop.reworks ?? 0) + 1;
    return sendBack(tx, node, target, feedback);
  }

  // Asking until the answer is yes would make the verdict worthless.
  if (blame === 'upstream' && traitsOf(phase).judgesEarlierWork) loop.blame = 'final';
  const stuck = repeatsItself(node, rejection);
  if (loop.blame === 'final' || stuck || (loop.retries ?? 0) >= phase.maxRetries) {
    return escalate(tx, node);
  }
  loop.retries = (loop.retries ?? 0) + 1;
  tryAgain(tx, node, feedback);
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
