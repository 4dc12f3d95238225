import {
  instructionsOf,
  type Phase,
  type Result,
  type TaskResult,
  type WorkTask,
} from '@helix/model';
import { openWorkspace, type TaskContext, type Workspace } from '@helix/workspace';
import { RETRY_FILE, retryContext } from '../prompt/retry-context.ts';
import { runAgent } from './agent-work.ts';
import { runCommand } from './command-work.ts';
import type { Attempt, PromptExtras, WorkEnd } from './work.ts';

/**
 * One attempt at a phase with `run` or an agent. A caller with a step of its own, such as a test
 * on a bench, calls `openWorkspace`, `doWork` and `finishAttempt` itself.
 */
export async function runAttempt(
  task: WorkTask,
  context: TaskContext,
  extras: PromptExtras,
): Promise<TaskResult> {
  const opened = await openWorkspace(task, context);
  if (opened.kind === 'refused') return opened.ending;
  const attempt = { task, context, workspace: opened.workspace };
  return finishAttempt(attempt, await doWork(attempt, extras));
}

/** Runs the phase's command or agent. Nothing is collected yet. */
export async function doWork(attempt: Attempt, extras: PromptExtras): Promise<WorkEnd> {
  const { task, workspace } = attempt;
  const { work, id } = task.phase;
  const retry = await leaveRetryContext(task, workspace);
  if (work?.kind === 'command') return runCommand(attempt, work.run, extras);
  if (work?.kind === 'agent' && task.agent) {
    const filled = { ...work, instructions: instructionsOf(task.phase) };
    return runAgent(attempt, { work: filled, agent: task.agent, retry }, extras);
  }
  throw new Error(`Phase "${id}" came with neither a command nor an agent.`);
}

/** Writes `RETRY_CONTEXT.md` if the task has feedback, and returns its text. */
export async function leaveRetryContext(
  task: WorkTask,
  workspace: Workspace,
): Promise<string | null> {
  const retry = task.feedback && retryContext(task.feedback, task.phase.id);
  if (retry !== null) await workspace.addFile(RETRY_FILE, retry);
  return retry;
}

/** Collects what the work left, also if it failed, and says how the task ended. */
export async function finishAttempt(attempt: Attempt, end: WorkEnd): Promise<TaskResult> {
  const { task, context, workspace } = attempt;
  const { outcome, blame = 'own' } = end;
  const told = (reason: string): string =>
    task.agent ? `Agent "${task.agent.definition.name}": ${reason}` : reason;
  if (outcome.kind === 'interrupted') {
    return { kind: 'interrupted', reason: told(outcome.reason), clean: false };
  }
  if (outcome.kind === 'misconfigured') return { ...outcome, reason: told(outcome.reason) };

  const { model, secrets, summary, question } = end;
  const collected = await context.keepWork(() => workspace.collect({ model, secrets, summary }));
  const result = collected.result && withWords(collected.result, end);
  // Only a rejection says what was wrong with a result. Else the draft stands, whose notes tell of a removed secret.
  const unfinished = collected.kind === 'collected' ? result : null;
  if (question !== undefined) return { kind: 'asked', question, result: unfinished };
  const rejected = (message: string): TaskResult => {
    const notes = result?.notes ?? end.notes;
    const logTail = context.log.tail();
    const feedback = { phase: task.phase.id, gate: null, message, details: {}, logTail, notes };
    return { kind: 'rejected', feedback: { ...feedback, advice: [] }, blame, result };
  };
  switch (outcome.kind) {
    case 'done':
      if (collected.kind === 'rejected') return rejected(collected.message);
      return { kind: 'done', result: withWords(collected.result, end) };
    case 'failed':
      return rejected(told(outcome.reason));
    case 'timed-out':
      return rejected(timeoutMessage(task.phase));
    case 'throttled':
      return { ...outcome, result: unfinished };
    case 'capped':
      return { kind: 'capped', result: unfinished };
  }
}

function withWords(result: Result, { notes, summary }: WorkEnd): Result {
  return {
    ...result,
    ...(notes.length > 0 && { notes: [...notes, ...(result.notes ?? [])] }),
    ...(summary !== undefined && { summary }),
  };
}

function timeoutMessage({ timeoutMs }: Phase): string {
  return `The attempt timed out after ${timeoutMs / 1000} s. If it needs longer, raise "timeout".`;
}
