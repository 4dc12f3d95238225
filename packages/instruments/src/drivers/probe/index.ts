// The driver of debug probes: the steps `flash`, `reset`, `memory` and `register`.
import { createHash } from 'node:crypto';
import type { ProbeConfig } from '@helix/project';
import type { BenchDevices } from '../../bench/bench-devices.ts';
import type { Driver, StepHandler } from '../../bench/driver.ts';
import { combine, done, hex, measure } from '../../bench/outcomes.ts';
import { BenchFault, BrokenStep } from '../../host/errors.ts';
import { commandProbe } from './command.ts';
import { gdbProbe } from './gdb.ts';
import { imageOf } from './image.ts';
import { openocdProbe } from './openocd.ts';
import type { Probe, ProbeBackend } from './probe.ts';
import { pyocdProbe } from './pyocd.ts';

export const PROBE_BACKENDS: Record<ProbeConfig['driver'], ProbeBackend> = {
  command: commandProbe,
  gdb: gdbProbe,
  openocd: openocdProbe,
  pyocd: pyocdProbe,
};

function withProbe<Value>(
  devices: BenchDevices,
  use: (probe: Probe) => Promise<Value>,
): Promise<Value> {
  const config = devices.bench.probe ?? devices.throwMissing('debug probe', 'probe');
  return devices.withLock('probe', () => use(PROBE_BACKENDS[config.driver](config, devices.tools)));
}

const flash: StepHandler<'flash'> = async (devices, { file, address, timeout }) => {
  const bytes = await devices.scripts.read(file);
  if (bytes === null) throw new BrokenStep(`There is no file ${file} to flash.`);
  const image = imageOf(file, bytes, address);
  const firmware = { file, sha256: createHash('sha256').update(bytes).digest('hex') };
  let verified = false;
  await withProbe(devices, async (probe) => {
    await devices.tools.write(image.name, bytes);
    const program = async (): Promise<void> => {
      ({ verified } = await probe.program(image, timeout * 1000));
      devices.recorder.firmware.push({ ...firmware, verified });
    };
    // Boot loaders flash through the serial port, and the old firmware's words must not count.
    await devices.closeDevices('serial:');
    if (devices.recorder.firmware.length === 0) devices.recorder.unity.clear();
    if (probe.reset) await program();
    await devices.boot(probe.reset ?? program);
  });
  const how = verified ? 'Flashed and verified' : 'Flashed, without verification,';
  return done(`${how} ${file} (SHA-256 ${firmware.sha256.slice(0, 12)}).`);
};

const reset: StepHandler<'reset'> = async (devices) => {
  await withProbe(devices, ({ reset: restart }) => {
    if (restart) return devices.boot(restart);
    throw new BrokenStep(`The bench ${devices.bench.name} has no probe.reset command in lab.yaml.`);
  });
  return done('The board was reset.');
};

const memory: StepHandler<'memory'> = async (devices, { address, count, mask, ...limits }) => {
  const words = await withProbe(devices, (probe) => probe.readWords(address, count));
  if (words.length !== count) throw new BenchFault(`The probe read nothing at ${hex(address)}.`);
  return combine(
    words.map((word, n) =>
      measure(devices.recorder, hex(address + 4 * n), masked(word, mask), limits, hex),
    ),
  );
};

const register: StepHandler<'register'> = async (devices, { read, mask, ...limits }) => {
  const value = await withProbe(devices, (probe) => probe.readRegister(read));
  return measure(devices.recorder, read, masked(value, mask), limits, hex);
};

function masked(word: number, mask = 0xffffffff): number {
  return (word & mask) >>> 0;
}

export const probeDriver: Driver<'probe'> = {
  steps: { flash, reset, memory, register },
  variables: ({ probe }) => ({
    HELIX_PROBE_SERIAL: probe?.serial,
    HELIX_PROBE_TARGET: probe?.target,
    HELIX_GDB_ADDRESS: probe?.address,
  }),
  async ping(devices) {
    if (devices.bench.probe) await withProbe(devices, (probe) => probe.ping());
  },
};
