import {
  addFigures,
  emptyReport,
  messageFrom,
  recordFailure,
  UNBACKED,
  UNFINISHED,
  type TestReport,
} from './test-report.ts';

const START = /^running (\d+) tests?$/;
const TEST = /^test (.+?)(?: - should panic)? \.\.\.(?: (.*))?$/;
/** With `--nocapture`, what a test prints comes between its name and this. */
const RESULT = /^(ok|FAILED|ignored)(?:$|, | <)/;
const FAILURE = /^---- (.+) stdout ----$/;
const SUMMARY = /^test result: (?:ok|FAILED)\. \d+ passed; \d+ failed; \d+ ignored/;
const END_OF_MESSAGE = /^(?:note: |---- |failures:|stack backtrace:|FAILED$)/;
const WORDS = { passed: 'passed', failed: 'failed', ignored: 'skipped' } as const;

export function readCargo(lines: readonly string[]): TestReport | null {
  const report = emptyReport();
  const seen = { starts: 0, announced: 0, summaries: 0 };
  let running: { name: string; index: number } | null = null;

  for (const [index, line] of lines.entries()) {
    const [start, test, failure] = [START.exec(line), TEST.exec(line), FAILURE.exec(line)];
    if (test) running = { name: withoutLine(test[1]), index };
    const result = RESULT.exec(test?.[2] ?? line)?.[1];
    if (start) {
      seen.starts += 1;
      seen.announced += Number(start[1]);
    } else if (SUMMARY.test(line)) {
      seen.summaries += 1;
      addFigures(report.counts, line, WORDS);
    } else if (result && running) {
      const status = result === 'ok' ? 'passed' : result === 'FAILED' ? 'failed' : 'skipped';
      const printed = status === 'failed' && !test;
      const message = printed && messageFrom(lines, running.index + 1, END_OF_MESSAGE);
      report.tests.push({ name: running.name, status, ...(message && { message }) });
      running = null;
    } else if (failure) {
      const message = messageFrom(lines, index + 1, END_OF_MESSAGE);
      recordFailure(report, withoutLine(failure[1]), message);
    }
  }

  const isCargo = seen.starts > 0 && lines.some((line) => /^ +Running .*\bdeps\//.test(line));
  if (seen.summaries === 0 && !isCargo) return null;
  if (seen.summaries < seen.starts) report.doubts.push(UNFINISHED);
  else if (report.counts.passed > seen.announced) report.doubts.push(UNBACKED);
  return report;
}

/** A doc test is named for its line, which any edit above it changes. */
function withoutLine(name = ''): string {
  return name.replace(/ \(line \d+\)/, '');
}
