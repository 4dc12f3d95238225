import type { GateOptions } from '@helix/project';
import { succeeded } from '@helix/workspace';
import { explainMissingProgram } from '../commands/missing-program.ts';
import { feedbackTail } from '../commands/redact-hidden.ts';
import { endingOf, type Run, runShell } from '../commands/shell.ts';
import { mentionsTakenPort, rerunAloneIfPortTaken } from '../commands/taken-port.ts';
import { type FileSet, textOf } from '../file-set.ts';
import {
  type Copy,
  type GateInput,
  type SetupFailure,
  treeAt,
  type TreeVersion,
} from '../gate-input.ts';
import { fail, type Failure, type Misconfiguration } from '../gate.ts';
import { readRunnerOutput } from '../reports/runner-output.ts';
import { emptyReport, type TestReport } from '../reports/test-report.ts';
import { detectRunners } from './detect-runner.ts';
import { readJunitFiles, removeJunitFiles } from './junit-files.ts';
import { isLoadFailure } from './load-failures.ts';
import { findMissingDependencies } from './missing-dependencies.ts';
import { EARLY_EXIT, runnerEnvironment } from './runner-environment.ts';
import { filesBelow, findFolder, namedFromRoot, suiteFolder } from './suite-folder.ts';
import { type Causes, joinRuns, type SuiteRun } from './suite-run.ts';
import { testFilesIn } from './test-files.ts';

type Options = GateOptions['tests_pass'];

export type SuiteOutcome = SuiteRun | (Failure & Partial<Causes>) | Misconfiguration | SetupFailure;

/** Runs the tests in a fresh copy of the code at that stage. */
export async function runSuite(
  of: TreeVersion,
  options: Options,
  input: GateInput,
): Promise<SuiteOutcome> {
  const tree: FileSet = (await treeAt(of, input)) ?? new Map();
  const below = suiteFolder(options);
  const commands = options.command
    ? [options.command]
    : await detectRunners(below ? filesBelow(below, tree) : tree, options);
  if (commands.length === 0) {
    return fail(
      `No tests were found${options.test_path ? ` at ${options.test_path}` : ''}. Add tests that ` +
        `npm test, pytest, cargo test, go test, ctest or make test runs from ${below ?? 'the root of the code'}.`,
    );
  }

  const runAll = async (copy: Copy): Promise<SuiteOutcome> => {
    const root = copy.treeFolder ?? copy.folder;
    const usual = options.command && options.folder === undefined ? copy.folder : root;
    const folder = below ? await findFolder(below, root) : usual;
    if (!folder) return fail(`The tests run in ${below}, which is not a folder of the code.`);
    const runs: SuiteRun[] = [];
    for (const command of commands) {
      // One report file can't speak for several runners.
      const junit = runs.length === 0 ? options.junit : undefined;
      const run = await runCommand(command, { ...options, junit }, { copy, tree, folder }, input);
      if (run.kind !== 'ran') return run;
      runs.push(run);
    }
    return joinRuns(runs);
  };
  return rerunAloneIfPortTaken(input, () => input.inCopy(of, runAll));
}

async function runCommand(
  command: string,
  options: Options,
  { copy, tree, folder }: { copy: Copy; tree: FileSet; folder: string },
  input: GateInput,
): Promise<SuiteOutcome> {
  const below = suiteFolder(options);
  const reportsIn = below ? { ...copy, folder } : copy;
  if (options.junit) await removeJunitFiles(options.junit, reportsIn);
  const shell = { ...copy, folder, env: await runnerEnvironment(copy) };
  const run = await runShell(command, shell, input, options.timeout);
  const output = withoutFolders(run.output, copy);
  const read = readRunnerOutput(output);
  const printed = read && below ? namedFromRoot(read, below, testFilesIn(tree, input.tests)) : read;
  if (!printed) {
    const missing = await explainMissingProgram(command, run, shell, input);
    if (missing?.kind === 'misconfigured') return missing;
    if (missing) return { ...missing, ...(await causesOf(run, null, tree, input)) };
  }

  const logTail = await feedbackTail(output, input);
  let report = printed && (await withBareFiles(printed, tree));
  if (options.junit && run.exit.kind === 'exited') {
    const written = await readJunitFiles(options.junit, reportsIn);
    if ('kind' in written)
      return { ...written, logTail, ...(await causesOf(run, report, tree, input)) };
    // A report file can't hide what the runner itself printed.
    if (!report || (report.counts.failed <= written.counts.failed && ranAny(report))) {
      report = { ...written, doubts: report?.doubts ?? [] };
    }
  }
  if (output.includes(EARLY_EXIT)) report = doubted(report, EARLY_EXIT);
  if (run.cut) report = doubted(report, 'they printed more than can be read');
  const exitCode = run.exit.kind === 'exited' ? run.exit.code : null;
  const causes = await causesOf(run, report, tree, input);
  return { kind: 'ran', command, exitCode, ending: endingOf(run), report, logTail, ...causes };
}

/** The causes of a failure that may lie outside the code. */
async function causesOf(
  { exit, output }: Run,
  report: TestReport | null,
  tree: FileSet,
  { tests }: GateInput,
): Promise<Causes> {
  if (succeeded(exit) && !report?.counts.failed) return { portTaken: false, missing: [] };
  const messages = report?.tests.flatMap((test) => test.message ?? []) ?? [];
  // Tests that pass may print such errors on purpose. If all tests loaded, only failures count.
  const allLoaded = messages.length > 0 && !report?.tests.some(isLoadFailure);
  const complaints = [...(allLoaded ? [] : [output]), ...messages].join('\n');
  return {
    portTaken: [output, ...messages].some(mentionsTakenPort),
    missing: await findMissingDependencies(complaints, { tree, tests }),
  };
}

function ranAny({ counts }: TestReport): boolean {
  return counts.passed + counts.failed > 0;
}

function doubted(report: TestReport | null, doubt: string): TestReport {
  return { ...(report ?? emptyReport()), doubts: [doubt, ...(report?.doubts ?? [])] };
}

/** Names must be the same in every copy. */
function withoutFolders(output: string, copy: Copy): string {
  const folders = [copy.treeFolder, copy.outputFolder, copy.folder, copy.env.HELIX_PROJECT_DIR];
  return folders.reduce<string>(
    (text, folder) =>
      folder ? text.replaceAll(`file://${folder}/`, '').replaceAll(`${folder}/`, '') : text,
    output,
  );
}

/** A plain script of assertions is one test. An empty file, or a helper, is none. */
async function withBareFiles(report: TestReport, tree: FileSet): Promise<TestReport> {
  const tests = [...report.tests];
  for (const name of report.bareFiles ?? []) {
    const file = tree.get(name);
    const text = file?.regular ? await textOf(file) : '';
    const asserts = /^assert(?:\.\w+)*\(/m.test(text) && !/node:test|process\.\w*exit/i.test(text);
    if (asserts) tests.push({ name, status: 'passed' });
  }
  const passed = report.counts.passed + tests.length - report.tests.length;
  return { ...report, tests, counts: { ...report.counts, passed } };
}
