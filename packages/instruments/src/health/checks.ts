// Checks of the bench itself (`pre_check`, `health_check`), and its teardown.
import type { PreCheck } from '@helix/model';
import type { BenchDevices } from '../bench/bench-devices.ts';
import { NO_PROBE } from '../drivers/probe/pyocd.ts';
import { BenchFault, FailedPreCheck } from '../host/errors.ts';
import {
  type CommandResult,
  describeExit,
  lastLines,
  type Shell,
  toolFault,
} from '../host/shell.ts';

/** Throws `BenchFault` for the first check that fails. `key` is where the checks were written. */
export async function runChecks(shell: Shell, checks: PreCheck[], key: string): Promise<void> {
  for (const check of checks) {
    const ran = await shell.runLine(check.command);
    const complaint = failureOf(check, ran);
    if (complaint === null) continue;
    const output = ran.text.trim() ? ` Its output: ${lastLines(ran.text)}` : '';
    const Fault = key === 'pre_check' ? FailedPreCheck : BenchFault;
    throw new Fault(`The ${key} "${check.command}" ${complaint}.${output}`);
  }
}

function failureOf({ expect, expectNot, expectExit }: PreCheck, ran: CommandResult): string | null {
  const printed = (text: string): boolean => ran.text.toLowerCase().includes(text.toLowerCase());
  if (NO_PROBE.test(ran.text)) return 'found no debug probe';
  if (ran.exit.kind !== 'exited' || ran.exit.code !== expectExit) return describeExit(ran.exit);
  if (expect !== null && !printed(expect)) return `did not print "${expect}"`;
  return expectNot !== null && printed(expectNot) ? `printed "${expectNot}"` : null;
}

/** Leaves each bench of the test as the next holder expects it. */
export async function tearDown(first: BenchDevices): Promise<void> {
  await first.closeAll();
  for (const { bench, tools } of first.all()) {
    if (bench.teardown === undefined) continue;
    const ran = await tools.runLine(bench.teardown);
    if (!ran.ok) throw Object.assign(toolFault("The bench's teardown", ran), { bench: bench.name });
  }
}

/** The bench's own `health_check`; without one, its probe must answer and its ports must open. */
export async function checkHealth(devices: BenchDevices): Promise<void> {
  const { health_check: checks } = devices.bench;
  if (checks.length > 0) return runChecks(devices.tools, checks, 'health_check');
  try {
    for (const port of devices.boardPorts()) if (!port.needsFirmware) await port.open();
    for (const driver of devices.options.drivers) await driver.ping?.(devices);
  } finally {
    await devices.closeDevices();
  }
}
