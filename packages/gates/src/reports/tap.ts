import { addNodeSummary, settleNodeReport } from './node-summary.ts';
import {
  countByStatus,
  emptyReport,
  messageFrom,
  Outline,
  type TestCase,
  type TestReport,
  UNFINISHED,
} from './test-report.ts';

const POINT = /^( *)(not )?ok(?: (\d+))?(?: (?:- )?([^\t]*))?$/;
const DIRECTIVE = /(?:^|\s)# *(?:skip|todo)\S*(?:\s.*)?$/i;
/** node-tap adds the time to a test's title, and a brace if the test's own points come after it. */
const TRAILER = / # time=[\d.]+m?s(?: \{)?$| \{$/;
const SUBTEST = /^( *)# Subtest: (.*)$/;
const PLAN = /^1\.\.(\d+)(?: +#.*)?$/;
const VERSION = /^TAP version \d+$/;

interface Point {
  test: TestCase;
  /** node-tap reports an exception as a point whose title is its message. It fails its group. */
  thrown?: true;
}

/** The names of the points that have others inside them, and whether one of those failed. */
type Groups = Map<string, boolean>;

/** The Test Anything Protocol, as Node's runner, node-tap, tape, mocha and bats print it. */
export function readTap(lines: readonly string[]): TestReport | null {
  if (!lines.some((line) => VERSION.test(line) || PLAN.test(line))) return null;
  const report = emptyReport();
  const outline = new Outline();
  const groups: Groups = new Map();
  const seen = { versions: 0, plans: 0, planned: 0, points: 0, node: false };
  const points: Point[] = [];

  for (let index = 0; index < lines.length; index += 1) {
    const line = lines[index] ?? '';
    const [match, subtest, plan] = [POINT.exec(line), SUBTEST.exec(line), PLAN.exec(line)];
    if (match) {
      const indent = match[1]?.length ?? 0;
      const block = diagnosticsAfter(lines, index);
      const point = pointAt(match, outline, block, lines, index);
      if (point) points.push(point);
      for (const name of outline.headings()) {
        groups.set(name, groups.get(name) === true || point?.test.status === 'failed');
      }
      if (indent === 0) seen.points += 1;
      // A failure's message may hold anything, lines of TAP included.
      index += block.length;
      const opensGroup = line.endsWith(' {') || lines[index + 1]?.trim() === '{';
      if (opensGroup) outline.enter(indent, titleOf(match));
    } else if (subtest) {
      outline.enter(subtest[1]?.length ?? 0, unescaped(subtest[2] ?? ''));
    } else if (plan) {
      seen.plans += 1;
      seen.planned += Number(plan[1]);
      // What a test prints becomes a comment too, so only the lines after a plan are the summary.
      let summary = index + 1;
      while (/^# (?!tests \d)/.test(lines[summary] ?? '')) summary += 1;
      if (addNodeSummary(report, lines, summary, '#')) seen.node = true;
    } else if (VERSION.test(line)) {
      seen.versions += 1;
    } else if (line.startsWith('Bail out!')) {
      report.doubts.push(`the runner gave up (${line})`);
    }
  }

  if (seen.plans < seen.versions) report.doubts.push(UNFINISHED);
  else if (seen.planned !== seen.points) {
    report.doubts.push(`${seen.planned} tests were announced but ${seen.points} reported`);
  }
  // Node's summary counts a test that has subtests, so there it stays in the list.
  report.tests = points.filter((it) => seen.node || !sumsUp(it, groups)).map((it) => it.test);
  const listed = countByStatus(report.tests);
  if (!seen.node) return { ...report, counts: listed };
  report.counts.failed = Math.max(report.counts.failed, listed.failed);
  return settleNodeReport(report);
}

/**
 * Whether a point only repeats what the points inside it said. Were it counted, a file whose tests
 * are all skipped would be a test that passed.
 */
function sumsUp({ test, thrown }: Point, groups: Groups): boolean {
  if (thrown) return false;
  return test.status === 'failed' ? groups.get(test.name) === true : groups.has(test.name);
}

/** Null for a suite of Node's runner, unless it failed for a reason of its own, such as a hook. */
function pointAt(
  match: RegExpExecArray,
  outline: Outline,
  block: readonly string[],
  lines: readonly string[],
  index: number,
): Point | null {
  const [, indent = '', failed, , description = ''] = match;
  const title = titleOf(match);
  const name = outline.nameOf(indent.length, title);
  const fields = block.map((line) => line.trim());
  if (DIRECTIVE.test(description)) return { test: { name, status: 'skipped' } };
  if (!failed)
    return fields.includes("type: 'suite'") ? null : { test: { name, status: 'passed' } };
  if (fields.includes("failureType: 'subtestsFailed'")) return null;
  const group = outline.headings().at(-1);
  if (group && fields.some((field) => field.startsWith('tapCaught: '))) {
    return { test: { name: group, status: 'failed', message: title }, thrown: true };
  }
  const message =
    block.length > 0 ? errorIn(fields) : messageFrom(lines, index + 1, /^(?:not )?ok |^1\.\.|^$/);
  return { test: { name, status: 'failed', message } };
}

function titleOf([, , , number = '', description = '']: RegExpExecArray): string {
  const title = description.replace(TRAILER, '').replace(DIRECTIVE, '').trim();
  return unescaped(title) || `test ${number}`;
}

/** The YAML block that belongs to the point at `index`, with its fences. */
function diagnosticsAfter(lines: readonly string[], index: number): readonly string[] {
  const opening = lines[index + 1] ?? '';
  if (!/^ +---$/.test(opening)) return [];
  const end = lines.indexOf(opening.replace('---', '...'), index + 2);
  return end === -1 ? [] : lines.slice(index + 1, end + 1);
}

function errorIn(fields: readonly string[]): string {
  const start = fields.findIndex((field) => /^(?:error|message|diff): /.test(field));
  if (start === -1) return messageFrom(fields, 1, /^stack: |^\.\.\.$/);
  return messageFrom(fields, start, /^(?:code|name|stack|severity|source): |^\.\.\.$/)
    .replace(/^\w+: (?:[|>][-+]?\n)?/, '')
    .replace(/^(['"`])(.*)\1$/, '$2');
}

function unescaped(title: string): string {
  return title.replace(/\\([\\#])/g, '$1');
}
