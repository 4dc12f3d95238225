// The `work` task of a phase that has a bench and no agent.
import { leaveRetryContext } from '@helix/agents';
import { type BenchConnection, benchFaultResult, runTest, tearDown } from '@helix/instruments';
import type { TaskResult, WorkTask } from '@helix/model';
import { openWorkspace, type TaskContext } from '@helix/workspace';
import { connectToBench, loginWarnings, withWarnings } from './connect.ts';
import type { Lab } from './lab.ts';

/**
 * Runs a phase's steps or command on its bench. After a fault, and once the lease is lost, the
 * teardown is left to the scheduler's service task, which also checks the bench's health.
 */
export async function work(lab: Lab, task: WorkTask, context: TaskContext): Promise<TaskResult> {
  const opened = await openWorkspace(task, context);
  if (opened.kind === 'refused') {
    context.reportTeardown();
    return opened.ending;
  }
  await leaveRetryContext(task, opened.workspace);
  const warnings = loginWarnings(lab, task);
  for (const warning of warnings) context.log.write(`${warning}\n`);
  let connection: BenchConnection | undefined;
  try {
    connection = await connectToBench(lab, task, context);
    const { ending } = await runTest(task, opened.workspace, connection, { preChecks: true });
    if (ending.kind !== 'bench-fault') await tearDownAndReport(connection);
    return withWarnings(ending, warnings);
  } catch (error) {
    return benchFaultResult(error);
  } finally {
    await connection?.close();
  }
}

/** A failed teardown is no reason to drop a result. */
async function tearDownAndReport(connection: BenchConnection): Promise<void> {
  try {
    await tearDown(connection.devices());
    connection.context.reportTeardown();
  } catch (error) {
    connection.context.log.write(`${benchFaultResult(error).reason}\n`);
  }
}
