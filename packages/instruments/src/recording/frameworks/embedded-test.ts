// embedded-test's runner, probe-rs, prints what `cargo test` does: `running 2 tests`, then
// `test name ... ok` for each, and `test result: ok. 2 passed; 0 failed; 0 ignored`.
import { REMARK, type Rule } from './framework.ts';

const STATUSES = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' } as const;
const statusOf = (word?: string): 'passed' | 'failed' | 'skipped' =>
  STATUSES[word as keyof typeof STATUSES];

export const embeddedTest: Rule[] = [
  {
    line: /^running (\d+) tests?$/,
    event: ([planned]) => ({ kind: 'start', planned: Number(planned) }),
  },
  {
    line: /\btest result: (ok|FAILED)\. (\d+) passed; (\d+) failed; (\d+) ignored/,
    event([verdict, ...numbers]) {
      const [passed = 0, failed = 0, skipped = 0] = numbers.map(Number);
      const counts = { passed, skipped, failed: Math.max(failed, verdict === 'ok' ? 0 : 1) };
      return { kind: 'summary', counts };
    },
  },
  {
    line: /^test (\S+)(?: - should panic)? +\.\.\. (FAILED)\b/,
    event: ([name]) => ({ kind: 'result', status: 'failed', name }),
  },
  {
    line: /^test (\S+)(?: - should panic)? +\.\.\. (ok$|ignored)/,
    inRun: true,
    event: ([name, word]) => ({ kind: 'result', status: statusOf(word), name }),
  },
  // What a test logs comes between its name and its result.
  {
    line: /^test (\S+)(?: - should panic)? +\.\.\./,
    inRun: true,
    event: ([name = '']) => ({ kind: 'test', name }),
  },
  {
    line: /^(ok|FAILED)$/,
    after: /^test \S/,
    event: ([word]) => ({ kind: 'result', status: statusOf(word) }),
  },
  { line: /^---- \S+ .*----$/, event: REMARK },
];
