// Decides whether the firmware or the bench is at fault, where a failure could be either's.
import type { StepResult } from '@helix/project';
import { BenchFault, BoardFailure, missingPort } from '../host/errors.ts';
import { runChecks } from './checks.ts';
import { lastLines } from '../host/shell.ts';
import { NO_PROBE } from '../drivers/probe/pyocd.ts';
import type { BenchDevices } from '../bench/bench-devices.ts';

/** What OpenOCD prints when it reaches no board. */
const NO_ADAPTER = /\*\* OpenOCD init failed \*\*/;

/** Firmware can take its port or its probe down with it. The bench's `crash_check` can tell. */
export async function detectCrash(
  devices: BenchDevices,
  fault: BenchFault,
): Promise<BoardFailure | null> {
  const { crash_check: command } = devices.bench;
  if (command === undefined) return null;
  const ran = await devices.tools.runLine(command);
  if (!ran.ok) return null;
  await devices.closeDevices();
  const report = lastLines(ran.text) || fault.message;
  devices.recorder.lockUp = report;
  return new BoardFailure(`The firmware crashed. ${report}`);
}

/**
 * A script that uses the devices itself fails in the same way whether the firmware is wrong or the
 * board is unplugged. Throws `BenchFault` if the bench explains its failure.
 */
export async function ruleOutBenchFault(devices: BenchDevices, failure: StepResult): Promise<void> {
  if (NO_PROBE.test(failure.message) || NO_ADAPTER.test(failure.message)) {
    throw new BenchFault(`The step \`${failure.step}\` reached no board. ${failure.message}`);
  }
  if (!devices.powered) return;
  const { health_check: checks } = devices.bench;
  await devices.closeDevices();
  if (checks.length > 0) return runChecks(devices.tools, checks, 'health_check');
  // The probe is not asked: firmware that sleeps or reuses its pins can keep it from answering.
  for (const { endpoint, needsFirmware } of devices.boardPorts()) {
    const path = endpoint?.path;
    if (needsFirmware || path === undefined) continue;
    if (!(await devices.tools.run(['test', '-e', path])).ok) throw missingPort(path);
  }
}
