import {
  emptyReport,
  messageFrom,
  recordFailure,
  type TestReport,
  UNBACKED,
} from './test-report.ts';

const RAN = /^Ran (\d+) tests? in [\d.]+s$/;
const OUTCOME = /^(?:OK|FAILED|NO TESTS RAN)(?: \((.*)\))?$/;
const TEST = /^(\w+) \(([\w.]+)\)(?: \.\.\.|$)/;
/** A docstring, or what the test prints, may put this on a later line than the test's name. */
const RESULT = /(?:^| \.\.\. )(ok|FAIL|ERROR|skipped ['"].*|expected failure)$/;
const FAILURE = /^(?:FAIL|ERROR): (\w+) \(([\w.]+)\)/;
const HOOK = /\.(?:setUp|tearDown)(?:Class|Module)$/;
const RULE = /^(?:-{70}|={70})$/;

/** The runner of Python's standard library. */
export function readUnittest(lines: readonly string[]): TestReport | null {
  const report = emptyReport();
  let summarised = false;
  let failures: string[] = [];
  let running: string | null = null;

  lines.forEach((line, index) => {
    const [ran, result, failure] = [RAN.exec(line), RESULT.exec(line), FAILURE.exec(line)];
    const test = TEST.exec(line);
    if (test) running = nameIn(test);
    const outcome = ran && OUTCOME.exec(lines[index + 2] ?? '');
    if (ran && outcome) {
      // Each subtest that fails is counted, and so is a hook, though neither is among those that ran.
      const repeats = failures.length - new Set(failures).size;
      const hooks = new Set(failures.filter((name) => HOOK.test(name))).size;
      const counted = sumOf(outcome[1], ['failures', 'errors', 'unexpected successes']);
      const failed = Math.max(Math.min(counted, 1), counted - repeats);
      const skipped = sumOf(outcome[1], ['skipped', 'expected failures']);
      report.counts.failed += failed;
      report.counts.skipped += skipped;
      report.counts.passed += Math.max(0, Number(ran[1]) - Math.max(0, failed - hooks) - skipped);
      if (!lines[index - 1]?.endsWith('-'.repeat(70))) report.doubts.push(UNBACKED);
      summarised = true;
      failures = [];
    } else if (result && running) {
      const word = result[1] ?? '';
      const status = word === 'ok' ? 'passed' : /^[A-Z]/.test(word) ? 'failed' : 'skipped';
      report.tests.push({ name: running, status });
      running = null;
    } else if (failure) {
      const traceback = lines.slice(index + 2, index + 400);
      const error = traceback.findIndex((next) => /^(?!Traceback )[\w.]+(?::|$)/.test(next));
      running = null;
      failures.push(nameIn(failure));
      recordFailure(report, nameIn(failure), messageFrom(traceback, Math.max(0, error), RULE));
    }
  });
  return summarised ? report : null;
}

function sumOf(figures: string | undefined, names: string[]): number {
  return (figures ?? '')
    .split(', ')
    .map((figure) => figure.split('='))
    .filter(([name = '']) => names.includes(name))
    .reduce((sum, [, count]) => sum + (Number(count) || 0), 0);
}

/** Before Python 3.11 the brackets held only the class. */
function nameIn([, method = '', where = '']: RegExpExecArray): string {
  return where.endsWith(`.${method}`) ? where : `${where}.${method}`;
}
