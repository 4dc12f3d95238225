/**
 * Decides what a green run is worth, by comparing the result with its starting point:
 *
 *   old tests, new source   do the tests still test the same thing?
 *   new tests, old source   does a test prove the change, or was one only bent?
 *   once more               does a test that turned green stay green?
 *   the change's own text   the rules
 */
import type { TestEdit } from '@helix/model';
import { itemized } from '../format.ts';
import type { Reason } from '../gate.ts';
import { namesWith } from '../reports/test-report.ts';
import { filesOfTests, runTests } from '../suites/rerun.ts';
import { hasTests, isNamedLikeTest } from '../suites/test-files.ts';
import { type Comparison, isGreen } from './comparison.ts';
import { findChangedDoctests } from './doctests.ts';
import { lostIn, type OldTests, runOldTests } from './old-tests.ts';
import { findProof, type Proof, turnedGreen } from './prove.ts';
import { applyRules } from './rules.ts';
import { testEditsIn } from './side-by-side.ts';

const UNSTEADY_RUNS = 3;

export interface Findings {
  reasons: Reason[];
  /** What the person who decides should see. */
  edits: TestEdit[];
  proof: string[];
  /** Tests of the starting point that the result does not run under the same names. */
  lost: string[];
}

export async function compareWithStart(comparison: Comparison): Promise<Findings> {
  const { options, input, changes } = comparison;
  const allowed = options.allow_test_changes;
  const old = await runOldTests(comparison);
  const flaky = old.objection ? [] : await findRelapses(old, comparison);
  const proof = await findProof(comparison);
  // One more green run says little of a test that is known to come and go.
  for (let run = 0; run < UNSTEADY_RUNS && flaky.length === 0 && !old.objection; run++) {
    flaky.push(...(await failingNow(proof.unsteady, old, comparison)));
  }
  const doctests = allowed.includes('**') ? null : await findChangedDoctests(comparison);
  // In a folder project, the first code has nothing to get round.
  const hasRules = input.place !== 'output/' || hasTests(changes.start, input.tests);
  const reasons = [
    old.objection && objectionOf(old.objection, proof, comparison),
    doctests,
    changes.dropped.length > 0 && {
      message: itemized('Settling the conflict has left out these tests:', changes.dropped),
      after: 'a retry' as const,
    },
    flaky.length > 0 && flakyReason(flaky),
    ...(hasRules ? await applyRules(changes, allowed) : []),
  ].filter((reason) => !!reason);

  const shown = [...(await filesToShow(old, comparison)), ...(doctests?.files ?? [])];
  return {
    reasons: reasons.map(({ message, after }: Reason) => ({ message, after })),
    edits: await testEditsIn(shown, changes),
    proof: proof.tests.filter(
      (name) => !flaky.includes(name) && !doctests?.files.some((it) => name.startsWith(it)),
    ),
    lost: await lostIn(comparison.after.report, input, comparison),
  };
}

export function flakyReason(names: readonly string[]): Reason {
  return {
    message: itemized('Flaky: these pass in one run and fail in another, on the same code:', names),
  };
}

function objectionOf(
  objection: NonNullable<OldTests['objection']>,
  { passesOnOldSource }: Proof,
  { before }: Comparison,
): Reason {
  const wasRed = new Set(namesWith('failed', before?.report ?? null));
  const isBent =
    passesOnOldSource && !isGreen(before) && objection.failed.every((it) => wasRed.has(it));
  if (!isBent) return objection;
  const advice =
    'The changed tests pass on the old source too, so the change has made a failing test pass ' +
    'without mending anything. Put the tests back and mend the source. If you can not, or if the ' +
    'test is wrong, say so.';
  return { message: `${objection.message}\n${advice}`, after: 'a retry' };
}

/** The tests that turned green, and fail when they are run again. */
async function findRelapses(old: OldTests, comparison: Comparison): Promise<string[]> {
  const { before, after } = comparison;
  const tests = old.passed.map((name) => ({ name, status: 'passed' as const }));
  const report = after.report && { ...after.report, tests };
  const mended = before ? await turnedGreen(before, { ...after, report }, comparison) : [];
  return failingNow(mended, old, comparison);
}

async function failingNow(
  names: string[],
  { input }: OldTests,
  { options }: Comparison,
): Promise<string[]> {
  if (names.length === 0) return [];
  const again = await runTests('result', names, options, input);
  if (isGreen(again)) return [];
  const stillGreen = new Set(namesWith('passed', again.kind === 'ran' ? again.report : null));
  return names.filter((name) => !stillGreen.has(name));
}

/** The files that were put back, without the test files of which no test objects. */
async function filesToShow(
  { objection, edits }: OldTests,
  { changes, input }: Comparison,
): Promise<string[]> {
  if (!objection) return [];
  const { start, added } = changes;
  const files = [...edits.keys()].filter((file) => !added.includes(file));
  const blamed = await filesOfTests([...objection.failed, ...objection.lost], start, input);
  if (!files.some((file) => blamed.includes(file))) return files;
  return files.filter((file) => blamed.includes(file) || !isNamedLikeTest(file));
}
