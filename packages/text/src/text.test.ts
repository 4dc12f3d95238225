import { execFileSync } from 'node:child_process';
import { randomFrom, randomText } from '../../../tests/support/random.ts';
import * as text from './index.ts';

const utf16 = Buffer.from('\uFEFFGrüße\r\n😀', 'utf16le');

test.each([
  ['UTF-8', Buffer.from('Grüße\n😀')],
  ['UTF-8 with a mark and CRLF', Buffer.from('\uFEFFGrüße\r\n😀')],
  ['UTF-16LE', utf16],
  ['UTF-16BE', Buffer.from(utf16).swap16()],
])('%s is read', (_name, bytes) => {
  expect(text.decodeText(bytes, { fatal: true })).toBe('Grüße\n😀');
});

test('no other encoding is guessed', () => {
  const latin1 = Buffer.from('Grüße', 'latin1');
  expect(text.decodeText(latin1)).toBe('Gr\uFFFD\uFFFDe');
  expect(() => text.decodeText(latin1, { fatal: true })).toThrow();
});

test.each([text.shellQuote, text.shellWord])('the shell gives back each word of %p', (quote) => {
  const random = randomFrom(1);
  const line = () => randomText(random, 5);
  const words = [
    '',
    'a=b',
    '~',
    ...Array.from({ length: 300 }, () => random.times(2, line).join('\n')),
  ];
  const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${words.map(quote).join(' ')}`]);
  expect(printed.toString().split('\0').slice(0, -1)).toEqual(words);
});

test("users' text can't close its fence", () => {
  expect(text.fenced('a\n```\nb\n', 'text')).toBe('``````text\na\n```\nb\n``````');
  expect(text.inlineCode('a`b\nc')).toBe('`` a`b c ``');
  expect(text.escapeMarkdown('[a](b)\n@c | d')).toBe('\\[a\\](b) \\@c \\| d');
});

test('durations are rounded before their unit is chosen', () => {
  const shown = [-5, 40, 999.6, 9949, 9950, 59_500, 3_599_500].map(text.formatDuration);
  expect(shown).toEqual(['0ms', '40ms', '1.0s', '9.9s', '10s', '1m00s', '1h00m']);
});

test('a cost says what is not known', () => {
  const cost = (usd, tokens, at_least = false) => text.formatCost({ usd, tokens, at_least });
  expect([cost(0, 0), cost(0.004, 1200), cost(null, 1), cost(2, 5, true)]).toEqual([
    '',
    '$0.0040, 1,200 tokens',
    '1 token, price unknown',
    'at least $2.00, 5 tokens',
  ]);
  expect(text.formatCost({ usd: 2, tokens: 5, at_least: true, estimated: true })).toBe(
    'about $2.00, 5 tokens',
  );
});

test('long texts and lists are cut', () => {
  expect([text.truncate('ab😀c', 3), text.truncate('abc', 3)]).toEqual(['ab…', 'abc']);
  expect(text.listSome(['a', 'b', 'c'], 2)).toBe('a, b and 1 more');
  expect([0, 1536].map(text.formatBytes)).toEqual(['0 bytes', '1.5 KiB']);
});
