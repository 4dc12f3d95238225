// The driver of debug probes: the steps `flash`, `reset`, `memory` and `register`.
import type { Driver, StepHandler } from '../../bench/driver.ts';
import { combine, done, hex, measure } from '../../bench/outcomes.ts';
import { BenchFault, BrokenStep } from '../../host/errors.ts';
import { withProbe } from './backends.ts';
import { flash } from './flash.ts';

const reset: StepHandler<'reset'> = async (devices) => {
  await withProbe(devices, ({ reset: restart }) => {
    if (restart) return devices.boot(restart, 'reset');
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
