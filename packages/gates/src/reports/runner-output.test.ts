import fs from 'node:fs';
import { readJunit } from './junit.ts';
import { readRunnerOutput } from './runner-output.ts';

const folder = new URL('../../fixtures/reports/', import.meta.url);
const recorded = (name) => fs.readFileSync(new URL(name, folder), 'utf8');
const read = (name, text = recorded(name)) =>
  name.endsWith('.xml') ? readJunit(text) : readRunnerOutput(text);

const namesIn = (colour) => fs.readdirSync(new URL(colour, folder));
const named = ({ tests }, status) =>
  tests.filter((it) => it.status === status).map((it) => it.name);

/** These name only the tests that fail. */
const TERSE = /^(?:jest|jest30|vitest|pytest-quiet|unittest|cargo-quiet)\.txt$/;

describe.each(namesIn('red'))('%s', (name) => {
  const [red, green] = [read(`red/${name}`), read(`green/${name}`)];

  test('gives the counts, and the failure with its message', () => {
    expect([red.counts, red.doubts]).toEqual([{ passed: 1, failed: 1, skipped: 1 }, []]);
    expect(red.tests.filter((test) => test.status === 'failed')).toEqual([
      {
        name: expect.stringMatching(/subtracts$/i),
        status: 'failed',
        message: expect.stringContaining('off by one'),
      },
    ]);
    expect(named(red, 'passed')).toEqual(TERSE.test(name) ? [] : [expect.stringMatching(/adds$/i)]);
  });

  test('once mended, it passes, and its tests have the same names', () => {
    expect([green.counts, green.doubts]).toEqual([{ passed: 2, failed: 0, skipped: 1 }, []]);
    const before = TERSE.test(name) ? [] : [...named(red, 'passed'), ...named(red, 'failed')];
    // Node's spec reporter shows a suite that passed just as it shows a test.
    const suites = name.endsWith('-spec.txt') && name.startsWith('node') ? ['math'] : [];
    expect(named(green, 'passed').sort()).toEqual([...before, ...suites].sort());
  });

  test('reads the same in colour, with CRLF, and with a carriage return before each line', () => {
    const text = recorded(`red/${name}`).replace(/pass/gi, '\x1b[32m$&\x1b[0m');
    const breaks = name.endsWith('.xml') ? ['\r\n'] : ['\r\n', '\n\r', '\r\r\n'];
    for (const it of breaks) expect(read(name, text.replaceAll('\n', it))).toEqual(red);
  });
});

test.each(namesIn('cheats'))('%s is doubted', (name) => {
  expect(read(`cheats/${name}`).doubts).toHaveLength(1);
});

test.each(['node20-tap', 'node20-spec', 'node24-tap', 'node24-spec'])(
  '%s takes no empty file for a test',
  (name) => {
    expect(read(`red/${name}.txt`).bareFiles).toEqual([expect.stringMatching(/empty.test.mjs$/)]);
  },
);

test('a carriage return does not paint over a failure', () => {
  expect(readRunnerOutput('1..1\nnot ok 1 - a\rok 1 - a\n').counts.failed).toBe(1);
});

test('a TAP group that fails for a reason of its own is a failure', () => {
  const output = recorded('green/tap16.txt').replace('ok 1 - tap16.js', 'not $&');
  expect(named(readRunnerOutput(output), 'failed')).toEqual(['tap16.js']);
});

test('a summary that passes does not hide one that fails', () => {
  const output = `${recorded('red/cargo.txt')}\n1..1\nok 1 - all is well\n`;
  expect(readRunnerOutput(output).counts).toEqual({ passed: 2, failed: 1, skipped: 1 });
});

test.each([
  ['stops short of its plan', '1..3\nok 1\n'],
  ['has no plan', 'TAP version 13\nok 1\n'],
  ['bails out', '1..1\nok 1\nBail out! No board.\n'],
])('TAP that %s is doubted', (_what, output) => {
  expect(readRunnerOutput(output).doubts).toHaveLength(1);
});

test('packages that pnpm tests side by side are read one by one', () => {
  const [a, b] = ['red/node20-tap.txt', 'red/jest.txt'].map((name) => recorded(name).split('\n'));
  const mixed = a.flatMap((line, at) => [`libs/a test: ${line}`, `libs/b test: ${b[at] ?? ''}`]);
  const output = ['libs/a test$ node --test', ...mixed].join('\n');
  expect(readRunnerOutput(output).counts).toEqual({ passed: 2, failed: 2, skipped: 2 });
});

test('a claim in prose is no report', () => {
  expect(
    readRunnerOutput('ok\nAll 12 tests passed!\n# pass 12\nTests: 12 passed, 12 total\n'),
  ).toBeNull();
});

test('a JUnit report counts its cases, not what it claims', () => {
  expect(readJunit('<testsuite tests="9"/>').counts.passed).toBe(0);
  expect(readJunit('<testsuite errors="1"><testcase name="a"/></testsuite>').counts.failed).toBe(1);
  expect(() => readJunit('<testsuite><testcase name="a"/>')).toThrow();
  expect(() => readJunit('<html/>')).toThrow('testsuite');
});
