// The driver of a power switch: the step `power`, which runs the shell commands of lab.yaml.
import type { BenchDevices } from '../../bench/bench-devices.ts';
import type { Driver, StepHandler } from '../../bench/driver.ts';
import { done } from '../../bench/outcomes.ts';
import { BrokenStep } from '../../host/errors.ts';
import { toolFault } from '../../host/shell.ts';

const power: StepHandler<'power'> = async (devices, { state }) => {
  if (state !== 'on') {
    await devices.closeDevices();
    await switchPower(devices, 'off');
  }
  if (state === 'cycle') await devices.pause(devices.bench.power?.delay ?? 0);
  if (state !== 'off') await devices.boot(() => switchPower(devices, 'on'), 'power');
  return done(state === 'cycle' ? 'The power was cycled.' : `The power is ${state}.`);
};

async function switchPower(devices: BenchDevices, state: 'on' | 'off'): Promise<void> {
  const command = devices.bench.power?.[state];
  if (!command) throw new BrokenStep(`The bench ${devices.bench.name} has no "power" in lab.yaml.`);
  const ran = await devices.tools.runLine(command);
  if (!ran.ok) throw toolFault(`The bench's power.${state} command`, ran);
  devices.powered = state === 'on';
}

export const powerDriver: Driver<'power'> = { steps: { power } };
