import type { GateOptions } from '@helix/project';
import { changesBetween, overlay } from '../file-set.ts';
import { type EarlierVersion, type GateInput, treeAt } from '../gate-input.ts';
import type { TestReport } from '../reports/test-report.ts';
import { lostTests } from './lost-tests.ts';
import { runSuite, type SuiteOutcome } from './run-suite.ts';
import { hasTests } from './test-files.ts';

type Options = GateOptions['tests_pass'];

/** Runs the tests on an earlier stage of the code, unless this worker has done so for the job. */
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
    return outcome.missing.length === 0 ? outcome : null;
  });
  return kept ?? run();
}

function summaryOf(outcome: SuiteOutcome): string {
  if (outcome.kind !== 'ran') return 'no tests could be run';
  if (!outcome.report) return `the tests ${outcome.ending}`;
  const { passed, failed, skipped } = outcome.report.counts;
  return `${passed} passed, ${failed} failed, ${skipped} skipped`;
}

/** The tests of the starting point that the result no longer runs. */
export async function findLostTests(
  report: TestReport | null,
  options: Options,
  input: GateInput,
): Promise<string[]> {
  const allowed = options.allow_test_changes;
  if (allowed.includes('**') || !(await hasMoved(input))) return [];
  return lostTests(await reportAt('start', options, input), report, allowed, input);
}

/** Whether each failure is one that the base had, and that no earlier phase has mended. */
export async function failsOnlyAsBefore(
  report: TestReport,
  options: Options,
  input: GateInput,
): Promise<boolean> {
  const failed = failedNames(report);
  const stages: EarlierVersion[] = (await hasMoved(input)) ? ['base', 'start'] : ['base'];
  for (const stage of stages) {
    const before = await reportAt(stage, options, input);
    if (!before || report.counts.failed > before.counts.failed) return false;
    const earlier = new Set(failedNames(before));
    if (!failed.every((name) => earlier.has(name))) return false;
  }
  return failed.length > 0;
}

export function failedNames({ tests }: TestReport): string[] {
  return tests.filter((test) => test.status === 'failed').map((test) => test.name);
}

/** Null if there were no tests then, or they can't be run or counted. */
async function reportAt(
  stage: EarlierVersion,
  options: Options,
  input: GateInput,
): Promise<TestReport | null> {
  const tree = await treeAt(stage, input);
  if (!tree || !hasTests(overlay(tree, await input.hidden()), input.tests)) return null;
  const outcome = await runEarlier(stage, options, input);
  return outcome.kind === 'ran' ? outcome.report : null;
}

async function hasMoved(input: GateInput): Promise<boolean> {
  const start = await input.start();
  if (!start) return false;
  const { added, modified, removed } = changesBetween(start, await input.tree());
  return added.length + modified.length + removed.length > 0;
}
