// The driver of Modbus devices: the step `modbus`.
import type { BenchDevices } from '../../bench/bench-devices.ts';
import { addressVariables, type Driver, type StepHandler } from '../../bench/driver.ts';
import { combine, done, measure } from '../../bench/outcomes.ts';
import { BrokenStep } from '../../host/errors.ts';
import { ModbusLink } from './modbus-link.ts';

async function openLink(
  devices: BenchDevices,
  wanted?: string,
): Promise<{ link: ModbusLink; unit: number }> {
  const [, device] = devices.pick(devices.bench.modbus, wanted, {
    kind: 'Modbus device',
    key: 'modbus',
  });
  // Devices on one RS-485 line share its port.
  const key = `modbus:${device.path ?? `${device.host}:${device.port}`}`;
  const link = await devices.open(key, () => ModbusLink.open(devices.options.host, device));
  return { link, unit: device.unit };
}

const modbus: StepHandler<'modbus'> = async (devices, options) => {
  const { read, write = 'holding', address, values = [], expect, name, min, max } = options;
  const { link, unit } = await openLink(devices, options.device);
  const request = { unit: options.unit ?? unit, address, seconds: options.timeout };
  if (read === undefined) {
    await link.write(write, values, request);
    return done(`Wrote ${values.join(', ')} to ${write} ${address}.`, '');
  }
  const count = options.count ?? expect?.length ?? 1;
  if (expect && expect.length !== count) {
    throw new BrokenStep(`"expect" has ${expect.length} values, but "count" is ${count}.`);
  }
  const found = await link.read(read, count, request);
  return combine(
    found.map((value, n) =>
      measure(devices.recorder, `${read} ${address + n}`, value, {
        name,
        min,
        max,
        expect: expect?.[n],
      }),
    ),
  );
};

export const modbusDriver: Driver<'modbus'> = {
  steps: { modbus },
  variables: (bench) => addressVariables('HELIX_MODBUS', bench.modbus),
};
