import {
  type Feedback,
  passed,
  type Result,
  resultHash,
  type TaskResult,
  type Verdict,
} from '@helix/model';
import { afterCheck, afterMerge, afterWork, reuse } from './acceptance.ts';
import { throttle } from './agent-choice.ts';
import { feedbackFrom, keepProgress } from './attempt.ts';
import { keepBatch, keepsBatch } from './batch.ts';
import { drewOnCap } from './budget.ts';
import { fail, waitForHuman } from './ending.ts';
import { escalateToHuman } from './escalation.ts';
import { expand, validateChildren } from './expand.ts';
import { checkKeyOf } from './keys.ts';
import { isEdit, nearMemos, remember } from './memos.ts';
import type { NextStep, RunRecord } from './records.ts';
import { reject } from './rejection.ts';
import { setReady } from './stage.ts';
import { type Node, projectOf } from './state.ts';
import { emit, type Transaction } from './turn.ts';

const MAX_REDELIVERIES = 3;

/** Acts on the ending of the task that the phase was waiting for. */
export function applyTaskResult(
  turn: Transaction,
  node: Node,
  step: NextStep,
  run: RunRecord,
  ending: TaskResult,
): void {
  const { record } = node;
  const { loop } = record;
  if (['done', 'rejected', 'checked', 'misconfigured'].includes(ending.kind)) {
    loop.interruptions = undefined;
    if (step.task === 'work') countAttempt(node, run);
  }

  switch (ending.kind) {
    case 'done':
      return done(turn, node, step, ending);
    case 'checked':
      if (step.task !== 'check' || ending.verdict.judged !== resultHash(step.result)) {
        return interrupted(turn, node, step, 'The verdict is not about this result.');
      }
      return checked(turn, node, step.result, ending.verdict);
    case 'known': {
      const memo = nearMemos(node).find(({ result }) => result.inputs === ending.inputs);
      if (!memo || !reuse(turn, node, memo)) interrupted(turn, node, step, 'Nothing to reuse.');
      return;
    }
    case 'rejected':
      if (ending.blame === 'final') return fail(turn, node, ending.feedback.message);
      return reject(turn, node, ending);
    case 'misconfigured':
      return fail(turn, node, ending.reason);
    case 'interrupted':
      if (ending.clean) return setReady(turn, node, step);
      return interrupted(turn, node, step, ending.reason);
    case 'bench-fault':
      keepProgress(node, ending.result);
      loop.badBenches = { ...loop.badBenches, [run.bench ?? '']: ending.reason };
      emit(turn, node, 'attempt_interrupted', { reason: ending.reason });
      return setReady(turn, node, step);
    case 'throttled':
      keepProgress(node, ending.result);
      throttle(turn, node, run, ending);
      return setReady(turn, node, step);
    case 'capped':
      keepProgress(node, ending.result);
      // One that brings no budget nearer to its end would be admitted again and again.
      if (!drewOnCap(run)) return interrupted(turn, node, step, 'It stopped at a spending limit.');
      emit(turn, node, 'attempt_interrupted', { reason: 'It used up its share of the budget.' });
      return setReady(turn, node, step);
    case 'missing-secrets': {
      const message = `No value for the secret ${ending.names.join(', ')}.`;
      return waitForHuman(turn, node, { kind: 'secret', message, step });
    }
    case 'finished':
      return interrupted(turn, node, step, 'The worker reported no result.');
  }
}

function countAttempt({ record }: Node, run: RunRecord): void {
  record.attempts += 1;
  record.model = run.usage?.model ?? record.model;
  record.gates = [];
  record.loop.throttles = undefined;
}

function done(
  turn: Transaction,
  node: Node,
  step: NextStep,
  ending: TaskResult & { kind: 'done' },
): void {
  const { result, children = [] } = ending;
  if (step.task === 'work' || children.length > 0) keepBatch(turn, node, result);
  if (step.task === 'work') return afterWork(turn, node, result);
  if (step.task === 'check') return interrupted(turn, node, step, 'The check gave no verdict.');
  if (children.length === 0) return afterMerge(turn, node, result);

  const fault = validateChildren(turn, node, children);
  if (fault) fail(turn, node, fault);
  else expand(turn, node, children, 'repair', { then: 'merge', result });
}

function interrupted(turn: Transaction, node: Node, step: NextStep, reason: string): void {
  const { loop } = node.record;
  loop.interruptions = (loop.interruptions ?? 0) + 1;
  emit(turn, node, 'attempt_interrupted', { reason });
  if (loop.interruptions <= MAX_REDELIVERIES) setReady(turn, node, step);
  else escalateToHuman(turn, node, `Interrupted ${loop.interruptions} times in a row: ${reason}`);
}

function checked(turn: Transaction, node: Node, result: Result, verdict: Verdict): void {
  const { missing, gates, blame, question = null, generated = null } = verdict;
  node.record.gates = gates;
  node.record.loop.advice = verdict.advice;
  if (missing.length > 0) emit(turn, node, 'verification_failed', { missing });
  else if (node.phase.outputs.length > 0) emit(turn, node, 'verification_passed', {});
  for (const { gate, passed: ok, unchecked, message, details } of gates) {
    if (ok) emit(turn, node, unchecked ? 'gate_unchecked' : 'gate_passed', { gate, message });
    else emit(turn, node, 'gate_failed', { gate, message, details });
  }

  const key = checkKeyOf(node, result);
  const check = { key, passed: passed(verdict), gates, question, generated };
  if (check.passed) return afterCheck(turn, node, withCommit(result, verdict), check, false);
  if (!isEdit(node, result) && !keepsBatch(node, blame)) remember(turn, node, result, check, false);
  reject(turn, node, { feedback: feedbackOn(node, result, verdict), blame, result });
}

function withCommit(result: Result, { commit }: Verdict): Result {
  const { code } = result;
  return code && commit?.treeId === code.commit.treeId
    ? { ...result, code: { ...code, commit } }
    : result;
}

function feedbackOn(node: Node, result: Result, { missing, gates, logTail }: Verdict): Feedback {
  const failed = gates.find((gate) => !gate.passed);
  const where = projectOf(node).repo ? 'the checkout and output/' : 'output/';
  const message = failed?.message ?? `Missing or empty in ${where}: ${missing.join(', ')}`;
  return {
    ...feedbackFrom(node, message),
    gate: failed?.gate ?? null,
    details: failed?.details ?? { missing },
    logTail,
    notes: result.notes ?? [],
  };
}
