import {
  addFigures,
  countByStatus,
  emptyReport,
  messageFrom,
  Outline,
  type TestCase,
  type TestReport,
  UNFINISHED,
} from './test-report.ts';

const PASSING = /^ {2}\d+ passing \([\d.]+[a-z]+\)$/;
const FIGURE = /^ {2}\d+ (?:pending|failing)$/;
const RESULT = /^( {2,})(?:([✔✓])|(\d+)\)|-) (.*?)(?: \([\d.]+ms\))?$/;
const WORDS = { passing: 'passed', failing: 'failed', pending: 'skipped' } as const;

export function readMocha(lines: readonly string[]): TestReport | null {
  if (!lines.some((line) => PASSING.test(line))) return null;
  const report = emptyReport();
  const outline = new Outline();
  const awaitingMessage = new Map<string, TestCase>();

  lines.forEach((line, index) => {
    const result = RESULT.exec(line);
    if (PASSING.test(line) || FIGURE.test(line)) addFigures(report.counts, line, WORDS);
    else if (result) {
      const [, indent = '', passed, number = '', title = ''] = result;
      const failed = awaitingMessage.get(number);
      if (failed) {
        const text = messageFrom(lines, index, /^ +at /);
        failed.message = text.slice(text.indexOf(':\n') + 2);
        awaitingMessage.delete(number);
        return;
      }
      const status = passed ? 'passed' : number ? 'failed' : 'skipped';
      const test: TestCase = { name: outline.nameOf(indent.length, title), status };
      if (number) awaitingMessage.set(number, test);
      report.tests.push(test);
    } else if (/^ {2,}\S/.test(line)) {
      outline.enter(line.search(/\S/), line.trim());
    }
  });

  const listed = countByStatus(report.tests);
  const { passed, failed } = report.counts;
  // Where blank lines were dropped, the list of tests can still vouch for the summary.
  const isBacked = report.tests.length > 0 && listed.passed >= passed && listed.failed <= failed;
  if (breaksOff(lines) && !isBacked) report.doubts.push(UNFINISHED);
  return report;
}

/** Failures are counted last, and only a blank line says that the summary is over. */
function breaksOff(lines: readonly string[]): boolean {
  let end = lines.findLastIndex((line) => PASSING.test(line)) + 1;
  while (FIGURE.test(lines[end] ?? '')) end += 1;
  // The last of the lines is what follows the last line break.
  return end >= lines.length - 1 || lines[end] !== '';
}
