// Follows the runs of tests on one port, whatever their framework, and holds each summary against the
// lines before it. A board that restarts counts from zero again, so that is how most restarts show.
import type { TestCase } from '@helix/project';
import { plural } from '@helix/text';
import { isBootBanner } from './crash-lines.ts';
import type { Counts, TestEvent } from './frameworks/framework.ts';
import { RULES } from './frameworks/registry.ts';

const MAX_TESTS = 100_000;
const MESSAGE_LINES = 8;

export interface FinishedRun {
  tests: TestCase[];
  /** In a quiet mode, which names no test that passes, these are the summary's. */
  passed: number;
  skipped: number;
  summary: string;
}

interface OpenRun {
  tests: TestCase[];
  counts: Counts;
  /** Null if its start was not seen. */
  start: { planned?: number; rounds: Map<string | undefined, number> } | null;
  /** The suite that is running, if the framework tells. A test may come several times in it. */
  suite?: { name: string; tests: Map<string, TestCase> };
  current: { name: string; line: string; output: string[] } | null;
}

export interface RunListener {
  /** Returns whether the phase expects this failure. */
  failed(line: string, message: string): boolean;
  /** `fragment` has the tests that are too many or too few, if the run's start may have been missed. */
  doubted(message: string, fragment: TestCase[]): void;
  finished(run: FinishedRun): void;
}

export class TestReader {
  #run: OpenRun | null = null;
  #lastFailures = new Set<string>();
  /** The suite that the line before has ended. */
  #endedSuite: string | undefined;
  /** The dots since the last summary. A quiet mode prints one for each test, and nothing else. */
  #dots = 0;

  constructor(private readonly listener: RunListener) {}

  /** The tests of the run that has no summary yet. Null if there is no such run. */
  get unfinished(): TestCase[] | null {
    return this.#run?.tests ?? null;
  }

