// The drivers against output written in the formats of their tools. board.test.ts runs the real gdb.
import {
  cutShort,
  damaged,
  forSeeds,
  inChunks,
  randomBytes,
  randomText,
} from '../../../../../tests/support/random.ts';
import { BenchFault, BrokenStep } from '../../host/errors.ts';
import { Shell } from '../../host/shell.ts';
import { imageOf } from './image.ts';
import { PROBE_BACKENDS } from './backends.ts';

const digits = (value, count = 8) => value.toString(16).padStart(count, '0');
const randomWord = (random) => random.below(2 ** random.pick([4, 16, 32]));
const randomWords = (random) => [randomWord(random), ...random.times(20, () => randomWord(random))];
const IMAGE = imageOf('a.hex', Buffer.from(':0100000055AA\n:00000001FF\n'), undefined);

/** Every program prints this, in any pieces, and exits with 0. */
function printing(random, output) {
  function start({ onOutput }) {
    for (const chunk of inChunks(random, output)) onOutput(chunk, 'stdout');
    return { exit: Promise.resolve({ kind: 'exited', code: 0 }) };
  }
  return new Shell({ start } as any, { cwd: '/', env: {} });
}

const probe = (driver, random, output) =>
  PROBE_BACKENDS[driver]({ args: [] } as any, printing(random, output));

/** Null if the driver refuses in a way that it is meant to. */
const unlessRefused = (reading) =>
  reading.catch((error) => {
    if (error instanceof BenchFault || error instanceof BrokenStep) return null;
    throw error;
  });

function amongChatter(random, lines) {
  const chatter = () => random.times(1, () => `Info : ${randomText(random).replace(/\s/g, '_')}`);
  const end = random.pick(['\n', '\r\n']);
  return lines.flatMap((line) => [...chatter(), line]).join(end) + end;
}

const REGISTER = {
  gdb: (value) => `helix-value ${digits(value)}`,
  openocd: (value) => `pc (/32): 0x${digits(value)}`,
  pyocd: (value) => `pc = 0x${digits(value)}`,
};

const MEMORY = {
  gdb: (_address, words) => words.map(REGISTER.gdb),
  openocd: (address, words) =>
    Array.from({ length: Math.ceil(words.length / 8) }, (_, row) => {
      const cells = words.slice(row * 8, row * 8 + 8).map((word) => `${digits(word)} `);
      return `0x${digits(address + row * 32)}: ${cells.join('')}`;
    }),
};

test("a tool's words are the same however their bytes are cut", () =>
  forSeeds(50, async (random) => {
    const output = randomText(random, 40);
    expect((await printing(random, output).run([])).text).toBe(output);
  }));

describe.each(Object.entries(REGISTER))('a register through %s', (driver, lineFor) => {
  const read = (random, output) => unlessRefused(probe(driver, random, output).readRegister('pc'));

  test('is read among other lines, and never as a part of itself', () =>
    forSeeds(100, async (random) => {
      const value = randomWord(random);
      const output = amongChatter(random, [lineFor(value)]);
      expect(await read(random, output)).toBe(value);
      expect([value, null]).toContain(await read(random, cutShort(random, output)));
    }));

  test('is a word or a refusal, whatever the damage', () =>
    forSeeds(200, async (random) => {
      const value = await read(random, damaged(random, `${lineFor(randomWord(random))}\n`));
      expect([null, value >>> 0]).toContain(value);
    }));
});

test('a register of 64 bits gives its low word exactly', () =>
  forSeeds(50, async (random) => {
    const [high, low] = [random.below(2 ** 32), random.below(2 ** 32)];
    const output = `d0 (/64): 0x${digits(high)}${digits(low)}\n`;
    expect(await probe('openocd', random, output).readRegister('d0')).toBe(low);
  }));

describe.each(Object.entries(MEMORY))('memory through %s', (driver, linesFor) => {
  /** The step refuses any other number of words than it asked for. */
  async function read(random, output, address, { length }) {
    const words = await unlessRefused(probe(driver, random, output).readWords(address, length));
    return words?.length === length ? words : null;
  }

  test('is read among other lines, and never as a part of itself', () =>
    forSeeds(150, async (random) => {
      const [address, words] = [4 * random.below(2 ** 29), randomWords(random)];
      const output = amongChatter(random, linesFor(address, words));
      expect(await read(random, output, address, words)).toEqual(words);
      const cut = output.slice(0, -1 - random.below(12));
      expect([words, null]).toContainEqual(await read(random, cut, address, words));
    }));

  test('is words or a refusal, whatever the damage', () =>
    forSeeds(300, async (random) => {
      const words = randomWords(random).slice(0, 3);
      const output = damaged(random, `${linesFor(0, words).join('\n')}\n`);
      const found = (await read(random, output, 0, words)) ?? [];
      expect(found).toEqual(found.map((word) => word >>> 0));
    }));
});

test("pyOCD's memory is read from a file, which must have the size that was asked for", () =>
  forSeeds(50, async (random) => {
    const words = randomWords(random);
    const bytes = Buffer.from(new Uint32Array(words).buffer);
    const read = (file) => probe('pyocd', random, file).readWords(0, words.length);
    expect(await read(bytes)).toEqual(words);
    await expect(read(bytes.subarray(random.below(4) + 1))).rejects.toThrow(BenchFault);
  }));

test('gdb has verified an image only if each section that it loaded has matched', () =>
  forSeeds(150, async (random) => {
    const names = ['.text', ...random.times(3, (index) => `.data${index}`)];
    const loads = names.map((name) => `Loading section ${name}, size 0x10 lma 0x0`);
    const verdicts = names.map((name) => `Section ${name}, range 0x0 -- 0x10: matched.`);
    const flash = (lines) =>
      unlessRefused(probe('gdb', random, amongChatter(random, lines)).program(IMAGE, 1000));
    expect(await flash([...loads, ...verdicts])).toEqual({ verified: true });

    const at = random.below(names.length);
    const spoilt = [
      verdicts[at].replace('matched.', 'MIS-MATCHED!'),
      cutShort(random, verdicts[at]),
    ];
    expect(await flash([...loads, ...verdicts.with(at, random.pick([...spoilt, '']))])).toBeNull();
  }));

test.each(['gdb', 'openocd', 'pyocd'])('random bytes from %s verify and read nothing', (driver) =>
  forSeeds(50, async (random) => {
    const noisy = probe(
      driver,
      random,
      Buffer.concat([randomBytes(random, 300), Buffer.from('??')]),
    );
    expect(await unlessRefused(noisy.program(IMAGE, 1000))).toBeNull();
    expect(await unlessRefused(noisy.readRegister('pc'))).toBeNull();
  }),
);
