import type { GateOptions } from '@helix/project';
import { overlay } from '../file-set.ts';
import { type EarlierVersion, type GateInput, treeAt } from '../gate-input.ts';
import { namesWith, type TestReport } from '../reports/test-report.ts';
import { runSuite, type SuiteOutcome } from './run-suite.ts';
import type { SuiteRun } from './suite-run.ts';
import { hasTests } from './test-files.ts';

type Options = GateOptions['tests_pass'];

/** Runs the tests on an earlier stage of the code, unless this worker remembers them. */
export async function runEarlier(
  stage: EarlierVersion,
  options: Options,
  input: GateInput,
): Promise<SuiteOutcome> {
  const { command, folder, test_path: testPath, test, junit } = options;
  let fresh: Promise<SuiteOutcome> | undefined;
  // Failures are to be expected there, and in the log they would read as the phase's own.
  const quiet = { ...input, log: (): void => undefined };
  const run = (): Promise<SuiteOutcome> => (fresh ??= runSuite(stage, options, quiet));
  const kept = await input.remember(stage, [command, folder, testPath, test, junit], async () => {
    const outcome = await run();
    const where = stage === 'base' ? 'On the base' : 'Before this phase';
    input.log(`${where}, for comparison: ${summaryOf(outcome)}.\n`);
    // A timeout or a taken port may not happen again, and a person may install what is missing.
    if (outcome.kind !== 'ran' || outcome.exitCode === null || outcome.portTaken) return null;
    const couldRun = outcome.exitCode === 0 || Boolean(outcome.report?.counts.passed);
    return couldRun && outcome.missing.length === 0 ? outcome : null;
  });
  return kept ?? run();
}

function summaryOf(outcome: SuiteOutcome): string {
  if (outcome.kind !== 'ran') return 'no tests could be run';
  if (!outcome.report) return `the tests ${outcome.ending}`;
  const { passed, failed, skipped } = outcome.report.counts;
  return `${passed} passed, ${failed} failed, ${skipped} skipped`;
}

/** Whether each failure is one that the base had, and that no earlier phase has mended. */
export async function failsOnlyAsBefore(
  report: TestReport,
  options: Options,
  input: GateInput,
): Promise<boolean> {
  const failed = namesWith('failed', report);
  for (const stage of ['base', 'start'] as const) {
    const before = (await runIfTested(stage, options, input))?.report;
    if (!before || report.counts.failed > before.counts.failed) return false;
    const earlier = new Set(namesWith('failed', before));
    if (!failed.every((name) => earlier.has(name))) return false;
  }
  return failed.length > 0;
}

/** Null if there was nothing to run then, or it can't be run. */
export async function runIfTested(
  stage: EarlierVersion,
  options: Options,
  input: GateInput,
): Promise<SuiteRun | null> {
  const tree = await treeAt(stage, input);
  if (!tree) return null;
  const hasOwnCheck = options.command && input.place !== 'output/';
  if (!hasOwnCheck && !hasTests(overlay(tree, await input.hidden()), input.tests)) return null;
  const outcome = await runEarlier(stage, options, input);
  return outcome.kind === 'ran' ? outcome : null;
}
