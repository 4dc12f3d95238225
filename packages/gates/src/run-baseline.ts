/**
 * Runs the set-up and the `tests_pass` gates on a repository's base, before any agent is paid.
 * Tests that are red already become a warning. Tests that can't run, for a reason that no change to
 * the code is meant to remove, become an obstacle, at which the job waits.
 */
import { EMPTY_TREE, type MergeTask, type Result, type TaskResult } from '@helix/model';
import type { GateOptions } from '@helix/project';
import { listSome, plural } from '@helix/text';
import type { TaskContext } from '@helix/workspace';
import { itemized } from './format.ts';
import type { GateInput, SetupFailure } from './gate-input.ts';
import { NoWorkspaceError } from './inputs/task-copies.ts';
import { taskInput } from './inputs/task-input.ts';
import { namesWith } from './reports/test-report.ts';
import { runEarlier } from './suites/baseline.ts';
import type { SuiteOutcome } from './suites/run-suite.ts';
import type { SuiteRun } from './suites/suite-run.ts';

type Options = GateOptions['tests_pass'];

export async function runBaseline(task: MergeTask, context: TaskContext): Promise<TaskResult> {
  const nothing = { tree: EMPTY_TREE };
  const input = taskInput({ ...task, kind: 'check', result: nothing }, context);
  const suites = task.phase.gates
    .filter((gate) => gate.type === 'tests_pass')
    .map((gate) => gate.options as Options);
  try {
    return { kind: 'done', result: { ...nothing, ...(await survey(suites, input)) } };
  } catch (error) {
    if (error instanceof NoWorkspaceError) return error.ending;
    throw error;
  }
}

async function survey(
  suites: Options[],
  input: GateInput,
): Promise<Pick<Result, 'warnings' | 'obstacle'>> {
  const warnings = new Set<string>();
  const obstacles = new Set<string>();
  let isSetUp = false;
  for (const options of suites) {
    const outcome = await runEarlier('base', options, input);
    if (outcome.kind === 'setup-failed') return { obstacle: brokenSetup(outcome) };
    const obstacle = obstacleIn(outcome, options);
    if (obstacle) obstacles.add(obstacle);
    // A base with no tests yet is no fault: the phases may bring them.
    if (outcome.kind !== 'ran') continue;
    isSetUp = true;
    const warning = !obstacle && warningOn(outcome, options);
    if (warning) warnings.add(warning);
  }
  if (!isSetUp || obstacles.size > 0) {
    const shortfalls = await input.inCopy('base', (copy) => Promise.resolve(copy.warnings ?? []));
    if (!Array.isArray(shortfalls)) return { obstacle: brokenSetup(shortfalls) };
    // They may say why a dependency is missing although it is declared.
    if (obstacles.size > 0) for (const shortfall of shortfalls) obstacles.add(shortfall);
  }
  return {
    ...(warnings.size > 0 && { warnings: [...warnings] }),
    ...(obstacles.size > 0 && { obstacle: [...obstacles].join('\n\n') }),
  };
}

function obstacleIn(outcome: Exclude<SuiteOutcome, SetupFailure>, options: Options): string | null {
  if (outcome.kind === 'misconfigured') return `The base's tests can't run: ${outcome.reason}`;
  if (!outcome.missing?.length) return null;
  // The project has said that it does without the tests that fail, and the others do run.
  if (options.allow_failing && outcome.kind === 'ran' && outcome.report?.counts.passed) return null;
  const complaints = itemized(
    "The base's tests can't run, because something that they need is missing:",
    outcome.missing,
  );
  return `${complaints}\nInstall it, or commit it as a dependency if it is not one yet. If the task is to provide it, resume the job.`;
}

function warningOn(run: SuiteRun, { allow_failing: tolerated }: Options): string | null {
  const { report, command, exitCode, ending } = run;
  if (!report || report.counts.failed === 0) {
    return exitCode === 0 ? null : `On the base, \`${command}\` ${ending}.`;
  }
  const consequence = tolerated
    ? 'They are tolerated.'
    : 'If they still fail after the change, a person decides.';
  const names = namesWith('failed', report);
  const which = names.length > 0 ? ` (${listSome(names)})` : '';
  return `Failing on the base already: ${plural(report.counts.failed, 'test')}${which}. ${consequence}`;
}

function brokenSetup({ message, output }: SetupFailure): string {
  const end = output.trim().split('\n').slice(-10).join('\n');
  return `The base can't be set up. ${message}\n${end}`;
}
