import { EMPTY_TREE, type MergeTask, type TaskResult } from '@helix/model';
import type { GateOptions } from '@helix/project';
import type { TaskContext } from '@helix/workspace';
import { misconfigured } from './gate.ts';
import type { SetupFailure, Submission } from './submission.ts';
import { NoWorkspaceError } from './submissions/task-copies.ts';
import { taskSubmission } from './submissions/task-submission.ts';
import { failedNames, runEarlier } from './suites/baseline.ts';
import type { SuiteRun } from './suites/run-suite.ts';
import { counted, listed } from './wording.ts';

/**
 * Runs the set-up and the phase's `tests_pass` gates on a repository's base, before any agent is
 * paid. The result's notes name the tests that are red already.
 */
export async function surveyBase(task: MergeTask, context: TaskContext): Promise<TaskResult> {
  const nothing = { tree: EMPTY_TREE };
  const submission = taskSubmission({ ...task, kind: 'check', result: nothing }, context);
  const suites = task.phase.gates
    .filter((gate) => gate.type === 'tests_pass')
    .map((gate) => gate.options as GateOptions['tests_pass']);
  try {
    return await survey(suites, submission);
  } catch (error) {
    if (error instanceof NoWorkspaceError) return error.ending;
    throw error;
  }
}

async function survey(
  suites: GateOptions['tests_pass'][],
  submission: Submission,
): Promise<TaskResult> {
  const notes = new Set<string>();
  let isSetUp = false;
  for (const options of suites) {
    const outcome = await runEarlier('base', options, submission);
    if (outcome.kind === 'setup-failed') return brokenSetup(outcome);
    if (outcome.kind === 'misconfigured') return outcome;
    // A base with no tests yet is no fault: the phases may bring them.
    if (outcome.kind !== 'ran') continue;
    isSetUp = true;
    const note = noteOn(outcome, options);
    if (note) notes.add(note);
  }
  const failure = isSetUp ? null : await submission.inCopy('base', () => Promise.resolve(null));
  if (failure) return brokenSetup(failure);
  return {
    kind: 'done',
    result: { tree: EMPTY_TREE, ...(notes.size > 0 && { warnings: [...notes] }) },
  };
}

function noteOn(
  run: SuiteRun,
  { allow_failing: tolerated }: GateOptions['tests_pass'],
): string | null {
  const { report, command, exitCode, ending } = run;
  if (!report || report.counts.failed === 0) {
    return exitCode === 0 ? null : `On the base, \`${command}\` ${ending}.`;
  }
  const consequence = tolerated
    ? 'They are tolerated.'
    : 'The phases must make them pass, unless tests_pass has allow_failing: base.';
  const names = failedNames(report);
  const which = names.length > 0 ? ` (${listed(names)})` : '';
  return `Failing on the base already: ${counted(report.counts.failed, 'test')}${which}. ${consequence}`;
}

function brokenSetup({ message, output }: SetupFailure): TaskResult {
  const end = output.trim().split('\n').slice(-10).join('\n');
  return misconfigured(
    `The base can't be set up. ${message} Correct "setup" in project.yaml.\n${end}`,
  );
}
