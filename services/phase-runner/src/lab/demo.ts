// Runs the `demo` of a phase that asks for no bench, and records it as a bench's test run would be.
import { doWork, finishAttempt, leaveRetryContext, type PromptExtras } from '@helix/agents';
import { BenchConnection, runTest } from '@helix/instruments';
import type { Result, TaskResult, WorkTask } from '@helix/model';
import { describeBench } from '@helix/project';
import { openWorkspace, type TaskContext, type Workspace } from '@helix/workspace';
import { withEvidence } from './results.ts';

/** An attempt whose demo needs no bench, and so runs here. */
export async function runWithDemo(
  task: WorkTask,
  context: TaskContext,
  extras: PromptExtras,
): Promise<TaskResult> {
  const opened = await openWorkspace(task, context);
  if (opened.kind === 'refused') return opened.ending;
  const { workspace } = opened;
  if (task.phase.work?.kind !== 'agent') {
    await leaveRetryContext(task, workspace);
    return runDemo(task, context, workspace);
  }
  const attempt = { task, context, workspace };
  const ending = await finishAttempt(attempt, await doWork(attempt, extras));
  if (ending.kind !== 'done') return ending;
  return withEvidence(ending.result, await runDemoInFreshCopy(task, context, ending.result));
}

/** The demo must work with what is kept, not with what the agent left lying around. */
async function runDemoInFreshCopy(
  task: WorkTask,
  context: TaskContext,
  result: Result,
): Promise<TaskResult> {
  const fresh = await openWorkspace(task, context, { result, name: 'demo' });
  return fresh.kind === 'refused' ? fresh.ending : runDemo(task, context, fresh.workspace);
}

async function runDemo(
  task: WorkTask,
  context: TaskContext,
  workspace: Workspace,
): Promise<TaskResult> {
  const connection = await BenchConnection.open(describeBench({ name: 'none' }), context);
  const run = runTest(task, workspace, connection, { preChecks: false });
  const { ending } = await run.finally(() => connection.close());
  if (ending.kind !== 'bench-fault') return ending;
  return { kind: 'interrupted', reason: ending.reason, clean: false };
}
