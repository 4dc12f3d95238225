// Finds the tests that prove a change: they fail without it, and pass with it.
import { textOf } from '../file-set.ts';
import { namesWith, type TestReport } from '../reports/test-report.ts';
import { isLoadFailure } from '../suites/load-failures.ts';
import { runTests } from '../suites/rerun.ts';
import type { SuiteOutcome } from '../suites/run-suite.ts';
import type { SuiteRun } from '../suites/suite-run.ts';
import { declaredTests, partsOf, testBodies, titleOf } from '../suites/test-files.ts';
import { type Comparison, isGreen, runEdited } from './comparison.ts';

export interface Proof {
  /** For a check that names no tests, its command. */
  tests: string[];
  /** Tests that failed on the starting point once, and not again. */
  unsteady: string[];
  /** The result's tests pass on the old source too. */
  passesOnOldSource: boolean;
}

export async function findProof(comparison: Comparison): Promise<Proof> {
  const { changes, before, after } = comparison;
  if (!changes.touchesSource) return { tests: [], unsteady: [], passesOnOldSource: true };
  const withNewTests =
    changes.redo.size > 0 ? await runEdited('start', changes.redo, comparison) : null;
  const outcome = withNewTests?.outcome ?? null;
  const byNew = outcome ? await turnedGreen(outcome, after, comparison) : [];
  const passesOnOldSource = isGreen(outcome);
  if (withNewTests?.isWhole) return { tests: byNew, unsteady: [], passesOnOldSource };

  const rerun = new Set(outcome?.kind === 'ran' ? outcome.report?.tests.map((it) => it.name) : []);
  const byOld = before ? await turnedGreen(before, after, comparison) : [];
  const unconfirmed = byOld.filter((name) => !rerun.has(name));
  const confirmed = await failAgain(unconfirmed, comparison);
  const unsteady = unconfirmed.filter((name) => !confirmed.includes(name));
  return { tests: [...new Set([...confirmed, ...byNew])], unsteady, passesOnOldSource };
}

/** The tests that pass in `later`, and failed or could not be loaded in `earlier`. */
export async function turnedGreen(
  earlier: SuiteOutcome,
  later: Pick<SuiteRun, 'command' | 'report'>,
  { changes, before }: Pick<Comparison, 'changes' | 'before'>,
): Promise<string[]> {
  // A timeout or a missing dependency says nothing about the source.
  if (earlier.kind !== 'ran' || earlier.exitCode === null || earlier.missing.length > 0) return [];
  if (isGreen(earlier)) return [];
  const { report } = earlier;
  const passed = namesWith('passed', later.report);
  if (passed.length === 0 || !report) {
    const failsOnTests = !report || report.counts.failed > 0;
    return failsOnTests && !later.report?.counts.failed ? [later.command.trim()] : [];
  }
  const failed = new Set(namesWith('failed', report));
  const wasUnloaded = await unloadedIn(report, changes.tree);
  // A test that passed before, and is the same now, only shares its file or package with the cause.
  const wasGreen = new Set(namesWith('passed', before?.report ?? null));
  const rewritten = await rewrittenTitles(changes);
  const isNews = (name: string): boolean => !wasGreen.has(name) || rewritten.has(titleOf(name));
  return passed.filter((name) => failed.has(name) || (wasUnloaded(name) && isNews(name)));
}

async function rewrittenTitles({ start, redo }: Comparison['changes']): Promise<Set<string>> {
  const titles = new Set<string>();
  for (const [name, file] of redo) {
    const old = start.get(name);
    if (!file?.regular || !old?.regular) continue;
    const earlier = new Set(testBodies(name, await textOf(old)).map(({ body }) => body));
    for (const { title, body } of testBodies(name, await textOf(file)))
      if (!earlier.has(body)) titles.add(title);
  }
  return titles;
}

/** Tells the tests of the files and packages that could not be loaded. */
async function unloadedIn(
  report: TestReport,
  tree: Comparison['changes']['tree'],
): Promise<(name: string) => boolean> {
  const places = new Set(
    report.tests.filter(isLoadFailure).map(({ name }) => partsOf(name)[0] ?? ''),
  );
  const listed = new Set(report.tests.map(({ name }) => name));
  const titles = new Set<string>();
  for (const file of [...places].flatMap((place) => tree.get(place) ?? [])) {
    for (const title of declaredTests(file.path, await textOf(file))) titles.add(title);
  }
  return (name) =>
    !listed.has(name) && (places.has(partsOf(name)[0] ?? '') || titles.has(titleOf(name)));
}

/** The starting point's run may be from another job, and one failure may be bad luck. */
async function failAgain(names: string[], comparison: Comparison): Promise<string[]> {
  if (names.length === 0) return [];
  const { options, input, after } = comparison;
  const { command, folder, test_path: testPath, test } = options;
  const again = await input.remember(
    'start',
    ['again', names, command, folder, testPath, test],
    async () => {
      const outcome = await runTests('start', names, options, input);
      return outcome.kind === 'ran' && outcome.exitCode !== null
        ? turnedGreen(outcome, after, comparison)
        : null;
    },
  );
  return names.filter((name) => again?.includes(name));
}
