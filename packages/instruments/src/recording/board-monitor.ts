// Watches all that a board says for tests and crashes, whether or not a step is listening.
import { stripVTControlCharacters } from 'node:util';
import type { BenchRequest } from '@helix/model';
import type { TestCase, TestTotals } from '@helix/project';
import { toRegExp } from '@helix/workspace';
import { LineSplitter } from '../host/line-splitter.ts';
import { isCrashLine } from './crash-lines.ts';
import { type FinishedRun, TestReader } from './test-reader.ts';

const MAX_FINDINGS = 50;
const MAX_RUNS = 1000;
const CRASH_REPORT_LINES = 60;
const LINE_END_CHARACTERS = 500;

/** The name under which the output of commands is read. No port can have it. */
export const COMMANDS = '(commands)';

export type CrashRules = Pick<BenchRequest, 'fatal' | 'allowFatal'>;

type Source =
  | 'firmware'
  /** A flasher is at work, so the old image may be speaking. */
  | 'old image'
  /** HELIX is resetting the board, so these may be the last words of the run before. */
  | 'reset'
  /** A script that may have flashed the board itself, at a time that only it knows. */
  | 'script';

export interface Finding {
  kind: 'failure' | 'crash' | 'doubt';
  text: string;
  /** Tests that were heard during a reset, without the start of their run. */
  fragment?: TestCase[];
}

interface HeardRun extends FinishedRun {
  port: string;
  /** Only a command vouches for it. */
  isReported: boolean;
  /** A step has counted it, or it is too old for one. */
  isTaken: boolean;
}

export class BoardMonitor {
  source: Source = 'firmware';
  /** Whether output was left out because it may have been the old image's. */
  ignoredOldOutput = false;
  /** From the first crash on. Such a report often has addresses. */
  crashReport: string[] = [];
  lastHeardAt = 0;
  lastSentAt = 0;
  /** When a port last brought a line of a test framework. */
  lastTestLineAt = 0;
  /** The first line since the board was started, and when it came each time. */
  greeting: { line: string; times: number[] } | null = null;
  #runs: HeardRun[] = [];
  #findings: Finding[] = [];
  #firstNewFinding = 0;
  readonly #ports = new Map<string, { lines: LineSplitter; reader: TestReader }>();
  #heardInReset = new Set<TestCase>();
  readonly #fatal: RegExp[];
  readonly #allowed: RegExp[] | true;

  constructor({ fatal = [], allowFatal = [] }: CrashRules = {}) {
    this.#fatal = fatal.map((source) => toRegExp(source));
    this.#allowed = allowFatal === true || allowFatal.map((source) => toRegExp(source));
  }

  hear(port: string, chunk: Buffer): void {
    if (port !== COMMANDS && this.source === 'old image') {
      this.ignoredOldOutput = true;
      return;
    }
    if (port !== COMMANDS) this.lastHeardAt = Date.now();
    this.#port(port).lines.push(chunk);
  }

  /** Reads the lines that have not ended yet. */
  flush(): void {
    this.#ports.forEach(({ lines }) => lines.flush());
  }

  /**
   * A runner that dies in a pipe leaves no exit code, only a run that is open. That means nothing if
   * not all of the output was read, or if it may be any part of the tests that a port has brought.
   */
  endCommand(wasReadToEnd: boolean): void {
    const { lines, reader } = this.#port(COMMANDS);
    lines.flush();
    if (reader.hasStarted && wasReadToEnd && this.lastTestLineAt === 0) {
      const where = reader.currentTest === undefined ? '' : ` It stopped in ${reader.currentTest}.`;
      const text = `A command began its tests, but their summary never came.${where}`;
      this.#note({ kind: 'doubt', text });
    }
    reader.forget();
  }

