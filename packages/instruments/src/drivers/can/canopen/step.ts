// The step `canopen`: the master's side of CiA 301, for one node.
import type { StepOptions } from '@helix/project';
import { plural } from '@helix/text';
import type { BenchDevices } from '../../../bench/bench-devices.ts';
import type { StepHandler } from '../../../bench/driver.ts';
import {
  checked,
  combine,
  done,
  hex,
  type StepOutcome,
  timedOut,
} from '../../../bench/outcomes.ts';
import { BoardFailure, BrokenStep } from '../../../host/errors.ts';
import type { Recorder } from '../../../recording/recorder.ts';
import { type CanBus, openBus } from '../can-bus.ts';
import {
  type DictionaryEntry,
  entryAt,
  findObject,
  formatAddress,
  isSameObject,
  parseEds,
} from './eds.ts';
import { describeEmergency, takeEmergency } from './emergency.ts';
import { useLss } from './lss.ts';
import { pack, type Pdo, readPdo, unpack } from './pdo.ts';
import { SdoAbort, SdoClient } from './sdo.ts';
import { checkValue, encode, toBytes, toInteger } from './values.ts';

const NMT = {
  start: 0x01,
  stop: 0x02,
  'pre-operational': 0x80,
  reset: 0x81,
  'reset-communication': 0x82,
};
const STATES = { 'boot-up': 0x00, stopped: 0x04, operational: 0x05, 'pre-operational': 0x7f };
const SYNC = { id: 0x80, extended: false, data: Buffer.of() };
/** A mapping fills its gaps with the indexes of data types. */
const FIRST_OBJECT = 0x1000;

type Options = StepOptions['canopen'];

interface Node {
  id: number;
  bus: CanBus;
  sdo: SdoClient;
  dictionary: DictionaryEntry[];
  recorder: Recorder;
}

/** An EDS file holds for its node in all later steps of the same record. */
const DICTIONARIES = new WeakMap<Recorder, Map<number, DictionaryEntry[]>>();

export const canopen: StepHandler<'canopen'> = async (devices, options) => {
  const { node: id = 0, nmt, heartbeat, emcy, pdo, read, write, timeout } = options;
  const { recorder } = devices;
  const bus = await openBus(devices);
  recorder.emergencies.isCanopen = true;
  const dictionary = await dictionaryOf(devices, id, options.eds);
  const node = {
    id,
    bus,
    dictionary,
    recorder,
    sdo: new SdoClient(bus, id, timeout, pdo !== undefined),
  };
  if (options.lss) return useLss(bus, recorder, options);
  if (heartbeat) return awaitHeartbeat(node, heartbeat, timeout);
  if (emcy !== undefined) return awaitEmergency(node, emcy, timeout);
  if (pdo !== undefined) {
    return write === undefined
      ? receivePdo(node, await readPdo(node, 'TPDO', pdo), options)
      : sendPdo(node, await readPdo(node, 'RPDO', pdo), write, options);
  }
  if (read !== undefined || write !== undefined) return transfer(node, options);
  if (nmt) {
    await bus.send({ id: 0, extended: false, data: Buffer.of(NMT[nmt], id) });
    return done(`Sent NMT ${nmt} to node ${id}.`, '');
  }
  if (!options.sync) return done(`Node ${id} has ${plural(dictionary.length, 'object')}.`, '');
  await bus.send(SYNC);
  return done('Sent SYNC.', '');
};

async function dictionaryOf(
  devices: BenchDevices,
  node: number,
  file?: string,
): Promise<DictionaryEntry[]> {
  const known = DICTIONARIES.get(devices.recorder) ?? new Map<number, DictionaryEntry[]>();
  DICTIONARIES.set(devices.recorder, known);
  if (file !== undefined) {
    const content = await devices.scripts.read(file);
    if (content === null) throw new BrokenStep(`There is no EDS file ${file}.`);
    known.set(node, parseEds(file, content));
  }
  return known.get(node) ?? [];
}

async function awaitHeartbeat(
  { id: node, bus }: Node,
  wanted: keyof typeof STATES | 'any',
  seconds: number,
): Promise<StepOutcome> {
  const frame = await bus.receive(
    ({ id, extended, data }) =>
      !extended &&
      id === 0x700 + node &&
      data.length === 1 &&
      (wanted === 'any' || data[0] === STATES[wanted]),
    seconds,
  );
  if (!frame) {
    const heartbeat = `a heartbeat (${wanted}) of node ${node}`;
    return timedOut(`Expected ${heartbeat} within ${seconds} s, but ${bus.describeTraffic()}.`);
  }
  const code = frame.data.readUInt8();
  const state = Object.entries(STATES).find(([, it]) => it === code)?.[0] ?? hex(code, 2);
  return checked(true, `Node ${node} is ${state}.`, state);
}

