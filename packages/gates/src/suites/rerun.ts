// Runs some of the tests once more: only their files if the runner allows that, and else all.
import type { GateOptions } from '@helix/project';
import { type FileSet, textOf, textsOf } from '../file-set.ts';
import { type GateInput, treeAt, type TreeVersion } from '../gate-input.ts';
import { detectRunners } from './detect-runner.ts';
import { isLoadFailure } from './load-failures.ts';
import { narrowCommand } from './narrow.ts';
import { runSuite, type SuiteOutcome } from './run-suite.ts';
import { filesBelow, suiteFolder } from './suite-folder.ts';
import type { SuiteRun } from './suite-run.ts';
import { declaredTests, partsOf, testFilesIn, titleOf } from './test-files.ts';

type Options = GateOptions['tests_pass'];

/** Runs the tests of these files. Null if that can't be done, or if it is not sure that they ran. */
export async function runFiles(
  of: TreeVersion,
  files: readonly string[],
  options: Options,
  input: GateInput,
): Promise<SuiteRun | null> {
  const tree: FileSet = (await treeAt(of, input)) ?? new Map();
  const below = suiteFolder(options);
  const seen = below ? filesBelow(below, tree) : tree;
  const inside = files.map((file) => (below ? file.replace(`${below}/`, '') : file));
  // In a folder project, a command of the user's starts outside the code.
  const startsElsewhere = options.command && !below && input.place === 'output/';
  if (startsElsewhere || files.length === 0 || !inside.every((file) => seen.has(file))) return null;
  const [whole, ...others] = options.command
    ? [options.command]
    : await detectRunners(seen, options);
  const command = whole && others.length === 0 && (await narrowCommand(whole, inside, seen));
  if (!command) return null;

  const run = await runSuite(of, { ...options, command, folder: below ?? '.' }, input);
  if (run.kind !== 'ran' || !run.report || run.report.doubts.length > 0) return null;
  // A threshold of coverage fails every part of a suite.
  if (run.exitCode !== 0 && run.report.counts.failed === 0) return null;
  const names = new Set(run.report.tests.flatMap(({ name }) => [...partsOf(name), titleOf(name)]));
  for (const name of files) {
    const file = tree.get(name);
    const titles = file?.regular ? declaredTests(name, await textOf(file)) : [];
    if (![name, ...titles].some((it) => names.has(it))) return null;
  }
  return run;
}

/** Runs at least the tests of these names. With no name, it runs all. */
export async function runTests(
  of: TreeVersion,
  names: readonly string[],
  options: Options,
  input: GateInput,
): Promise<SuiteOutcome> {
  const files = await filesOfTests(names, (await treeAt(of, input)) ?? new Map(), input);
  const run = await runFiles(of, files, options, input);
  const listed = new Set(run?.report?.tests.map(({ name }) => name));
  const didNotLoad = run?.report?.tests.some(isLoadFailure);
  return run && (didNotLoad || names.every((it) => listed.has(it)))
    ? run
    : runSuite(of, options, input);
}

/** The files that hold these tests, as far as their names or their titles tell. */
export async function filesOfTests(
  names: readonly string[],
  tree: FileSet,
  { tests }: Pick<GateInput, 'tests'>,
): Promise<string[]> {
  const files = new Set(names.map((name) => partsOf(name)[0] ?? '').filter((it) => tree.has(it)));
  const unplaced = names.filter((name) => !tree.has(partsOf(name)[0] ?? ''));
  const titles = new Set(unplaced.flatMap((name) => [...partsOf(name), titleOf(name)]));
  for await (const { path, text } of textsOf(titles.size > 0 ? testFilesIn(tree, tests) : [])) {
    if (declaredTests(path, text).some((title) => titles.has(title))) files.add(path);
  }
  return [...files];
}
