import { parse, stringify } from 'yaml';
import { randomFrom, seeds } from '../../../../tests/support/random.ts';
import { DEFAULT_LIMITS, formatProblem, parseDocument } from '../index.ts';

const read = (text, limits = {}) => parseDocument(text, 'a.yaml', { ...DEFAULT_LIMITS, ...limits });
const errorsOf = (text, limits) => read(text, limits).problems.map(formatProblem).join('\n');

const WORDS = [
  'a',
  'größe',
  '01',
  'no',
  'null',
  '',
  ' x',
  'a: b',
  '# c',
  '*d',
  '!e',
  'f\ng\n',
  '€',
];

function randomValue(random, shared, depth = 0) {
  const kind = random.below(depth > 3 ? 2 : 5);
  if (kind === 0) return random.pick(WORDS);
  if (kind === 1) return random.pick([0, -3, 1.5, true, false, null]);
  if (kind === 2 && shared.length > 0) return random.pick(shared);
  const items = random.times(4, () => randomValue(random, shared, depth + 1));
  const value =
    kind === 3 ? items : Object.fromEntries(items.map((item) => [random.pick(WORDS), item]));
  shared.push(value);
  return value;
}

const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r')}`, 'utf16le').swap16(),
];

test('any value comes back from YAML or JSON, however the file is saved', () => {
  for (const seed of seeds(200)) {
    const value = { root: randomValue(randomFrom(seed), []) };
    for (const text of [stringify(value), JSON.stringify(value, null, '\t')]) {
      for (const encode of ENCODINGS) {
        expect([seed, read(encode(text)).value]).toEqual([seed, value]);
      }
    }
  }
});

test('a damaged file gives a problem with a position, or what the YAML library reads', () => {
  for (const seed of seeds(1000)) {
    const random = randomFrom(seed);
    const text = stringify({ root: randomValue(random, []), last: [1, { b: 2 }] });
    const at = random.below(text.length);
    const damaged = text.slice(0, at) + random.pick([...'[]{}:"\'*&\t\n-#,|']) + text.slice(at + 1);
    const { value, problems } = read(damaged);
    if (problems.length > 0) expect([value, problems[0].line > 0]).toEqual([undefined, true]);
    else if (!/(^|[\s{])(null)?:/.test(damaged))
      expect([seed, value]).toEqual([seed, parse(damaged, { logLevel: 'error' })]);
  }
});

test('own keys win over merged ones, and each is located where it is written', () => {
  const document = read('a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc:\n  x: 3\n  <<: [*a, *b]\n');
  expect(document.value.c).toEqual({ x: 3, y: 1, z: 2 });
  expect(document.locate(['c', 'x'])).toEqual({ line: 4, column: 6 });
  expect(document.locate(['c', 'z'], 'key')).toEqual({ line: 2, column: 14 });
});

test('__proto__ is a key like any other', () => {
  const { value } = read('__proto__: {polluted: 1}');
  expect([Object.keys(value), value.polluted]).toEqual([['__proto__'], undefined]);
});

test('an empty file is null, and markers around one document are fine', () => {
  expect(['', '# note\n', '---\na: 1\n---\n'].map((text) => read(text).value)).toEqual([
    null,
    null,
    { a: 1 },
  ]);
});

test.each([
  ['a: 1\nb: 2\na: 3\n', /^a.yaml:3:1 the key "a" is given twice/],
  ['a: 1\n---\nb: 2\n', /^a.yaml:2:1 a second document/],
  ['a:\n\tb: 1\n', /^a.yaml:2:1 .*Indent with spaces/],
  ['run: echo a: b\n', /^a.yaml:1:6 .*in quotes/],
  ['run: ! grep x\n', /^a.yaml:1:\d+ .*starts with ! in quotes/],
  ['output: [*.md]\n', /^a.yaml:1:10 .*starts with \*, put it in quotes/],
  ['```yaml\na: 1\n```\n', /Markdown fence .* in line 1/],
  ['a: 1\nb:\u00A02\nc: 3\n', /no-break space in line 2/],
  ['a: &a [*a]\n', /inside its own anchor/],
])('%j is refused with a remedy', (text, message) => {
  expect(errorsOf(text)).toMatch(message);
});

test('each limit is named', () => {
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
  const levels = seeds(12).map((n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`).join()}]`);
  expect(errorsOf(nested(64))).toBe('');
  expect(errorsOf(nested(65))).toMatch(/limit of 64 levels/);
  expect(errorsOf(nested(1_000_000))).toMatch(/limits.document_depth/);
  expect(errorsOf('- '.repeat(100_000))).toMatch(/limits.document_depth/);
  expect(errorsOf(['a0: &a0 x', ...levels].join('\n'))).toMatch(/limit of 10000 times/);
  expect(errorsOf('a: 123456', { documentBytes: 8 })).toMatch(/limits.document_bytes/);
  expect(errorsOf(`a: &a ${'x'.repeat(40)}\nb: [*a, *a, *a]`, { documentBytes: 100 })).toMatch(
    /aliases expand to more/,
  );
});

test.each([
  ['Windows-1252', Buffer.from('a: 1\r\nb: größe\r\n', 'latin1'), /^a.yaml:2:6 .*not valid UTF-8/],
  ['UTF-16 with no mark', Buffer.from('a: 1\n', 'utf16le'), /^a.yaml:1:2 .*NUL character/],
])('a file in %s is refused, with its line and how to save it', (_encoding, bytes, message) => {
  expect(errorsOf(bytes)).toMatch(message);
  expect(errorsOf(bytes)).toMatch(/Save the file as UTF-8\.$/);
});

describe('with a limit of 1 MiB', () => {
  const limits = { documentBytes: 1024 * 1024 };
  const items = Array(100_000).fill('a');

  test('YAML that would take too much memory is refused, and the same as JSON is read', () => {
    expect(errorsOf(stringify({ items }), limits)).toMatch(
      /^a.yaml:1:1 .*more YAML.*Write it as JSON.*limits.document_bytes/,
    );
    const document = read(JSON.stringify({ items, last: 1 }, null, 1), limits);
    expect(document.locate(['last'])).toEqual({ line: 100_004, column: 10 });
  });

  test('a mistake in large JSON is reported in its line', () => {
    const text = JSON.stringify({ items, last: 1 }, null, 1).replace('"last":', '"last"');
    expect(errorsOf(text, limits)).toMatch(/^a.yaml:100004:9 this is not valid JSON/);
  });

  test('JSON is refused for too many values', () => {
    expect(errorsOf(JSON.stringify(Array(250_001).fill(1)), limits)).toMatch(
      /^a.yaml:1:1 .*more keys and items.*limits.document_bytes/,
    );
  });

  test('marks within a text are not held against a file', () => {
    expect(errorsOf(`data: '${','.repeat(1_000_000)}'`, limits)).toBe('');
  });
});
