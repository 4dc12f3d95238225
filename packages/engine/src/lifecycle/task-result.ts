// What follows from each way in which a task can end. Only wrong work spends a retry.
import {
  type Doubt,
  type Feedback,
  passed,
  type Result,
  resultHash,
  type TaskResult,
  traitsOf,
  type Verdict,
  withoutDoubt,
} from '@helix/model';
import { expand, validateChildren } from '../operations/expand.ts';
import { fail, skip, waitForHuman } from '../operations/transitions.ts';
import { throttle } from '../resources/agents.ts';
import { drewOnCap } from '../resources/budget.ts';
import { checkKeyOf } from '../state/cache-keys.ts';
import { setReady } from '../state/phase-state.ts';
import type { NextStep, RunRecord } from '../state/records.ts';
import { isEdit, partialHits, saveResult } from '../state/result-cache.ts';
import { type Node, projectOf } from '../state/state.ts';
import { emit, type Transaction } from '../state/transaction.ts';
import { afterCheck, afterMerge, afterWork, reuse } from './acceptance.ts';
import { start } from './advance.ts';
import { feedbackFrom } from './attempt.ts';
import { escalateToHuman } from './escalation.ts';
import { backToWork } from './messages.ts';
import { noteRejection, reject } from './rejection.ts';
import { isOnlyUnrepaired, saveForRepair } from './repairs.ts';

const MAX_REDELIVERIES = 3;

/** Acts on the ending of the task that the phase was waiting for. */
export function applyTaskResult(
  tx: Transaction,
  node: Node,
  step: NextStep,
  run: RunRecord,
  ending: TaskResult,
): void {
  const { record } = node;
  const { loop } = record;
  // Only a message revokes a task that its phase goes on waiting for. It answers no question that crossed it.
  if (run.revoked && ending.kind !== 'asked') return backToWork(tx, node, step);
  if (['done', 'rejected', 'checked', 'misconfigured', 'asked'].includes(ending.kind)) {
    loop.interruptions = undefined;
    if (step.task === 'work') countAttempt(node, run);
  }

  const children = 'children' in ending ? ending.children : undefined;
  const error = children && validateChildren(tx, node, children);
  if (error) return fail(tx, node, error);

  switch (ending.kind) {
    case 'opened':
      return start(tx, node, children);
    case 'done':
      return done(tx, node, step, ending);
    case 'checked':
      if (step.task !== 'check' || ending.verdict.judged !== resultHash(step.result)) {
        return interrupted(tx, node, step, 'The verdict is not about this result.');
      }
      return checked(tx, node, step.result, ending.verdict);
    case 'skipped':
      return skip(tx, node, { reason: ending.reason, blocksDependents: false });
    case 'known': {
      const entry = partialHits(node).find(({ result }) => result.inputs === ending.inputs);
      if (!entry || !reuse(tx, node, entry)) interrupted(tx, node, step, 'Nothing to reuse.');
      return;
    }
    case 'rejected':
      if (ending.blame === 'final') return fail(tx, node, ending.feedback.message);
      return reject(tx, node, ending);
    case 'misconfigured':
      return fail(tx, node, ending.reason);
    case 'asked':
      // A draft that no result has replaced would ask again after the answer.
      loop.draft &&= { ...loop.draft, questions: undefined };
      return waitForHuman(tx, node, { kind: 'question', message: ending.question });
    case 'interrupted':
      if (ending.clean) return setReady(tx, node, step);
      return interrupted(tx, node, step, ending.reason);
    case 'bench-fault':
      loop.badBenches = { ...loop.badBenches, [ending.bench ?? run.bench ?? '']: ending.reason };
      emit(tx, node, 'attempt_interrupted', { reason: ending.reason });
      return setReady(tx, node, step);
    case 'throttled':
      throttle(tx, node, run, ending);
      return setReady(tx, node, step);
    case 'capped':
      // One that brings no budget nearer to its end would be admitted again and again.
      if (!drewOnCap(run)) return interrupted(tx, node, step, 'It stopped at a spending limit.');
      emit(tx, node, 'attempt_interrupted', { reason: 'It used up its share of the budget.' });
      return setReady(tx, node, step);
    case 'missing-secrets': {
      const message = `No value for the secret ${ending.names.join(', ')}.`;
      return waitForHuman(tx, node, { kind: 'secret', message, step });
    }
    case 'finished':
      return interrupted(tx, node, step, 'The worker reported no result.');
  }
}

function countAttempt({ record }: Node, run: RunRecord): void {
  record.attempts += 1;
  record.model = run.usage?.model ?? record.model;
  record.gates = [];
  record.testEdits = undefined;
  record.loop.throttles = undefined;
}

