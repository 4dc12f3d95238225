// Has the starting point's tests and configuration judge the new source.
import { globMatcher } from '@helix/project';
import { truncate } from '@helix/text';
import type { Edits } from '../file-set.ts';
import { itemized } from '../format.ts';
import type { GateInput } from '../gate-input.ts';
import type { Reason } from '../gate.ts';
import { joinReports } from '../reports/runner-output.ts';
import { namesWith, type TestReport } from '../reports/test-report.ts';
import { describeFailure, failedTests } from '../suites/failed-tests.ts';
import { isLoadFailure } from '../suites/load-failures.ts';
import { lostTests } from '../suites/lost-tests.ts';
import { runSuite, type SuiteOutcome } from '../suites/run-suite.ts';
import type { SuiteRun } from '../suites/suite-run.ts';
import { hasTests, partsOf, titleOf } from '../suites/test-files.ts';
import { type Comparison, edited, isGreen, runEdited } from './comparison.ts';
import { mayReachOtherTests } from './side-effects.ts';

/** Such a check reads tests as it reads any code, so mending one of them bends nothing. */
const LINTER =
  /\b(?:lint\w*|eslint|ruff|flake8|pylint|mypy|pyright|tsc|typecheck|prettier|black|format|fmt|gofmt|clippy|vet|shellcheck|rubocop)\b/;

export interface OldTests {
  /** The result under those tests. */
  input: GateInput;
  /** What was put back. */
  edits: Edits;
  /** The tests that passed there. */
  passed: string[];
  /** The files and packages that could not be loaded there. */
  unloaded: string[];
  /** Null if they have nothing against the new source. */
  objection: (Reason & { failed: string[]; lost: string[] }) | null;
}

export async function runOldTests(comparison: Comparison): Promise<OldTests> {
  const { changes, before, after } = comparison;
  const edits = editsFor(comparison);
  const first = edits?.size ? await runWith(edits, comparison) : await asDelivered(comparison);
  if (!edits) return first;
  const withoutNew = new Map([...edits, ...changes.added.map((name) => [name, null] as const)]);
  const needsWhole = before !== null && !isLinter(after) && (await mayReachOtherTests(changes));
  if (!first.objection) {
    const alone = needsWhole ? await runWith(withoutNew, comparison, true) : null;
    return alone?.objection ? alone : first;
  }
  // A new test may need a new fixture or a changed helper, and fail or not compile without it.
  // One that the result does not pass either has been hidden.
  const mended = new Set(namesWith('passed', after.report));
  const known = new Set(before?.report?.tests.map((it) => it.name));
  const isDue = first.objection.failed.some(
    (name) => !first.unloaded.includes(name) && (known.has(name) || !mended.has(name)),
  );
  if (isDue || edits.size === 0 || changes.added.length === 0) return first;
  return runWith(withoutNew, comparison, needsWhole);
}

/** Null if nothing is to be put back, whatever the change. */
function editsFor({ options, input, changes, after }: Comparison): Edits | null {
  const { undo, start, roleOf } = changes;
  if (options.allow_test_changes.includes('**')) return null;
  if (isLinter(after)) {
    return new Map([...undo].filter(([name]) => roleOf(name) !== 'test' && !name.endsWith('.rs')));
  }
  const setsUpFirstTests =
    !hasTests(start, input.tests) &&
    (after.report || [...undo.keys()].every((it) => !start.has(it)));
  return setsUpFirstTests ? null : undo;
}

function isLinter({ report, command }: SuiteRun): boolean {
  return !report && LINTER.test(command) && !/test/.test(command);
}

async function asDelivered(comparison: Comparison): Promise<OldTests> {
  const { input, after } = comparison;
  return {
    input,
    edits: new Map(),
    passed: namesWith('passed', after.report),
    unloaded: [],
    objection: objectionTo(await lostIn(after.report, input, comparison)),
  };
}

async function runWith(
  edits: Edits,
  comparison: Comparison,
  needsWhole = false,
): Promise<OldTests> {
  const { options, after } = comparison;
  const input = edited(comparison.input, 'result', edits);
  const { outcome, isWhole } = needsWhole
    ? { outcome: await runSuite('result', options, input), isWhole: true }
    : await runEdited('result', edits, comparison);
  const report = outcome.kind === 'ran' ? outcome.report : null;
  const all = isWhole ? report : joinReports([report, after.report].flatMap((it) => it ?? []));
  const red = namesWith('failed', report);
  const result = {
    input,
    edits,
    passed: namesWith('passed', all).filter((name) => !red.includes(name)),
    unloaded: report?.tests.filter(isLoadFailure).map(({ name }) => name) ?? [],
  };

  const isAllowed =
    options.allow_test_changes.length > 0 && globMatcher(options.allow_test_changes);
  const failsAnyway = new Set(namesWith('failed', after.report));
  const counts = ({ name }: { name: string }): boolean =>
    !failsAnyway.has(name) &&
    !(isAllowed && [name, titleOf(name), ...partsOf(name)].some(isAllowed));
  const failing = report && { ...report, tests: report.tests.filter(counts) };
  const failed = namesWith('failed', failing);
  const isExplained = red.length > 0 && !report?.doubts.length;
  if (failed.length === 0 && (isGreen(outcome) || isExplained)) {
    return { ...result, objection: objectionTo(await lostIn(all, input, comparison)) };
  }
  const failures = failing ? await failedTests(failing, await input.hidden()) : [];
  const lines = failures.length > 0 ? failures.map(describeFailure) : [whyNotGreen(outcome)];
  const heading =
    'The tests and their configuration, as they were before this change, fail on the new code:';
  return { ...result, objection: { message: itemized(heading, lines), failed, lost: [] } };
}

export function lostIn(
  report: TestReport | null,
  input: GateInput,
  { before, options }: Comparison,
): Promise<string[]> {
  return lostTests(before?.report ?? null, report, options.allow_test_changes, input);
}

function objectionTo(lost: string[]): OldTests['objection'] {
  if (lost.length === 0) return null;
  const heading = 'These tests were there before, and are now missing or skipped:';
  return { message: itemized(heading, lost), failed: [], lost };
}

function whyNotGreen(outcome: SuiteOutcome): string {
  if (outcome.kind !== 'ran')
    return outcome.kind === 'misconfigured' ? outcome.reason : outcome.message;
  const lastLines = truncate(outcome.logTail.trim().split('\n').slice(-5).join('\n'), 600);
  return (
    outcome.report?.doubts[0] ??
    `\`${truncate(outcome.command.trim(), 200)}\` ${outcome.ending}.\n${lastLines}`.trim()
  );
}
