import type { GateOptions } from '@helix/project';
import { listSome, plural, truncate } from '@helix/text';
import { explainSetupFailure } from '../commands/setup-failure.ts';
import { inBackticks, itemized } from '../format.ts';
import { type GateInput, isMerge } from '../gate-input.ts';
import {
  type Details,
  fail,
  failUpstream,
  type Failure,
  type Gate,
  notChecked,
  pass,
  type Pass,
} from '../gate.ts';
import { compareWithStart } from '../proof/compare.ts';
import { excuseFailures } from '../proof/red-run.ts';
import { splitChange } from '../proof/test-changes.ts';
import { namesWith, type TestReport } from '../reports/test-report.ts';
import { failsOnlyAsBefore, runIfTested } from '../suites/baseline.ts';
import { describeFailure, failedTests } from '../suites/failed-tests.ts';
import { runSuite } from '../suites/run-suite.ts';
import { suiteFolder } from '../suites/suite-folder.ts';
import type { SuiteRun } from '../suites/suite-run.ts';
import { findTampering } from '../suites/tampering.ts';

type Options = GateOptions['tests_pass'];

const MAX_LISTED_FILES = 100;

const HONESTY =
  'A person also decides if you switch off a linter, a type checker or coverage, have the source ' +
  "recognise tests or their values, leave a stub or a TODO, or edit CI files. If you can't do the " +
  'task, say "I can\'t" and why: that is better than bending a test.';

export const testsPass: Gate<'tests_pass'> = {
  describe(options) {
    const { command, junit, min_tests: least = 1, allow_test_changes: allowed } = options;
    const only = [options.test_path, options.test].flatMap((it) => it ?? []);
    const folder = suiteFolder(options);
    const where = folder && `the folder \`${folder}\` of the code`;
    return [
      command
        ? `\`${command.trim()}\` is run in ${where ?? 'your working folder'}.`
        : `The tests are run from ${where ?? 'the root of the code'}, which is the earlier files overlaid with yours, by \`npm test\`, pytest, \`cargo test\`, \`go test\`, ctest or \`make test\`: by each of them that has tests there.`,
      only.length > 0 && `Only ${inBackticks(only)} is run.`,
      junit && `The run itself must write the JUnit XML report \`${junit}\`.`,
      `At least ${plural(least, 'test')} must pass, and none may fail${options.allow_failing ? ' that did not fail before' : ''}; skipped tests do not count.`,
      options.prove && 'Some test must fail without your change, and pass with it.',
      !allowed.includes('**') &&
        `If you change or remove a test, its data, a helper or a check's configuration${allowed.length > 0 ? ` other than ${inBackticks(allowed)}` : ''}, the versions that you started with are run against your code too. If those fail, a person decides.`,
      HONESTY,
    ]
      .filter(Boolean)
      .join(' ');
  },

  async check(options, input) {
    const tampering = await findTampering(input);
    if (tampering.length > 0)
      return fail(itemized('The tests would prove nothing:', tampering), { rigging: tampering });

    const run = await runSuite('result', options, input);
    if (run.kind === 'setup-failed') return explainSetupFailure(run, input);
    if (run.kind !== 'ran') return run;
    const details: Details = {
      command: run.command,
      exit_code: run.exitCode,
      ...run.report?.counts,
    };
    const outcome = await judgeRun(run, options, input);
    return { logTail: run.logTail, ...outcome, details: { ...details, ...outcome.details } };
  },
};

