import {
  cutShort,
  damaged,
  forSeeds,
  inChunks,
  randomText,
} from '../../../tests/support/random.ts';
import { LineBuffer, plain } from './data/line-buffer.ts';
import { samplesOf } from './phase/samples.ts';
import { turnsOf } from './phase/turns.ts';

test("a log's lines are the same however its bytes are cut, and whatever colours they have", () =>
  forSeeds(200, (random) => {
    const lines = [...random.times(5, () => randomText(random)), 'last'];
    const escape = () => random.pick(['', '\x1b[1;31m', '\x1b[2K', '\x1b]0;title\x07']);
    const dressed = lines.map((line) => escape() + line + escape() + random.pick(['', '\r']));
    const buffer = new LineBuffer();
    for (const chunk of inChunks(random, dressed.join('\n'))) buffer.add(chunk);
    expect(buffer.lines().map(plain)).toEqual(lines);
  }));

test("a waveform's samples come back, and damage leaves only numbers", () =>
  forSeeds(200, (random) => {
    const sample = (index) => ({ seconds: index * 1e-9, volts: random.fraction() * 10 - 5 });
    const samples = [sample(-2), sample(-1), ...random.times(10, sample)];
    const rows = samples.map(({ seconds, volts }) => `${seconds},${volts}`);
    const text = ['seconds,volts', ...rows, ''].join(random.pick(['\n', '\r\n']));
    expect(samplesOf(text)).toEqual(samples);
    const figures = (samplesOf(damaged(random, text)) ?? []).flatMap(Object.values);
    expect(figures.filter((figure) => !Number.isFinite(figure))).toEqual([]);
  }));

test('each call of a transcript gets its own result, and a half-written line is passed over', () =>
  forSeeds(200, (random) => {
    const calls = random.times(5, (id) => ({ id: `${id}`, name: randomText(random) }));
    const answered = calls.filter(() => random.chance(0.7)).reverse();
    const lines = [
      ...calls.map((call) => ({ kind: 'tool_call', ...call })),
      { kind: 'usage' },
      ...answered.map(({ id }) => ({ kind: 'tool_result', id, output: `of ${id}` })),
    ].map((entry) => JSON.stringify(entry));
    expect(turnsOf([...lines, cutShort(random, lines[0])])).toMatchObject(
      calls.map((call) => ({
        name: call.name,
        result: answered.includes(call) ? { output: `of ${call.id}` } : null,
      })),
    );
  }));
