// CppUTest prints a dot for each test, or with -v `TEST(Group, name) - 0 ms`, and then
// `OK (3 tests, 3 ran, …)` or `Errors (1 failures, 3 tests, …)`. Unity's rules read the test's start.
import type { Rule } from './framework.ts';

export const cpputest: Rule[] = [
  {
    line: /\b(?:OK \(|Errors \((?:(\d+) failures|ran nothing), )\d+ tests, (\d+) ran, \d+ checks, (\d+) ignored/,
    event([failures = '0', ran, ignored]) {
      const failed = Number(failures);
      // One test can have several failures.
      const passed = Math.max(0, Number(ran) - failed);
      return { kind: 'summary', counts: { passed, failed, skipped: Number(ignored) } };
    },
  },
  {
    line: /.*\bFailure in TEST\((\w+), (\w+)\)/,
    event: (names) => ({ kind: 'result', status: 'failed', name: names.join('.') }),
  },
  {
    line: /\bTEST\((\w+), (\w+)\).* - \d+ ms$/,
    event: (names) => ({ kind: 'result', status: 'passed', name: names.join('.') }),
  },
  {
    line: /(?:^| )- \d+ ms$/,
    after: /\bTEST\(/,
    event: () => ({ kind: 'result', status: 'passed' }),
  },
];