  /** What was heard on the port so far is no answer to what comes next. It still fails the run. */
  skip(port: string): void {
    for (const run of this.#runs) run.isTaken ||= run.port === port || run.port === COMMANDS;
    this.#firstNewFinding = this.#findings.length;
  }

  /** HELIX is about to start the board. */
  restart(): void {
    for (const [port, { lines, reader }] of this.#ports) {
      // Tests on the host go on, and may well reset the board.
      if (port !== COMMANDS) {
        lines.flush();
        reader.forget();
      }
      this.skip(port);
    }
    this.#heardInReset.clear();
    [this.greeting, this.ignoredOldOutput, this.lastSentAt] = [null, false, 0];
  }

  /** Forgets all, since it was about another image. */
  clear(): void {
    this.restart();
    [this.#runs, this.#findings, this.crashReport, this.#firstNewFinding] = [[], [], [], 0];
  }

  /** Whether a pattern of `allow_fatal` matches. */
  allows(line: string): boolean {
    return this.#allowed !== true && this.#allowed.some((it) => it.test(line));
  }

  /** With `onlyNew`, those since the last `skip`. */
  findings(onlyNew = false): Finding[] {
    const findings = this.#findings.slice(onlyNew ? this.#firstNewFinding : 0);
    return findings.filter(({ fragment }) => !fragment || !this.#isTailOfEarlierRun(fragment));
  }

  /** The finished runs that a step may count. */
  newRuns(port: string): HeardRun[] {
    return this.#runs.filter((run) => !run.isTaken && [port, COMMANDS].includes(run.port));
  }

  /** Says where tests have begun that have no summary. Null if none have. */
  unfinished(): string | null {
    for (const [port, { reader }] of this.#ports) {
      if (port === COMMANDS || !reader.unfinished) continue;
      const [current, last] = [reader.currentTest, reader.unfinished.at(-1)?.name];
      const where = current ? ` It stopped in ${current}.` : last && ` The last was ${last}.`;
      return `The board began its tests, but their summary never came.${where ?? ''}`;
    }
    return null;
  }

  /** Of what HELIX itself heard from the board. Null if that had no tests. */
  totals(): TestTotals | null {
    const runs = distinct(this.#runs.filter(({ isReported }) => !isReported));
    const findings = this.findings();
    const failures = findings.filter(({ kind }) => kind === 'failure').map(({ text }) => text);
    const finished = this.unfinished() === null && findings.every(({ kind }) => kind !== 'doubt');
    if (runs.length === 0 && failures.length === 0 && finished) return null;
    return { passed: sum(runs, 'passed'), ignored: sum(runs, 'skipped'), failures, finished };
  }

  reportedPasses(): number {
    return sum(distinct(this.#runs), 'passed') - (this.totals()?.passed ?? 0);
  }

  tests(): TestCase[] {
    const open = [...this.#ports.values()].flatMap(({ reader }) => reader.unfinished ?? []);
    return [...distinct(this.#runs).flatMap(({ tests }) => tests), ...open];
  }

  #port(port: string): { lines: LineSplitter; reader: TestReader } {
    const known = this.#ports.get(port);
    if (known) return known;
    const reader = new TestReader({
      failed: (line, text) => {
        const isExpected = this.#expectsFailure(line);
        if (!isExpected) this.#note({ kind: 'failure', text });
        return isExpected;
      },
      doubted: (text, fragment) => {
        const isEarly = fragment.length > 0 && fragment.every((it) => this.#heardInReset.has(it));
        this.#note({ kind: 'doubt', text, ...(isEarly && { fragment }) });
      },
      finished: (run) => {
        const isReported = port === COMMANDS || this.source === 'script';
        if (this.#runs.length < MAX_RUNS)
          this.#runs.push({ ...run, port, isReported, isTaken: false });
      },
    });
    const lines = new LineSplitter((line) => this.#read(port, reader, line), /\r\n?|\n/);
    this.#ports.set(port, { lines, reader });
    return { lines, reader };
  }

  #read(port: string, reader: TestReader, raw: string): void {
    const line = stripVTControlCharacters(shorten(raw)).trim();
    if (line === '') return;
    const rest = reader.read(line, this.greeting?.line);
    // A command's own words, such as the names of its tests, are not the board's.
    if (port === COMMANDS) return;
    if (rest !== line) this.lastTestLineAt = Date.now();
    const latest = reader.unfinished?.at(-1);
    if (latest && this.source === 'reset') this.#heardInReset.add(latest);
    this.greeting ??= { line, times: [] };
    if (line === this.greeting.line && this.greeting.times.length < MAX_RUNS) {
      this.greeting.times.push(Date.now());
    }
    const { length } = this.crashReport;
    if (length > 0 && length < CRASH_REPORT_LINES) this.crashReport.push(line);
    const isCrash = isCrashLine(rest) || this.#fatal.some((it) => it.test(rest));
    if (!isCrash || this.#allowed === true || this.allows(line)) return;
    this.#note({ kind: 'crash', text: line.slice(0, 300) });
    if (length === 0) this.crashReport.push(line);
  }

  /** The pattern must take in the word FAIL, or `panic` would excuse a failure of `test_panic`. */
  #expectsFailure(line: string): boolean {
    const patterns = this.#allowed === true ? [] : this.#allowed;
    return patterns.some((it) => /FAIL|Failure/.test(it.exec(line)?.[0] ?? ''));
  }

  #note(finding: Finding): void {
    const isFull = this.#findings.length - this.#firstNewFinding >= MAX_FINDINGS;
    if (!isFull) this.#findings.push(finding);
  }

  /**
   * Many flashers start the firmware, so a port that opens before the reset hears the end of a run.
   * After a restart in mid-run, by contrast, the same first test comes twice.
   */
  #isTailOfEarlierRun(fragment: TestCase[]): boolean {
    return this.#runs.some(({ tests }) => {
      const names = tests.map(({ name }) => name);
      const first = names.indexOf(fragment[0]?.name ?? '');
      return first > 0 && fragment.every(({ name }, n) => names[first + n] === name);
    });
  }
}

/** A run that comes again, such as after a restart, adds no tests. */
export function distinct<Run extends FinishedRun>(runs: Run[]): Run[] {
  const keyOf = ({ tests, passed }: Run): string =>
    `${passed} ${tests.map((it) => it.name).join()}`;
  return [...new Map(runs.map((run) => [keyOf(run), run])).values()];
}

export function sum(runs: FinishedRun[], key: 'passed' | 'skipped'): number {
  return runs.reduce((total, run) => total + run[key], 0);
}

/** The patterns take long on a very long line. */
function shorten(line: string): string {
  if (line.length <= 2 * LINE_END_CHARACTERS) return line;
  return `${line.slice(0, LINE_END_CHARACTERS)}…${line.slice(-LINE_END_CHARACTERS)}`;
}

/** Why these findings fail a run. Null if there are none. */
export function describeFindings(findings: Finding[]): string | null {
  const all = (kind: Finding['kind']): string[] =>
    [...new Set(findings.filter((it) => it.kind === kind).map(({ text }) => text))].slice(0, 10);
  const [failures, [crash], [doubt]] = [all('failure'), all('crash'), all('doubt')];
  const sentences = [
    failures.length > 0 && `Tests failed:\n${failures.join('\n')}`,
    crash !== undefined &&
      `The board reported a crash: ${JSON.stringify(crash)}. If the test provokes that on purpose, list it under "allow_fatal".`,
    doubt,
  ];
  return sentences.filter(Boolean).join('\n') || null;
}
