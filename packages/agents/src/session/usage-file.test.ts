import fs from 'node:fs';
import { tempFolder } from '../../../../tests/support/folders.ts';
import { forSeeds, randomText } from '../../../../tests/support/random.ts';
import { UsageFile } from './usage-file.ts';

const folder = tempFolder();
const GOOD = '{"input_tokens": 1, "output_tokens": 2}';

test('each reply is read once, however its line is cut and ended', () =>
  forSeeds(50, (random) => {
    const file = new UsageFile(`${folder}/usage`);
    const replies = random.times(8, () => ({
      model: randomText(random, 20),
      input: random.below(10_000),
      output: random.below(500),
    }));
    const lines = replies.map(({ model, input, output }) =>
      JSON.stringify({ model, input_tokens: input, output_tokens: output, total_tokens: 0 }),
    );
    const start = random.pick(['', '\uFEFF']);
    const bytes = Buffer.from(start + lines.join(random.pick(['\n', '\r\n', '\n\n'])));
    for (let at = 0; at < bytes.length;) {
      fs.appendFileSync(file.path, bytes.subarray(at, (at += 1 + random.below(90))));
      file.readOnce(false);
    }
    file.readOnce(true);
    expect(file).toMatchObject({ problem: null, tokens: replies });
  }));

test.each([
  [GOOD.replace('}', ',}'), expect.stringMatching(/^Line 2 is no JSON\. .*comma/)],
  ['[1, 2]', 'Line 2 is no JSON object.'],
  ['{"input_tokens": 1}', '"output_tokens" in line 2 is missing.'],
  ['{"input_tokens": "1", "output_tokens": 2}', '"input_tokens" in line 2 must be a number.'],
  [GOOD.replace('}', ', "usd": -1}'), '"usd" in line 2 is negative or too large.'],
])('the line %s is named, and the others count', (line, problem) => {
  const file = new UsageFile(`${folder}/usage`);
  fs.appendFileSync(file.path, `${GOOD}\n${line}\n${GOOD}\n`);
  file.readOnce(false);
  expect(file.problem).toEqual(problem);
  expect(file.tokens).toHaveLength(2);
});

test.each([
  ['written over', (path) => fs.writeFileSync(path, `${GOOD.replace('1', '7')}\n`)],
  ['emptied', (path) => fs.truncateSync(path)],
  ['removed', (path) => fs.rmSync(path)],
])('a file that is %s is a problem', (_how, spoil) => {
  const file = new UsageFile(`${folder}/usage`);
  fs.appendFileSync(file.path, `${GOOD}\n`);
  file.readOnce(false);
  spoil(file.path);
  file.readOnce(false);
  expect(file.problem).toBe('The file was removed or written over.');
});

test("Anthropic's usage may be written as it is", () => {
  const file = new UsageFile(`${folder}/usage`);
  const cache = '"cache_read_input_tokens": 900, "cache_creation_input_tokens": 50';
  fs.appendFileSync(file.path, GOOD.replace('}', `, ${cache}, "model": "claude-opus-4-5"}`));
  file.readOnce(true);
  expect(file.tokens).toMatchObject([{ input: 951, cachedInput: 900, family: 'claude-opus' }]);
});

test('a huge file is refused', () => {
  const file = new UsageFile(`${folder}/usage`);
  fs.truncateSync(file.path, 2 ** 30);
  file.readOnce(true);
  expect(file.problem).toBe('The file is over 16 MB.');
});
