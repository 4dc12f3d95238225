// Unity prints `main.c:12:test_crc:PASS` for each test, and then `3 Tests 0 Failures 0 Ignored`. Its
// fixture prints `TEST(Group, name) PASS`, or only a dot.
import { REMARK, type Rule } from './framework.ts';

const STATUSES = { PASS: 'passed', FAIL: 'failed', IGNORE: 'skipped' } as const;
const FIXTURE = /\bTEST\((\w+), (\w+)\)/;

export const unity: Rule[] = [
  {
    line: /(?<!\d)(\d+) Tests (\d+) Failures (\d+) Ignored/,
    event(groups) {
      const [tests = 0, failed = 0, skipped = 0] = groups.map(Number);
      return { kind: 'summary', counts: { passed: tests - failed - skipped, failed, skipped } };
    },
  },
  { line: /^Unity test run \d+ of \d+$/, event: () => ({ kind: 'start' }) },
  {
    line: /(?<!\S)(?:TEST\((\w+), (\w+)\))?\S*:\d+:(.*?):(PASS|FAIL|IGNORE)\b.*/,
    event: ([group, test, name, status]) => ({
      kind: 'result',
      status: STATUSES[status as keyof typeof STATUSES],
      name: group ? `${group}.${test}` : name?.replace(FIXTURE, '$1.$2') || undefined,
    }),
  },
  {
    line: /\bIGNORE_TEST\((\w+), (\w+)\)/,
    event: (names) => ({ kind: 'result', status: 'skipped', name: names.join('.') }),
  },
  {
    line: /\bTEST\((\w+), (\w+)\).* PASS(?: \(\d+ ms\))?$/,
    event: (names) => ({ kind: 'result', status: 'passed', name: names.join('.') }),
  },
  { line: FIXTURE, event: (names) => ({ kind: 'test', name: names.join('.') }) },
  {
    line: /(?:^| )PASS(?: \(\d+ ms\))?$/,
    after: FIXTURE,
    event: () => ({ kind: 'result', status: 'passed' }),
  },
  // A test's message, and ESP-IDF's menu and announcement of a test.
  { line: /(?<!\S)\S*:\d+:.*?:INFO\b|^\(\d+\)\s+".*".*|^Running .*\.\.\.$/, event: REMARK },
];
