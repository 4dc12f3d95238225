import { isInternal } from '@helix/model';
import { abortJob, fail, skip } from '../operations/transitions.ts';
import { checkKeyOf } from '../state/cache-keys.ts';
import type { Decision, Reply } from '../state/inputs.ts';
import type { PhaseRecord, Question } from '../state/records.ts';
import { evictResult } from '../state/result-cache.ts';
import type { Job, Node } from '../state/state.ts';
import { emit, type Transaction } from '../state/transaction.ts';
import { afterCheck, afterWork } from './acceptance.ts';
import { feedbackFrom, hasWork, tryAgain } from './attempt.ts';
import { grantRetries } from './escalation.ts';
import { agentsBefore, reworkTarget, sendBack } from './rework.ts';
import { keepProgress } from './saved-work.ts';

type Approval = Question & { kind: 'approval' };

const NOT_WAITING = 'is not waiting for an answer.';

/** There is no way to approve what a gate has rejected. */
const ANSWERS: Record<Question['kind'], Decision['action'][]> = {
  approval: ['approve', 'reject', 'skip', 'abort'],
  escalation: ['retry', 'skip', 'abort'],
  budget: ['skip', 'abort'],
  secret: ['skip', 'abort'],
  obstacle: ['abort'],
  question: ['skip', 'abort'],
};

/** A result that a gate doubts may also be retried, as if the gate had rejected it. */
export function answersTo(question: Question, { testEdits }: PhaseRecord): Decision['action'][] {
  const isDoubt = question.kind === 'approval' && testEdits !== undefined;
  return isDoubt ? ['approve', 'reject', 'retry', 'skip', 'abort'] : ANSWERS[question.kind];
}

/** The phase that a person means, unless it has moved on from the attempt that they looked at. */
export function findAddressee(job: Job, id: string, attempt: number | undefined): Node | Reply {
  const node = job.nodes.get(id);
  if (!node) {
    // A plan or a sub-project calls a phase "hal", and the job "plan/hal".
    const meant = [...job.waiting].find(({ phase }) => phase.id.endsWith(`/${id}`));
    const hint = meant ? ` Did you mean "${meant.phase.id}"?` : '';
    const detail = `Job ${job.record.id} has no phase "${id}".${hint}`;
    return { ok: false, problem: 'not-found', detail };
  }
  if (attempt === undefined) return node;
  if (node.record.stage.name !== 'waiting') return conflict(node, NOT_WAITING);
  const current = attemptInQuestion(node.record);
  if (attempt === current) return node;
  return conflict(node, `now asks about attempt ${current}, not ${attempt}. Look at it again.`);
}

/** A phase that only asks for approval makes no attempts, so the times that it has asked count. */
export function attemptInQuestion({ attempts, reused, generation, stage }: PhaseRecord): number {
  const isApproval = stage.name === 'waiting' && stage.question.kind === 'approval';
  return isApproval && attempts === 0 && !reused ? generation + 1 : attempts;
}

/** Applies a person's answer to a phase that waits. */
export function applyDecision(tx: Transaction, job: Job, decision: Decision): Reply {
  const { action, by, message } = decision;
  const node = findAddressee(job, decision.phase, decision.attempt);
  if ('ok' in node) return node;
  const { stage } = node.record;
  if (stage.name !== 'waiting') return conflict(node, NOT_WAITING);
  const { question } = stage;
  if (!answersTo(question, node.record).includes(action)) {
    const resumes = 'step' in question || question.kind === 'obstacle';
    const others = question.kind === 'question' ? ['tell'] : resumes ? ['resume'] : [];
    const fitting = [...others, ...answersTo(question, node.record)];
    return conflict(node, `is not waiting for "${action}", but for one of: ${fitting.join(', ')}.`);
  }

  emit(tx, node, 'decision', { action, by, message });
  if (action === 'abort') abortJob(tx, job, { status: 'cancelled', error: message });
  else if (action === 'skip') skipByHand(tx, node, decision);
  else if (question.kind !== 'approval' || action === 'retry') retry(tx, node, decision);
  else if (action === 'approve') approve(tx, node, question);
  else rejectApproval(tx, node, question, decision);
  return { ok: true, changed: true };
}

function skipByHand(tx: Transaction, node: Node, { by, message }: Decision): void {
  skip(tx, node, { reason: message ?? `Skipped by ${by}.`, blocksDependents: false });
  const isLeft = ({ phase, record }: Node): boolean =>
    !isInternal(phase.id) && record.stage.name !== 'skipped';
  if (node.job.top.members.some(isLeft)) return;
  abortJob(tx, node.job, {
    status: 'cancelled',
    error: 'Every phase was skipped, so there is no result.',
  });
}

function approve(tx: Transaction, node: Node, { result, generated }: Approval): void {
  const key = checkKeyOf(node, result);
  const { gates, testEdits: edits } = node.record;
  const check = { key, passed: true, gates, question: null, generated, ...(edits && { edits }) };
  afterCheck(tx, node, result, check, true);
}

function rejectApproval(
  tx: Transaction,
  node: Node,
  { result, message: reasons }: Approval,
  { by, message }: Decision,
): void {
  const verdict = `Rejected by ${by}${message ? `: ${message}` : '.'}`;
  const feedback = feedbackFrom(node, node.record.testEdits ? `${verdict}\n${reasons}` : verdict);
  const target = reworkTarget(node);
  evictResult(tx, node);
  if (hasWork(node) || node.phase.merge) {
    keepProgress(node, result);
    Object.assign(node.record.loop, { retries: 0, lastFailure: undefined });
    const advice = [...(node.record.loop.feedback?.advice ?? []), ...(message ? [message] : [])];
    tryAgain(tx, node, { ...feedback, advice });
    return;
  }
  const authors = target ? [target] : message ? agentsBefore(node) : [];
  if (authors.length === 0) return fail(tx, node, verdict);
  for (const author of authors) {
    // One that follows another has been sent round already.
    if (author.record.stage.name === 'completed') sendBack(tx, node, author, feedback);
  }
}

function retry(tx: Transaction, node: Node, { message, tree, code }: Decision): void {
  const { loop } = node.record;
  // A person may have the reviewer look again, even at the same work.
  loop.refused = undefined;
  if (tree === null) {
    grantRetries(tx, node, message);
  } else {
    // If the gates refuse the fix, it goes back to the person and not to a paid attempt.
    loop.retries = node.phase.maxRetries;
    // Evidence from a bench is about the files that it saw, not about these.
    afterWork(tx, node, { tree, code: code ?? loop.previous?.code });
  }
}

function conflict({ phase }: Node, problem: string): Reply {
  return { ok: false, problem: 'conflict', detail: `Phase "${phase.id}" ${problem}` };
}
