export type TestStatus = 'passed' | 'failed' | 'skipped';

export interface TestCase {
  /** With its suites, and its file where the runner prints one. */
  name: string;
  status: TestStatus;
  /** What the runner said about a failure. */
  message?: string;
}

export type Counts = Record<TestStatus, number>;

/** What a run of tests says about itself. */
export interface TestReport {
  counts: Counts;
  /** Those that the output names, which for a terse runner is only the failures. */
  tests: TestCase[];
  /** Reasons not to believe the counts. Each completes "The tests prove nothing: …". */
  doubts: string[];
  /** Files that Node's runner calls a passed test because they declared none. Not in `counts`. */
  bareFiles?: string[];
}

/** Null if the lines hold nothing in this reader's format. */
export type OutputReader = (lines: readonly string[]) => TestReport | null;

export const UNFINISHED =
  'the runner started but never printed its summary, so something ended the process early';
export const UNBACKED = 'a summary counts passed tests that the runner never listed';

const MESSAGE_LINES = 40;

export function emptyReport(): TestReport {
  return { counts: { passed: 0, failed: 0, skipped: 0 }, tests: [], doubts: [] };
}

export function countByStatus(tests: readonly TestCase[]): Counts {
  const { counts } = emptyReport();
  for (const test of tests) counts[test.status] += 1;
  return counts;
}

export function namesWith(status: TestStatus, report: TestReport | null): string[] {
  return report?.tests.filter((test) => test.status === status).map(({ name }) => name) ?? [];
}

/** Adds the figures of a line such as `1 failed, 2 passed`, by what each word means. */
export function addFigures(
  counts: Counts,
  line: string,
  meanings: Readonly<Record<string, TestStatus>>,
): void {
  for (const [, figure, word = ''] of line.matchAll(/\b(\d+) ([a-z]+)/g)) {
    const status = Object.hasOwn(meanings, word) ? meanings[word] : undefined;
    if (status) counts[status] += Number(figure);
  }
}

/** The lines from `start` up to the first that `end` matches, as one message. */
export function messageFrom(lines: readonly string[], start: number, end: RegExp): string {
  const window = lines.slice(start, start + MESSAGE_LINES);
  const length = window.findIndex((line) => end.test(line));
  return (length === -1 ? window : window.slice(0, length))
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}

/** Gives the test of that name its message, or adds it if the runner had not listed it. */
export function recordFailure(report: TestReport, name: string, message: string): void {
  const listed = report.tests.findLast((test) => test.name === name && test.status === 'failed');
  if (listed) listed.message ??= message;
  else report.tests.push({ name, status: 'failed', message });
}

/** Turns an indented outline into full names. */
export class Outline {
  private readonly open: { indent: number; title: string }[] = [];

  /** The full name of an entry, which closes every heading that is not above it. */
  nameOf(indent: number, title: string): string {
    while ((this.open.at(-1)?.indent ?? -1) >= indent) this.open.pop();
    return [...this.open.map((heading) => heading.title), title].join(' > ');
  }

  /** The full names of the headings above the last entry, the outermost first. */
  headings(): string[] {
    const titles = this.open.map((heading) => heading.title);
    return titles.map((_title, index) => titles.slice(0, index + 1).join(' > '));
  }

  enter(indent: number, title: string): void {
    this.nameOf(indent, title);
    this.open.push({ indent, title });
  }
}
