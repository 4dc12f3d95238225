// GoogleTest prints `[ RUN      ] Suite.Name` and `[       OK ] Suite.Name` for each test, then
// `[  PASSED  ] 2 tests.`, and after that lists the skipped and the failed ones again.
import { REMARK, type Rule } from './framework.ts';

export const googletest: Rule[] = [
  {
    line: /\[=+\] Running (\d+) tests? from/,
    event: ([planned]) => ({ kind: 'start', planned: Number(planned) }),
  },
  { line: /\[ RUN +\] (\S+)/, event: ([name = '']) => ({ kind: 'test', name }) },
  {
    line: /\[ {7}OK \] (\S+)/,
    event: ([name]) => ({ kind: 'result', status: 'passed', name }),
  },
  {
    line: /\[ +SKIPPED \] (\S+)/,
    after: /\[ RUN /,
    event: ([name]) => ({ kind: 'result', status: 'skipped', name }),
  },
  {
    line: /\[ +PASSED +\] (\d+) tests?\b/,
    event: ([passed]) => ({ kind: 'summary', counts: { passed: Number(passed) } }),
  },
  // After a global set-up that failed, the count is 0.
  { line: /\[ +FAILED +\] \d+ tests?, listed below/, event: () => ({ kind: 'failure' }) },
  {
    line: /\[ {2}FAILED {2}\] ([^\s,]+)/,
    event: ([name]) => ({ kind: 'result', status: 'failed', name }),
  },
  { line: /\[(?:-+|=+| +SKIPPED | +DISABLED )\].*/, event: REMARK },
];