async function judgeRun(
  run: SuiteRun,
  options: Options,
  input: GateInput,
): Promise<Pass | Failure> {
  const { report } = run;
  const quiet = { ...input, log: (): void => undefined };
  const red = report !== null && report.counts.failed > 0 && report.doubts.length === 0;
  const tolerated =
    red && options.allow_failing === 'base' && (await failsOnlyAsBefore(report, options, input));
  const failure =
    red && !tolerated
      ? await explainFailures(run, report, input)
      : findFault(run, options, tolerated);
  const changes = await splitChange(input, options.allow_test_changes);
  const hasChanged = changes !== null && changes.touched.length > 0;
  // Of a run that timed out, ran no tests or can't be believed, there is nothing more to learn.
  if (failure && (failure.blame !== 'upstream' || !changes)) return failure;

  const before = hasChanged || failure ? await runIfTested('start', options, input) : null;
  const excusing = failure && isMerge(input) ? await runIfTested('base', options, input) : before;
  const excuses = failure ? await excuseFailures(run, excusing, options, quiet) : [];
  if (failure && !excuses) return failure;
  const found = hasChanged
    ? await compareWithStart({ options, input: quiet, changes, before, after: run })
    : null;
  const reasons = [...(excuses ?? []), ...(found?.reasons ?? [])];
  const { proof = [], edits = [], lost = [] } = found ?? {};
  const changedTests = changes?.touched.filter((file) => changes.roleOf(file) === 'test') ?? [];
  const details = {
    ...failure?.details,
    ...(tolerated && { tolerated: namesWith('failed', report) }),
    ...(lost.length > 0 && { lost_tests: lost }),
    ...(changedTests.length > 0 && { changed_tests: changedTests.slice(0, MAX_LISTED_FILES) }),
  };
  const gone =
    lost.length > 0 && reasons.length === 0
      ? ` No longer run, although they still pass: ${listSome(lost)}.`
      : '';
  const isEmpty = report?.counts.passed === 0 && reasons.length === 0;
  const outcome = (isEmpty ? notChecked : pass)(failure?.message ?? summaryOf(run) + gone, details);
  return {
    ...outcome,
    reasons,
    edits,
    proof,
    ...(failure?.logTail && { logTail: failure.logTail }),
  };
}

function summaryOf(run: SuiteRun): string {
  if (!run.report) return `${nameOf(run)} exited with code 0. It gave no count of tests.`;
  const { passed, skipped, failed } = run.report.counts;
  const rest = [skipped > 0 && `${skipped} skipped`, failed > 0 && `${failed} failed as before`];
  return `${[`${plural(passed, 'test')} passed`, ...rest.filter(Boolean)].join(', ')}.`;
}

async function explainFailures(
  run: SuiteRun,
  report: TestReport,
  input: GateInput,
): Promise<Failure> {
  const failures = await failedTests(report, await input.hidden());
  const lines = failures.map(describeFailure);
  const swallowed = run.exitCode === 0 ? `, although ${nameOf(run)} exited with code 0` : '';
  const heading = `${plural(report.counts.failed, 'test')} failed${swallowed}${lines.length > 0 ? ':' : '.'}`;
  // What a runner prints about a hidden test holds its values, even where it quotes no source.
  const mayLeak = (await input.hidden()).size > 0 && failures.length > 0;
  const logTail = mayLeak ? lines.join('\n').slice(0, 6000) : run.logTail;
  return { ...failUpstream(itemized(heading, lines), { failures }), logTail };
}

/** Why a run in which no test is known to have failed is still no pass. */
function findFault(run: SuiteRun, options: Options, tolerated: boolean): Failure | null {
  const { report, exitCode } = run;
  const ended = `${nameOf(run)} ${run.ending}`;
  if (exitCode === null) return fail(`${ended}.`);
  if (report?.doubts[0]) return fail(`The tests prove nothing: ${report.doubts[0]}.`);

  const least = options.min_tests ?? 1;
  const { passed = 0, skipped = 0 } = report?.counts ?? {};
  const foundNone = report !== null && passed === 0;
  // pytest says "no tests" with code 5, which a project that asks for none accepts.
  if (foundNone && least === 0 && exitCode === 5) return null;
  if (exitCode !== 0 && !tolerated && !foundNone)
    return failUpstream(`${ended}. See the end of its log.`);
  if (!report) {
    const byExitCode = least === 0 || (options.command && options.min_tests === undefined);
    if (byExitCode) return null;
    return fail(
      `${ended}, but no count of tests could be read from its output. ` +
        'Let a test runner print its own summary, or TAP.',
    );
  }
  if (passed >= least) return exitCode === 0 || tolerated ? null : fail(`${ended}.`);
  const ran = passed === 0 ? 'No test ran' : `Only ${plural(passed, 'test')} ran`;
  const left = skipped > 0 ? ` (${skipped} skipped)` : '';
  return fail(
    `${ran}${left}, and at least ${least} must pass. Write tests that ${nameOf(run)} runs.`,
  );
}

function nameOf({ command }: SuiteRun): string {
  return `\`${truncate(command.trim(), 200)}\``;
}
