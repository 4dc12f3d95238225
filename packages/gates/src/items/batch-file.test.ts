import { DEFAULT_LIMITS } from '@helix/project';
import { randomFrom, seeds } from '../../../../tests/support/random.ts';
import { useTrials } from '../testing/trial.ts';
import { parseBatch, withField } from './batch-file.ts';

const parse = (path, text) => parseBatch(path, text, DEFAULT_LIMITS);
import { scoreIn } from './scoring.ts';

const PIECES = ['{text}', '{', '}}', '"', '\\', '\n', '$&', '😀', 'ß', '\u2028', ' ', '],', 'a'];
const textFrom = (random) => random.times(6, () => random.pick(PIECES)).join('');

const LAYOUTS = [
  ['a.json', (items) => JSON.stringify(items)],
  ['a.json', (items) => JSON.stringify({ tags: ['a'], regions: items }, null, 2)],
  ['a.json', (items) => JSON.stringify({ pages: [{}], items }, null, '\t')],
  ['a.jsonl', (items) => items.map((item) => ` ${JSON.stringify(item)}\n\n`).join('')],
];

test('any series of repairs changes those fields and nothing else', async () => {
  for (const seed of seeds(150)) {
    const random = randomFrom(seed);
    const item = (id) =>
      random.pick([{}, { id, nested: { text: 'x' } }, { a: textFrom(random), text: null, id }]);
    const items = [item(0), ...random.times(5, item)];
    const [path, write] = random.pick(LAYOUTS);
    let batch = await parse(path, write(items));
    for (const index of random.times(4, () => random.below(items.length))) {
      const text = textFrom(random);
      items[index] = { ...items[index], text };
      batch = withField(batch, batch.items[index], 'text', text);
    }
    expect(batch.items.map(({ fields }) => fields)).toEqual(items);
    expect(await parse(path, batch.text)).toEqual(batch);
  }
});

test('a repair keeps the spelling of numbers and the layout', async () => {
  const text = '[\n {"id": 12345678901234567891, "w": 1.0, "text": ""},\n {"2": 1e3, "1": 0}\n]\n';
  const batch = await parse('a.json', text);
  expect(withField(batch, batch.items[0], 'text', 'new').text).toBe(text.replace('""', '"new"'));
});

test.each([
  ['a.json', '[\n{"a": 1},\n{"a": }]', 'a.json:3 is not valid JSON'],
  ['a.json', '[\n{"a": 1},\n"b"]', 'a.json:3 has an item that is not an object'],
  ['a.json', '{"a": [{}], "b": [{}]}', 'under "items"'],
  ['a.json', '[]', 'has no items'],
  ['a.jsonl', '{"a": 1}\n\n{"a": ', 'a.jsonl:3 is not one JSON object'],
])('%s with %j is refused', async (path, text, message) => {
  expect((await parse(path, text)).message).toContain(message);
});

test.each([
  ['loading\n0.25\r\n', 0.25],
  ['{\n "score": -2\n}', -2],
  ['', null],
  ['0,5', null],
  ['NaN', null],
  ['0.9 of 1', null],
])('the score in %j is %s', (output, score) => {
  expect(scoreIn(output)).toBe(score);
});

describe('the gate', () => {
  const { ending, result } = useTrials();
  const gate = (more) => ({ type: 'scored_items', file: 'a.json', field: 'text', ...more });
  const output = {
    'a.json': [
      { id: 1, text: 'x', q: 0.9 },
      { id: 2, text: 'x' },
      { id: 3, text: ' ', q: 1 },
      { id: 4, text: '', kind: 'sfx' },
    ],
  };

  test('counts an empty or unrated item as weak, and a skipped one not at all', async () => {
    const options = { score_field: 'q', skip_when: { kind: ['sfx', 'logo'] } };
    expect(await result(gate({ ...options, min_pass: 0.34 }), { output })).toMatchObject({
      passed: false,
      blame: 'final',
      details: { weak_items: [2, 3], skipped: 1 },
    });
    expect((await result(gate({ ...options, min_pass: 0.33 }), { output })).passed).toBe(true);
  });

  test('names an item by an id that is too long for a number', async () => {
    const long = { 'a.json': '[{"id": 12345678901234567891, "text": ""}]' };
    const { details } = await result(gate(), { output: long });
    expect(details.weak_items).toEqual(['12345678901234567891']);
  });

  test.each(['echo 1; exit 1', 'echo 1 >&2'])('takes no score from `%s`', async (score) => {
    expect(await ending({ gates: [gate({ score })], output })).toMatchObject({
      kind: 'misconfigured',
      reason: expect.stringContaining("item 1 can't be scored"),
    });
  });
});

test('a batch of more items than memory is kept for is refused by the name of the limit', async () => {
  const limits = { ...DEFAULT_LIMITS, documentBytes: 100_000 };
  const batchOf = (count) => parseBatch('a.jsonl', '{}\n'.repeat(count), limits);
  expect((await batchOf(10_000)).items).toHaveLength(10_000);
  expect((await batchOf(10_001)).message).toMatch(/more items .*limits.document_bytes/);
});

test('a bad line of JSON Lines is named with its cause', async () => {
  const { message } = (await parseBatch(
    'a.jsonl',
    '{"id": 1}\n{"id": 2,}\n',
    DEFAULT_LIMITS,
  )) as any;
  expect(message).toBe('a.jsonl:2 is not one JSON object: A comma is not allowed before }.');
});
