// Finds the bench of a lease: in the inventory, or else as a machine that no inventory lists.
import { BenchConnection, BenchFault, scanHost } from '@helix/instruments';
import type { TaskResult, WorkTask } from '@helix/model';
import { describeBench } from '@helix/project';
import type { TaskContext } from '@helix/workspace';
import type { Lab } from './lab.ts';

/** Connects to the bench of a task's lease. Throws `BenchFault` if that fails. */
export async function connectToBench(
  lab: Lab,
  task: WorkTask,
  context: TaskContext,
): Promise<BenchConnection> {
  const name = task.lease?.bench ?? '';
  const listed = lab.benches.get(name);
  if (listed) return BenchConnection.open(listed, context);

  const isThisMachine = lab.offers.some((offer) => offer.name === name);
  const ssh = isThisMachine ? undefined : (task.phase.bench?.ssh ?? undefined);
  if (!isThisMachine && !ssh) throw new Error(`This worker's lab.yaml has no bench "${name}".`);
  // With no inventory, pyOCD finds the only probe, and the only serial port is the console.
  const bench = { ...describeBench({ name: 'unlisted', probe: { driver: 'pyocd' } }), name, ssh };
  const connection = await BenchConnection.open(bench, context);
  const console = task.phase.env.HELIX_SERIAL_PORT ?? (await onlyPort(connection));
  if (console) bench.serial = describeBench({ name: 'unlisted', serial: { console } }).serial;
  return connection;
}

async function onlyPort(connection: BenchConnection): Promise<string | undefined> {
  const { ports } = await scanHost(connection.shell());
  return ports.length === 1 ? ports[0]?.path : undefined;
}

/** The task's result for a fault of the bench. Any other error is thrown again. */
export function benchFaultResult(error: unknown): TaskResult & { kind: 'bench-fault' } {
  if (!(error instanceof BenchFault)) throw error;
  return { kind: 'bench-fault', reason: error.message, result: null };
}
