// The `service` task, which the scheduler sends after a fault or a lost holder, and in quarantine.
import { BenchConnection, benchFaultResult, checkHealth, tearDown } from '@helix/instruments';
import type { TaskResult } from '@helix/model';
import type { TaskContext } from '@helix/workspace';
import type { Lab } from './lab.ts';

/** Tears a bench down after a holder that could not, and checks its health. */
export async function resetBench(
  lab: Lab,
  name: string,
  context: TaskContext,
): Promise<TaskResult> {
  const bench = lab.benches.get(name);
  // A machine that no inventory lists has neither a teardown nor a health check.
  if (!bench) return { kind: 'finished' };
  let connection: BenchConnection | undefined;
  try {
    connection = await BenchConnection.open(bench, context);
    const devices = connection.devices();
    const teardownFault = await tearDown(devices).then(() => null, benchFaultResult);
    // Where both fail, the health check says better what is wrong.
    await checkHealth(devices);
    return teardownFault ?? { kind: 'finished' };
  } catch (error) {
    return benchFaultResult(error);
  } finally {
    await connection?.close();
  }
}
