import { forSeeds } from '../../../../../tests/support/random.ts';
import { BrokenStep } from '../../host/errors.ts';
import { captureWaveform } from './waveform.ts';

function capture(maker, preamble, codes) {
  const answers = { '*IDN?': maker, ':WAV:PRE?': preamble.join(','), ':WAV:DATA?': codes };
  const scope: any = { command() {}, query: async (query) => Buffer.from(answers[query]) };
  return captureWaveform(scope, 1, 1);
}

/** Steps are powers of two, so that every figure is exact. */
function randomTrace(random) {
  const maker = random.pick(['KEYSIGHT', 'RIGOL']);
  const [tick, step] = [2 ** -random.below(20), 2 ** -random.below(8)];
  const [start, middle] = [-random.below(100) * tick, (random.below(100) - 50) * step];
  const levels = random.times(20, () => random.below(256) - 128);
  const origin = maker === 'RIGOL' ? -middle / step : middle;
  const scale = [tick, start, 0, step, origin, 128].map((figure) => figure.toExponential());
  return {
    maker,
    preamble: [0, 0, levels.length, 1, ...scale],
    codes: levels.map((level) => level + 128),
    samples: levels.map((level, n) => ({
      seconds: start + n * tick,
      volts: middle + level * step,
    })),
  };
}

test("a trace comes back in seconds and volts, by either maker's preamble", () =>
  forSeeds(100, async (random) => {
    const { maker, preamble, codes, samples } = randomTrace(random);
    expect(await capture(maker, preamble, codes)).toEqual(samples);
  }));

test('a preamble that lacks a figure is refused, and not read as zero', () =>
  forSeeds(100, async (random) => {
    const { maker, preamble, codes } = randomTrace(random);
    const at = 4 + random.below(6);
    const gap = random.pick(['', ' ', '?', '1e999']);
    const broken = random.pick([preamble.slice(0, at), preamble.with(at, gap)]);
    await expect(capture(maker, broken, codes)).rejects.toThrow(BrokenStep);
  }));