async function awaitEmergency(
  { id, bus, recorder }: Node,
  wanted: number | 'any',
  seconds: number,
): Promise<StepOutcome> {
  const fits = (code: number): boolean => (wanted === 'any' ? code !== 0 : code === wanted);
  const message = await bus.until(
    () => takeEmergency(recorder, ({ node, data }) => node === id && fits(data.readUInt16LE())),
    seconds,
  );
  if (message)
    return checked(true, `Got ${describeEmergency(message)}.`, hex(message.data.readUInt16LE(), 4));
  const emergency = `${wanted === 'any' ? 'an EMCY' : `EMCY ${hex(wanted, 4)}`} from node ${id}`;
  return timedOut(`Expected ${emergency} within ${seconds} s, but ${bus.describeTraffic()}.`);
}

async function transfer(
  { id, sdo, dictionary, recorder }: Node,
  options: Options,
): Promise<StepOutcome> {
  const { read, write = '', expect_abort: expected } = options;
  const object = findObject(dictionary, read ?? write);
  let outcome = done(`Wrote ${options.value} to ${write} of node ${id}.`, '');
  try {
    if (read === undefined) await sdo.write(object, valueFor(object, options));
    else
      outcome = checkValue(
        recorder,
        read,
        await sdo.read(object),
        options.type ?? object.type,
        options,
      );
  } catch (error) {
    if (!(error instanceof SdoAbort) || expected === undefined) throw error;
    const isExpected = expected === 'any' || expected === error.code;
    const message = isExpected
      ? error.message
      : `Expected the abort ${hex(expected)}. ${error.message}`;
    return checked(isExpected, message, hex(error.code));
  }
  if (expected === undefined) return outcome;
  return checked(false, `Expected node ${id} to abort the SDO, but it did not. ${outcome.message}`);
}

function valueFor(object: DictionaryEntry, { type = object.type, value = '' }: Options): Buffer {
  if (type !== undefined) return encode(type, String(value));
  throw new BrokenStep(
    `To write ${formatAddress(object)}, give its "type", or an "eds" that has it.`,
  );
}

async function receivePdo(node: Node, pdo: Pdo, options: Options): Promise<StepOutcome> {
  const { bus, dictionary, recorder } = node;
  const { read, timeout } = options;
  const wanted = read === undefined ? null : placeIn(pdo, findObject(dictionary, read));
  const objects = pdo.objects.filter(({ index }) => index >= FIRST_OBJECT);
  if (
    wanted === null &&
    objects.length > 1 &&
    (options.expect ?? options.min ?? options.max) !== undefined
  ) {
    throw new BrokenStep(
      `${pdo.name} has several objects. Say with "read" which one the limits are for.`,
    );
  }
  if (options.sync) await bus.send(SYNC);
  const frame = await bus.receive(
    ({ id, extended }) => id === pdo.id && extended === pdo.extended,
    timeout,
  );
  if (!frame) {
    const hint = 'A node sends PDOs only while it is operational.';
    return timedOut(
      `Expected ${pdo.name} within ${timeout} s, but ${bus.describeTraffic()}. ${hint}`,
    );
  }
  if (frame.data.length !== pdo.size) {
    return checked(
      false,
      `${pdo.name} has ${plural(frame.data.length, 'byte')}, but maps ${pdo.size}.`,
    );
  }
  const outcomes = unpack(pdo, frame.data).flatMap((bytes, n) => {
    const object = pdo.objects[n];
    if (!object || (wanted === null ? !objects.includes(object) : n !== wanted)) return [];
    const entry = entryAt(dictionary, object);
    const subject = read ?? entry?.names[0] ?? formatAddress(object);
    const type = options.type ?? entry?.type ?? (`u${8 * bytes.length}` as 'u8');
    const isSigned = type.startsWith('i') && object.bits % 8 !== 0;
    const value = isSigned
      ? toBytes(BigInt.asIntN(object.bits, toInteger(bytes)), bytes.length)
      : bytes;
    return checkValue(recorder, subject, { bytes: value, hasSize: true }, type, options);
  });
  return { ...combine(outcomes), check: true };
}

/** The PDO's other objects are sent with the values that they have. */
async function sendPdo(
  node: Node,
  pdo: Pdo,
  write: string,
  options: Options,
): Promise<StepOutcome> {
  const object = findObject(node.dictionary, write);
  const place = placeIn(pdo, object);
  const values: Buffer[] = [];
  for (const [n, other] of pdo.objects.entries()) {
    if (n === place) values.push(valueFor(object, options));
    else values.push(other.index < FIRST_OBJECT ? Buffer.of() : (await node.sdo.read(other)).bytes);
  }
  const [size, bits = 0] = [values[place]?.length, pdo.objects[place]?.bits];
  if (size !== Math.ceil(bits / 8)) {
    return checked(
      false,
      `${pdo.name} maps ${bits} bits of ${write}, but its type has ${size} bytes.`,
    );
  }
  await node.bus.send({ id: pdo.id, extended: pdo.extended, data: pack(pdo, values) });
  if (options.sync) await node.bus.send(SYNC);
  return done(`Sent ${options.value} as ${write} in ${pdo.name}.`, '');
}

function placeIn({ name, objects }: Pdo, object: DictionaryEntry): number {
  const place = objects.findIndex((it) => isSameObject(it, object));
  if (place >= 0) return place;
  throw new BoardFailure(
    `${name} maps ${objects.map(formatAddress).join(', ')}, but not ${formatAddress(object)}.`,
  );
}
