// Zephyr's ztest prints `START - name` and ` PASS - name in 0.001 seconds` for each test of each
// suite, then the counts of each suite, and `PROJECT EXECUTION SUCCESSFUL`. It can repeat each suite
// and each test, and then counts a test once.
import { REMARK, type Rule, type TestEvent } from './framework.ts';

/** A flaky test has failed at least once. */
const STATUSES = { PASS: 'passed', SKIP: 'skipped', FAIL: 'failed', FLAKY: 'failed' } as const;

function result([status, name]: string[]): TestEvent {
  return { kind: 'result', status: STATUSES[status as keyof typeof STATUSES], name };
}

export const ztest: Rule[] = [
  {
    line: /\bRunning (?:TESTSUITE|test suite) (\S+)/,
    event: ([suite]) => ({ kind: 'start', suite }),
  },
  { line: /\bSTART - (\S+)/, inRun: true, event: ([name = '']) => ({ kind: 'test', name }) },
  {
    line: /\bSUITE \w+ - .*pass = (\d+), fail = (\d+), skip = \d+/,
    event: ([passed, failed]) => ({
      kind: 'subtotal',
      counts: { passed: Number(passed), failed: Number(failed) },
    }),
  },
  { line: /- FAIL - \[.*/, event: () => ({ kind: 'failure' }) },
  { line: /- (?:PASS|SKIP|FLAKY) - \[.*/, event: REMARK },
  { line: /\bTESTSUITE (\S+) succeeded/, event: ([suite = '']) => ({ kind: 'suite-end', suite }) },
  { line: /\b(PASS|SKIP|FAIL|FLAKY) - (\S+) in \d+\.\d+ seconds/, event: result },
  { line: /^(FAIL) - (\S+)$/, event: result },
  { line: /^(PASS|SKIP) - (\S+)$/, after: /START - /, event: result },
  { line: /\bTESTSUITE \S+ failed/, event: () => ({ kind: 'failure' }) },
  {
    line: /\bPROJECT EXECUTION (SUCCESSFUL|FAILED)/,
    event: ([verdict]) => ({ kind: 'summary', counts: verdict === 'FAILED' ? { failed: 1 } : {} }),
  },
];
