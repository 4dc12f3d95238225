import { samplesOf, thinned, withUnit } from './samples.ts';

test('a waveform is read, and other CSV is not taken for one', () => {
  expect(samplesOf('seconds,volts\r\n-1e-3,0\r\n0,3.3\r\n')).toEqual([
    { seconds: -0.001, volts: 0 },
    { seconds: 0, volts: 3.3 },
  ]);
  expect(samplesOf('year,sales\n1,2\n3,4\n')).toBeNull();
});

test('a glitch of one sample in a million survives thinning', () => {
  const samples = Array.from({ length: 1e6 }, (_, n) => ({ seconds: n, volts: +(n === 123_457) }));
  const kept = thinned(samples, 1000);
  expect(kept).toHaveLength(2000);
  expect(kept).toContainEqual({ seconds: 123_457, volts: 1 });
});

test('a value takes the prefix that suits it', () => {
  const values = [0, 3.3, -0.0025, 0.00099999, 2e-7];
  expect(values.map((it) => withUnit(it, 's'))).toEqual([
    '0 s',
    '3.3 s',
    '-2.5 ms',
    '1 ms',
    '200 ns',
  ]);
});
