// Chooses the backend of a bench's probe, and lets one caller at a time use it.
import type { ProbeConfig } from '@helix/project';
import type { BenchDevices } from '../../bench/bench-devices.ts';
import { commandProbe } from './command.ts';
import { gdbProbe } from './gdb.ts';
import { openocdProbe } from './openocd.ts';
import type { Probe, ProbeBackend } from './probe.ts';
import { pyocdProbe } from './pyocd.ts';

export const PROBE_BACKENDS: Record<ProbeConfig['driver'], ProbeBackend> = {
  command: commandProbe,
  gdb: gdbProbe,
  openocd: openocdProbe,
  pyocd: pyocdProbe,
};

export function withProbe<Value>(
  devices: BenchDevices,
  use: (probe: Probe) => Promise<Value>,
): Promise<Value> {
  const config = devices.bench.probe ?? devices.throwMissing('debug probe', 'probe');
  return devices.withLock('probe', () => use(PROBE_BACKENDS[config.driver](config, devices.tools)));
}
