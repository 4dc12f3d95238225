// The master's side of the layer setting services (CiA 305), which give a node its id and bit rate.
import type { StepOptions } from '@helix/project';
import { combine, done, hex, measure, type StepOutcome } from '../../../bench/outcomes.ts';
import { BoardFailure, BrokenStep, NoAnswer } from '../../../host/errors.ts';
import type { Recorder } from '../../../recording/recorder.ts';
import type { CanBus } from '../can-bus.ts';
import { checkValue, encode } from './values.ts';

const [REQUEST_ID, REPLY_ID] = [0x7e5, 0x7e4];
const COMMANDS = {
  switchAll: 0x04,
  setNodeId: 0x11,
  setBitrate: 0x13,
  store: 0x17,
  /** This and the next three name the parts of an identity. */
  select: 0x40,
  selected: 0x44,
  /** Likewise. */
  askIdentity: 0x5a,
  askNodeId: 0x5e,
};
const IDENTITY = ['vendor', 'product', 'revision', 'serial number'];
/** In kbit/s, by their place in the standard table. Its sixth place is reserved. */
const BITRATES = [1000, 800, 500, 250, 125, NaN, 50, 20, 10];

/** Puts the node with that `identity`, or else every node, into configuration for one service. */
export function useLss(
  bus: CanBus,
  recorder: Recorder,
  options: StepOptions['canopen'],
): Promise<StepOutcome> {
  const { lss, identity, timeout } = options;
  const value = Number(options.value);
  const send = (...bytes: number[]): Promise<void> =>
    bus.send({ id: REQUEST_ID, extended: false, data: Buffer.concat([Buffer.from(bytes)], 8) });

  async function replyTo(command: number): Promise<Buffer> {
    const reply = await bus.receive(
      ({ id, extended, data }) =>
        !extended && id === REPLY_ID && data.length === 8 && data[0] === command,
      timeout,
    );
    if (reply) return reply.data.subarray(1);
    throw new NoAnswer(`No node answered the LSS request within ${timeout} s.`);
  }

  async function ask(command: number, ...bytes: number[]): Promise<Buffer> {
    await send(command, ...bytes);
    return replyTo(command);
  }

  async function configure(
    what: string,
    command: number,
    ...bytes: number[]
  ): Promise<StepOutcome> {
    const [error] = await ask(command, ...bytes);
    if (error === 0) return done(`The node has agreed to ${what}.`, '');
    throw new BoardFailure(`The node refused to ${what}, with the LSS error ${error}.`);
  }

  async function serve(): Promise<StepOutcome> {
    if (lss === 'store') return configure('store its settings', COMMANDS.store);
    if (lss === 'set-node-id') return configure(`take the id ${value}`, COMMANDS.setNodeId, value);
    if (lss === 'set-bitrate') {
      return configure(
        `take ${value} bit/s`,
        COMMANDS.setBitrate,
        0,
        BITRATES.indexOf(value / 1000),
      );
    }
    if (lss === 'node-id') {
      const bytes = (await ask(COMMANDS.askNodeId)).subarray(0, 1);
      return checkValue(recorder, 'The node id', { bytes, hasSize: true }, 'u8', options);
    }
    const expected = options.expect?.split(':').map(Number);
    const parts = [];
    for (const [n, name] of IDENTITY.entries()) {
      const part = (await ask(COMMANDS.askIdentity + n)).readUInt32LE();
      parts.push(measure(recorder, name, part, { expect: expected && (expected[n] ?? NaN) }, hex));
    }
    return { ...combine(parts), output: parts.map(({ output }) => output).join(':') };
  }

  if (lss === 'set-bitrate' && !BITRATES.includes(value / 1000 || 0)) {
    throw new BrokenStep(`LSS has no bit rate ${options.value}. Give one such as 250000.`);
  }
  if (
    lss === 'set-node-id' &&
    !(Number.isInteger(value) && ((value >= 1 && value <= 127) || value === 255))
  ) {
    throw new BrokenStep('A node id is 1 to 127, or 255 for none.');
  }
  return bus.lock(async () => {
    if (identity === undefined) await send(COMMANDS.switchAll, 1);
    else {
      for (const [n, part] of identity.split(':').entries()) {
        await send(COMMANDS.select + n, ...encode('u32', part));
      }
      await replyTo(COMMANDS.selected);
    }
    return serve().finally(() => send(COMMANDS.switchAll, 0));
  });
}