  /** Whether a run is open whose start was seen. */
  get hasStarted(): boolean {
    return Boolean(this.#run?.start);
  }

  get currentTest(): string | undefined {
    return this.#run?.current?.name;
  }

  /**
   * Returns what is left of the line without the framework's part of it. `greeting` is the board's
   * first line, which a restart puts right after the dots.
   */
  read(line: string, greeting?: string): string {
    const run = this.#run;
    const [dots = ''] = /^[.!]+/.exec(line) ?? [];
    if (['', greeting].includes(line.slice(dots.length))) this.#dots += dots.length;
    if (run && isBootBanner(line)) this.#restarted(run);
    for (const rule of RULES) {
      if (rule.inRun && !run?.start) continue;
      if (rule.after && !rule.after.test(run?.current?.line ?? '')) continue;
      const match = rule.line.exec(line);
      if (!match) continue;
      const event = rule.event(match.slice(1));
      this.#apply(event, line);
      this.#endedSuite = event.kind === 'suite-end' ? event.suite : undefined;
      return line.replace(match[0], '');
    }
    this.#endedSuite = undefined;
    const output = run?.current?.output;
    if (output && output.length < MESSAGE_LINES) output.push(line);
    return line;
  }

  /** Drops a run that HELIX itself has cut short. Its failures stand. */
  forget(): void {
    [this.#run, this.#dots] = [null, 0];
    this.#lastFailures.clear();
  }

  #apply(event: TestEvent, line: string): void {
    switch (event.kind) {
      case 'start':
        return this.#start(event);
      case 'test':
        if (this.#run?.current) this.#restarted(this.#run);
        this.#open().current = { name: event.name, line, output: [] };
        return;
      case 'result':
        return this.#result(event, line);
      case 'failure': {
        const tests = this.#run?.tests;
        const isKnown = tests ? tests.some(({ message }) => message) : this.#lastFailures.size > 0;
        if (!isKnown) this.listener.failed(line, line);
        return;
      }
      case 'subtotal':
        return add(this.#open().counts, event.counts);
      case 'summary':
        return this.#finish(event.counts, line);
      case 'suite-end':
      case 'remark':
    }
  }

  #open(): OpenRun {
    return (this.#run ??= { tests: [], counts: {}, start: null, current: null });
  }

  #start({ planned, suite }: TestEvent & { kind: 'start' }): void {
    const run = this.#run;
    const isNew = run?.start?.rounds.has(suite) === false;
    // A suite that the framework repeats follows its own end at once.
    const goesOn = suite !== undefined && (isNew || suite === this.#endedSuite);
    if (run && (!goesOn || run.current)) this.#restarted(run);
    const open = this.#open();
    const { rounds } = (open.start ??= { planned, rounds: new Map<string | undefined, number>() });
    rounds.set(suite, (rounds.get(suite) ?? 0) + 1);
    if (suite !== undefined && suite !== open.suite?.name) {
      open.suite = { name: suite, tests: new Map() };
    }
  }

  #result({ status, name: given }: TestEvent & { kind: 'result' }, line: string): void {
    // GoogleTest lists its failures again after its summary.
    if (!this.#run && status === 'failed' && this.#lastFailures.delete(given ?? '')) return;
    const run = this.#open();
    const name = given ?? run.current?.name ?? 'unnamed';
    const test: TestCase = { name, status };
    if (status === 'failed') {
      const head = given === undefined ? `${name}: ${line}` : line;
      test.message = [head, ...(run.current?.output ?? [])].join('\n').slice(0, 1000);
      if (this.listener.failed(head, test.message)) test.status = 'skipped';
    }
    run.current = null;
    const earlier = run.suite?.tests.get(name);
    if (earlier) {
      if (status === 'failed') Object.assign(earlier, test);
    } else if (run.tests.length < MAX_TESTS) {
      run.tests.push(test);
      run.suite?.tests.set(name, test);
    }
  }

  #restarted(run: OpenRun): void {
    const last = run.current?.name ?? run.tests.at(-1)?.name;
    const where = last === undefined ? '' : `, ${run.current ? 'in' : 'after'} ${last}`;
    const message = `The board restarted in the middle of its tests${where}.`;
    this.listener.doubted(message, run.start ? [] : run.tests);
    this.#run = null;
  }

  #finish(last: Counts, summary: string): void {
    const { tests, counts, start, current } = this.#open();
    const dots = this.#dots;
    [this.#run, this.#dots] = [null, 0];
    add(counts, last);
    const failed = tests.filter(({ message }) => message !== undefined);
    this.#lastFailures = new Set(failed.map(({ name }) => name));
    if ((counts.failed ?? 0) > failed.length) this.listener.failed(summary, summary);

    const named = tests.filter(({ status }) => status === 'passed').length;
    const ignored = tests.length - named - failed.length;
    const { passed = named, skipped = ignored } = counts;
    const planned = start?.planned ?? tests.length;
    const isQuiet =
      named === 0 && start?.planned === undefined && start?.rounds.has(undefined) !== false;
    const agrees = isQuiet || (named === passed && planned === tests.length);
    let counted = tests;
    if (current) {
      this.listener.doubted(`The test ${current.name} began, but has no result.`, []);
    } else if (new Set(start?.rounds.values()).size > 1) {
      this.listener.doubted('Some suites ran more often than others. Did the board restart?', []);
    } else if (isQuiet && !start && dots > passed + skipped + (counts.failed ?? 0)) {
      const message = `The summary "${summary}" follows ${dots} dots, one for each test. Did the board restart? If it prints other dots, run the tests with -v.`;
      this.listener.doubted(message, []);
    } else if (!agrees || ignored > skipped || passed < 0) {
      const excess = Math.max(0, named + ignored - passed - skipped);
      const fragment = excess > 0 ? tests.slice(0, excess) : tests;
      const seen = `${plural(tests.length, 'test')}, of which ${named} passed`;
      const cause = excess > 0 ? 'Did the board restart?' : 'Was output lost?';
      const message = `The summary "${summary}" disagrees with the lines before it: ${seen}. ${cause}`;
      this.listener.doubted(message, start ? [] : fragment);
      if (excess === 0) return;
      counted = tests.slice(excess);
    }
    this.listener.finished({ tests: counted, passed: Math.max(0, passed), skipped, summary });
  }
}

function add(counts: Counts, { passed, failed, skipped }: Counts): void {
  if (passed !== undefined) counts.passed = (counts.passed ?? 0) + passed;
  if (skipped !== undefined) counts.skipped = (counts.skipped ?? 0) + skipped;
  // Several lines may tell of the same failure.
  if (failed !== undefined) counts.failed = Math.max(counts.failed ?? 0, failed);
}
