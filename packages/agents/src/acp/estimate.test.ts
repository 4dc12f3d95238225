import { Estimate } from './estimate.ts';

test('a size that is stated before a request changes no earlier one', () => {
  const estimate = new Estimate(0);
  // The last is after compaction.
  const totals = [9000, 39_000, 69_000, 5000].map((size) => {
    estimate.takeContextSize(size);
    estimate.takeOutput('call');
    estimate.takeToolResult('done');
    return estimate.tokensAfter(0).input;
  });
  expect(totals).toEqual([9000, 48_000, 117_000, 122_000]);
  expect(estimate.tokensAfter(3)).toMatchObject({ input: 5000, output: 1 });
});

test('the first size that is stated takes the place of the guess', () => {
  const estimate = new Estimate(400);
  for (const _ of [1, 2]) {
    estimate.takeOutput('call');
    estimate.takeToolResult('done');
  }
  expect(estimate.tokensAfter(0).input).toBe(40_202);
  estimate.takeContextSize(1104);
  expect(estimate.tokensAfter(0).input).toBe(2202);
});
