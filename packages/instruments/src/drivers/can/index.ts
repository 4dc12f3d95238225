// The driver of a CAN adapter: the steps `can` and `canopen`.
import type { StepOptions } from '@helix/project';
import type { BenchDevices } from '../../bench/bench-devices.ts';
import type { Driver, StepHandler } from '../../bench/driver.ts';
import { checked, done, excerpt, measure, type StepOutcome } from '../../bench/outcomes.ts';
import { BrokenStep } from '../../host/errors.ts';
import { formatFrame, frameFilter, parseFrame } from './adapter.ts';
import { CanBus } from './can-bus.ts';
import { CanopenNode, type ObjectAddress } from './canopen.ts';

function openBus(devices: BenchDevices): Promise<CanBus> {
  const config = devices.bench.can ?? devices.throwMissing('CAN adapter', 'can');
  const access = { host: devices.options.host, shell: devices.tools };
  return devices.open('can', () =>
    CanBus.open(config, access, (line) => devices.recorder.line('can', line)),
  );
}

const can: StepHandler<'can'> = async (devices, { send, expect, timeout }) => {
  const bus = await openBus(devices);
  const request = parseFrame(send ?? '');
  if (request) await bus.send(request);
  if (expect === undefined) return done(`Sent ${send}.`, '');
  const frame = await bus.receive(frameFilter(expect), timeout);
  if (frame) return checked(true, `Got ${formatFrame(frame)}.`, formatFrame(frame));
  return checked(false, `Expected ${expect} within ${timeout} s, but ${describeTraffic(bus)}.`);
};

const canopen: StepHandler<'canopen'> = async (devices, options) => {
  const { node: id, nmt, heartbeat, read, write = '', timeout } = options;
  const bus = await openBus(devices);
  const node = new CanopenNode(bus, id, timeout);
  if (nmt) {
    await node.command(nmt);
    return done(`Sent NMT ${nmt} to node ${id}.`, '');
  }
  if (heartbeat) {
    const state = await node.heartbeat(heartbeat);
    if (state) return checked(true, `Node ${id} is ${state}.`, state);
    const wanted = `a heartbeat (${heartbeat}) of node ${id}`;
    return checked(false, `Expected ${wanted} within ${timeout} s, but ${describeTraffic(bus)}.`);
  }
  if (read) return checkObject(devices, read, await node.read(addressOf(read)), options);
  await node.write(addressOf(write), encode(options));
  return done(`Wrote ${options.value} to ${write} of node ${id}.`, '');
};

function describeTraffic(bus: CanBus): string {
  const frames = bus.others();
  return frames.length > 0 ? `the last frames were ${frames.join(', ')}` : 'the bus was silent';
}

function addressOf(text: string): ObjectAddress {
  const [index = 0, subIndex = 0] = text.split(':').map(Number);
  return { index, subIndex };
}

function encode({ type = 'u32', value = 0 }: StepOptions['canopen']): Buffer {
  const bytes = Buffer.alloc(Number(type.slice(1)) / 8);
  try {
    bytes[type.startsWith('i') ? 'writeIntLE' : 'writeUIntLE'](value, 0, bytes.length);
  } catch {
    throw new BrokenStep(`${value} does not fit the type ${type}.`);
  }
  return bytes;
}

function checkObject(
  devices: BenchDevices,
  object: string,
  bytes: Buffer,
  options: StepOptions['canopen'],
): StepOutcome {
  const { type = bytes.length > 4 ? 'text' : undefined, expect, name, min, max } = options;
  if (type === 'text') {
    const text = bytes.toString().replace(/\0+$/, '');
    const found = `${object} is ${excerpt(text)}`;
    if (min !== undefined || max !== undefined) return checked(false, `${found}, not a number.`);
    if (expect === undefined) return done(`${found}.`, text);
    const same = text === expect;
    return checked(same, same ? `${found}.` : `${found}, not ${excerpt(expect)}.`, text);
  }
  const size = type ? Number(type.slice(1)) / 8 : bytes.length;
  if (size === 0 || bytes.length < size) {
    return checked(
      false,
      `${object} has ${bytes.length} bytes, too few for ${type ?? 'a number'}.`,
    );
  }
  if (Number.isNaN(Number(expect ?? 0))) {
    throw new BrokenStep(`"${expect}" is not a number. To compare text, add "type: text".`);
  }
  const value = type?.startsWith('i') ? bytes.readIntLE(0, size) : bytes.readUIntLE(0, size);
  const limits = { name, min, max, expect: expect === undefined ? undefined : Number(expect) };
  return measure(devices.recorder, object, value, limits);
}

const steps = { can, canopen };

export const canDriver: Driver<'can'> = {
  steps,
  variables: ({ can: config }) => ({
    HELIX_CAN_DRIVER: config?.driver,
    HELIX_CAN_CHANNEL: config?.path ?? config?.interface,
    HELIX_CAN_BITRATE: config?.bitrate,
  }),
  boardPorts(devices) {
    const config = devices.bench.can;
    if (!config) return [];
    // An adapter that is unplugged must not stop a phase that has no use for it.
    const { tools, actions } = devices.options.requested;
    const recordsBoot = tools.includes('can-interface') || actions.some((it) => it in steps);
    return [
      {
        key: 'can',
        path: config.path,
        needsFirmware: false,
        recordsBoot,
        open: () => openBus(devices),
      },
    ];
  },
};
