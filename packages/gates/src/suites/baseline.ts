import type { GateOptions } from '@helix/project';
import { changesBetween, overlay } from '../file-set.ts';
import type { TestReport } from '../reports/test-report.ts';
import { treeAt, type EarlierStage, type Submission } from '../submission.ts';
import { lostTests } from './lost-tests.ts';
import { runSuite, type SuiteOutcome } from './run-suite.ts';
import { hasTests } from './test-files.ts';

type Options = GateOptions['tests_pass'];

/** Runs the tests on an earlier stage of the code, unless this worker has done so for the job. */
export async function runEarlier(
  stage: EarlierStage,
  options: Options,
  submission: Submission,
): Promise<SuiteOutcome> {
  const { command, folder, test_path: testPath, test, junit } = options;
  let fresh: Promise<SuiteOutcome> | undefined;
  // Failures are to be expected there, and in the log they would read as the phase's own.
  const quiet = { ...submission, log: (): void => undefined };
  const run = (): Promise<SuiteOutcome> => (fresh ??= runSuite(stage, options, quiet));
  const kept = await submission.remember(
    stage,
    [command, folder, testPath, test, junit],
    async () => {
      const outcome = await run();
      const where = stage === 'base' ? 'On the base' : 'Before this phase';
      submission.log(`${where}, for comparison: ${summaryOf(outcome)}.\n`);
      // A timeout or a taken port may not happen again, and a person may install what is missing.
      if (outcome.kind !== 'ran' || outcome.exitCode === null || outcome.portTaken) return null;
      return outcome.missing.length === 0 ? outcome : null;
    },
  );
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
  submission: Submission,
): Promise<string[]> {
  const allowed = options.allow_test_changes;
  if (allowed.includes('**') || !(await hasMoved(submission))) return [];
  return lostTests(await reportAt('start', options, submission), report, allowed, submission);
}

/** Whether each failure is one that the base had, and that no earlier phase has mended. */
export async function failsOnlyAsBefore(
  report: TestReport,
  options: Options,
  submission: Submission,
): Promise<boolean> {
  const failed = failedNames(report);
  const stages: EarlierStage[] = (await hasMoved(submission)) ? ['base', 'start'] : ['base'];
  for (const stage of stages) {
    const before = await reportAt(stage, options, submission);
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
  stage: EarlierStage,
  options: Options,
  submission: Submission,
): Promise<TestReport | null> {
  const tree = await treeAt(stage, submission);
  if (!tree || !hasTests(overlay(tree, await submission.hidden()), submission.tests)) return null;
  const outcome = await runEarlier(stage, options, submission);
  return outcome.kind === 'ran' ? outcome.report : null;
}

async function hasMoved(submission: Submission): Promise<boolean> {
  const start = await submission.start();
  if (!start) return false;
  const { added, modified, removed } = changesBetween(start, await submission.tree());
  return added.length + modified.length + removed.length > 0;
}
