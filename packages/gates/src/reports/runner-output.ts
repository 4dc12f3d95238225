import { stripVTControlCharacters } from 'node:util';
import { readCargo } from './cargo.ts';
import { readCtest } from './ctest.ts';
import { readGo } from './go.ts';
import { readJest } from './jest.ts';
import { readMocha } from './mocha.ts';
import { readNodeSpec } from './node-spec.ts';
import { readPytest } from './pytest.ts';
import { readTap } from './tap.ts';
import { emptyReport, type OutputReader, type TestReport } from './test-report.ts';
import { readUnittest } from './unittest.ts';
import { readVitest } from './vitest.ts';

const READERS: OutputReader[] = [
  readTap,
  readNodeSpec,
  readJest,
  readVitest,
  readMocha,
  readPytest,
  readUnittest,
  readCargo,
  readGo,
  readCtest,
];

/** Reporters start a line with a carriage return, or redraw one. Each drawing is read as a line. */
const LINE_BREAK = /\r*\n\r*|\r+/;
/** No runner's own line is longer, and patterns stay quick on what a test prints. */
const LINE_LENGTH = 2000;
/** What `pnpm -r test` puts before each line of a package. */
const PACKAGE_PREFIX = /^(\S+) test(?::[\w:-]+)?: ?(.*)$/;

/**
 * Adds up every summary in a command's output, so that one which passes can't hide one which
 * fails. Null if there is none.
 */
export function readRunnerOutput(output: string): TestReport | null {
  const lines = stripVTControlCharacters(output)
    .replace(/^\r+/, '')
    .split(LINE_BREAK)
    .map((line) => line.slice(0, LINE_LENGTH).trimEnd());
  const ungrouped = byPackage(lines);
  const reports = READERS.flatMap((read) => read(ungrouped) ?? []);
  if (reports.length === 0) return null;

  const total = joinReports(reports);
  const ranNothing = reports.some(({ counts }) => counts.passed + counts.failed === 0);
  const fromScripts = reports.filter((it) => it.counts.passed > 0).every((it) => !it.tests.length);
  if (ranNothing && total.counts.passed > 0 && fromScripts) {
    total.doubts.push('the runner ran no test, and the summary that says otherwise names none');
  }
  return total;
}

export function joinReports(reports: readonly TestReport[]): TestReport {
  const { counts } = emptyReport();
  for (const report of reports) {
    counts.passed += report.counts.passed;
    counts.failed += report.counts.failed;
    counts.skipped += report.counts.skipped;
  }
  return {
    counts,
    tests: reports.flatMap((report) => report.tests),
    doubts: [...new Set(reports.flatMap((report) => report.doubts))],
    bareFiles: reports.flatMap((report) => report.bareFiles ?? []),
  };
}

/** Untangles the output of packages that were tested side by side. */
function byPackage(lines: string[]): string[] {
  if (!lines.some((line) => /^\S+ test(?::[\w:-]+)?\$ /.test(line))) return lines;
  const groups = new Map<string, string[]>();
  for (const line of lines) {
    const [, name = '', text = line] = PACKAGE_PREFIX.exec(line) ?? [];
    const group = groups.get(name) ?? [];
    group.push(text);
    groups.set(name, group);
  }
  return [...groups.values()].flat();
}
