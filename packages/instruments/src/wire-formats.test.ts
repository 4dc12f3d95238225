// A real port cuts its bytes where it likes. These hosts cut them where the seed says.
import { forSeeds, inChunks, randomBytes, randomText } from '../../../tests/support/random.ts';
import { CanBus } from './drivers/can/can-bus.ts';
import { SdoClient } from './drivers/can/canopen/sdo.ts';
import { formatFrame, parseFrame } from './drivers/can/adapter.ts';
import { slcan } from './drivers/can/slcan.ts';
import { ScpiInstrument } from './drivers/scpi/scpi-instrument.ts';
import { Recorder } from './recording/recorder.ts';
import { BoardFailure } from './host/errors.ts';
import { LineSplitter } from './host/line-splitter.ts';

const CAN = { driver: 'slcan', host: 'peer', bitrate: 500_000 } as any;

/** A host whose peer answers what is written. Between chunks, whoever waits gets to look. */
function hostOf(random, answer: (written: string) => string | Buffer): any {
  const dial = async (_host, _port, listener) => {
    const unsent = [];
    const deliver = () => {
      listener.data(unsent.shift());
      if (unsent.length > 0) setImmediate(deliver);
    };
    const write = (written) => {
      const chunks = inChunks(random, answer(String(written)));
      if (unsent.length === 0 && chunks.length > 0) setImmediate(deliver);
      unsent.push(...chunks);
    };
    return { write, whyLost: async () => null, close: async () => {} };
  };
  return { dial };
}

function randomFrame(random) {
  const extended = random.chance(0.5);
  return { id: random.below(2 ** (extended ? 29 : 11)), extended, data: randomBytes(random, 8) };
}

test('lines are the same however their bytes are cut', () =>
  forSeeds(200, (random) => {
    const written = random.times(6, () => randomText(random));
    const heard = [];
    const lines = new LineSplitter((line) => heard.push(line));
    const text = written.map((line) => line + random.pick(['\n', '\r\n'])).join('');
    for (const chunk of inChunks(random, text)) lines.push(chunk);
    expect(heard).toEqual(written);
  }));

test('CAN frames survive their notation, and SLCAN with its acknowledgements and noise', () =>
  forSeeds(100, async (random) => {
    const frames = random.times(6, () => randomFrame(random));
    expect(frames.map(formatFrame).map(parseFrame)).toEqual(frames);

    const noise = () => random.pick(['\r', 'z\r', '\x07', 't12\r', 't1238AB\r', 'tXYZ0\r']);
    const stamped = (line) => line.replace(/\r$/, random.pick(['\r', 'EA5F\r']));
    const host = hostOf(random, (line) => noise() + (/^t/i.test(line) ? stamped(line) : ''));
    const heard = [];
    const adapter = await slcan(CAN, { host, shell: null }, (frame) => heard.push(frame));
    for (const frame of frames) await adapter.send(frame);
    await adapter.stream.until(() => heard.length >= frames.length || undefined, 30);
    expect(heard).toEqual(frames);
  }));

async function nodeThatAnswers(random, answer: (request: Buffer) => Buffer) {
  const host = hostOf(random, (line) => {
    if (!line.startsWith('t6058')) return '';
    const reply = answer(Buffer.from(line.slice(5, -1), 'hex'));
    return `t585${reply.length}${reply.toString('hex')}\r`;
  });
  return new SdoClient(await CanBus.open(CAN, { host, shell: null }, new Recorder()), 5, 30);
}

test('a CANopen object of any length is read whole', () =>
  forSeeds(100, async (random) => {
    const value = randomBytes(random, random.pick([4, 30]));
    let sent = 0;
    const node = await nodeThatAnswers(random, ([command, ...object]) => {
      const frame = (...bytes) => Buffer.concat([Buffer.from(bytes)], 8);
      if (command === 0x40) {
        const isShort = value.length > 0 && value.length <= 4;
        const head = isShort ? 0x43 | ((4 - value.length) << 2) : 0x41;
        return frame(head, ...object.slice(0, 3), ...(isShort ? value : [value.length]));
      }
      const part = value.subarray(sent, (sent += 7));
      return frame((command & 0x10) | ((7 - part.length) << 1) | +(sent >= value.length), ...part);
    });
    const object = { index: random.below(0x10000), subIndex: random.below(256) };
    expect((await node.read(object)).bytes).toEqual(value);
  }));

test("random SDO replies are the board's failure", () =>
  forSeeds(100, async (random) => {
    const node = await nodeThatAnswers(random, () =>
      Buffer.concat([randomBytes(random, 8)], random.pick([8, 8, random.below(8)])),
    );
    await expect(node.read({ index: 0x6004, subIndex: 1 })).rejects.toThrow(BoardFailure);
  }));

test('SCPI lines and blocks come back whole, one after another', () =>
  forSeeds(100, async (random) => {
    const answers = random.times(5, () => {
      const ending = random.pick(['\n', '\r\n']);
      if (random.chance(0.4)) {
        const value = `+1.${random.below(99)}E-03`;
        return { value: Buffer.from(value), sent: value + ending };
      }
      const value = Buffer.from(random.times(40, () => random.pick([10, 13, 35, 49, 255])));
      const digits = 2 + random.below(8);
      const head = `#${digits}${String(value.length).padStart(digits, '0')}`;
      return { value, sent: Buffer.concat([Buffer.from(head), value, Buffer.from(ending)]) };
    });
    const host = hostOf(random, (query) => answers[parseInt(query)]?.sent ?? '');
    const scope = await ScpiInstrument.open(host, 'scope', CAN);
    for (const [index, { value }] of answers.entries()) {
      expect(await scope.query(`${index}?`, 30)).toEqual(value);
    }
  }));