function done(
  tx: Transaction,
  node: Node,
  step: NextStep,
  ending: TaskResult & { kind: 'done' },
): void {
  const { result, children = [] } = ending;
  if (step.task === 'work' || children.length > 0) saveForRepair(tx, node, result);
  if (step.task === 'work') return afterWork(tx, node, result);
  if (step.task === 'check') return interrupted(tx, node, step, 'The check gave no verdict.');
  if (children.length === 0) afterMerge(tx, node, result);
  else expand(tx, node, children, 'repair', { then: 'merge', result });
}

function interrupted(tx: Transaction, node: Node, step: NextStep, reason: string): void {
  const { loop } = node.record;
  loop.interruptions = (loop.interruptions ?? 0) + 1;
  emit(tx, node, 'attempt_interrupted', { reason });
  if (loop.interruptions <= MAX_REDELIVERIES) setReady(tx, node, step);
  else escalateToHuman(tx, node, `Interrupted ${loop.interruptions} times in a row: ${reason}`);
}

function checked(tx: Transaction, node: Node, judged: Result, verdict: Verdict): void {
  const { missing, blame, doubt, question = null, generated = null } = verdict;
  const { record } = node;
  const result = passed(verdict) ? withVerdict(judged, verdict) : judged;
  const key = checkKeyOf(node, result);
  const check = {
    key,
    passed: passed(verdict),
    gates: verdict.gates,
    question,
    generated,
    ...(doubt && { edits: doubt.edits }),
  };
  const asksNow = doubt !== undefined && asksAtOnce(node, doubt);
  record.gates = asksNow ? verdict.gates : withoutDoubt(verdict.gates);
  record.testEdits = doubt?.edits;
  record.loop.advice = verdict.advice;
  if (missing.length > 0) emit(tx, node, 'verification_failed', { missing });
  else if (node.phase.outputs.length > 0) emit(tx, node, 'verification_passed', {});
  for (const { gate, passed: ok, unchecked, doubted, message, details } of record.gates) {
    const name = doubted ? 'gate_doubted' : unchecked ? 'gate_unchecked' : 'gate_passed';
    if (ok) emit(tx, node, name, { gate, message });
    else emit(tx, node, 'gate_failed', { gate, message, details });
  }
  if (check.passed && !doubt) return afterCheck(tx, node, result, check, false);

  const feedback = feedbackOn(node, result, { ...verdict, gates: withoutDoubt(verdict.gates) });
  if (asksNow) {
    noteRejection(node, { feedback, blame: 'own', result });
    return afterCheck(tx, node, result, check, false);
  }
  if (doubt?.after === 'a retry') record.loop.retriedDoubt = true;
  if (!isEdit(node, result) && !isOnlyUnrepaired(node, blame)) {
    saveResult(tx, node, result, { ...check, passed: false, edits: undefined }, false);
  }
  reject(tx, node, { feedback, blame, result, ...(doubt && { doubted: { result, check } }) });
}

/** Otherwise the result is rejected, and is shown to a person once the escalation reaches one. */
function asksAtOnce(node: Node, { after }: Doubt): boolean {
  const { phase, record, job } = node;
  const hasHuman = (it: Node): boolean => it.phase.escalation.some(({ kind }) => kind === 'human');
  // A merge has no steps of its own, and no attempt that could do better.
  if (traitsOf(phase).joinsCode) return [...job.nodes.values()].some(hasHuman);
  if (!hasHuman(node) || after === 'all retries') return false;
  const mayRetry = phase.work?.kind === 'agent' && (record.loop.retries ?? 0) < phase.maxRetries;
  return after === undefined || !mayRetry || record.loop.retriedDoubt === true;
}

function withVerdict({ proof: _earlier, ...result }: Result, { commit, proof }: Verdict): Result {
  const { code } = result;
  return {
    ...result,
    ...(code && commit?.treeId === code.commit.treeId && { code: { ...code, commit } }),
    ...(proof && { proof }),
  };
}

function feedbackOn(node: Node, result: Result, { missing, gates, logTail }: Verdict): Feedback {
  const failures = gates.filter((gate) => !gate.passed);
  const [failed] = failures;
  const where = projectOf(node).repo ? 'the checkout and output/' : 'output/';
  const message =
    failures.map((it) => it.message).join('\n') ||
    `Missing or empty in ${where}: ${missing.join(', ')}`;
  return {
    ...feedbackFrom(node, message),
    gate: failed?.gate ?? null,
    details: failed?.details ?? { missing },
    logTail,
    notes: result.notes ?? [],
  };
}
