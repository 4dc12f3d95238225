import { globMatcher } from '@helix/project';
import { type FileSet, type SubmittedFile, textOf, textsOf } from '../file-set.ts';
import type { GateInput, TestGlobs } from '../gate-input.ts';
import { emptyReport, type TestCase, type TestReport } from '../reports/test-report.ts';
import { findFailedSuites, isLoadFailure } from './load-failures.ts';
import { declaredTests, partsOf, skipsIn, testFilesIn, titleOf } from './test-files.ts';

const VOLATILE = /[\da-f.:-]*\d{3}[\da-f.:-]*/gi;
/** pytest numbers the parameters that it can't print, so a new one renames those after it. */
const POSITION = /([[-][a-z_]+)\d+(?=[-\]])/gi;

interface Trees {
  start: FileSet;
  tree: FileSet;
  globs: TestGlobs;
}

/** The tests that the starting point had and that no longer run, unless `allowed` names them. */
export async function lostTests(
  before: TestReport | null,
  after: TestReport | null,
  allowed: readonly string[],
  input: GateInput,
): Promise<string[]> {
  if (allowed.includes('**')) return [];
  const start: FileSet = (await input.start()) ?? new Map();
  const tree = await input.tree();
  const [then, now] = [before ?? emptyReport(), after ?? emptyReport()];
  const unloaded = then.tests.filter(isLoadFailure).map((test) => partsOf(test.name)[0] ?? '');
  const comparable = namesAll(then) && namesAll(now);

  // A time or a random number in a name differs from run to run, though no test was touched.
  const { tests: globs } = input;
  const untouched = testFilesIn(start, globs).every(
    (it) => tree.get(it.path)?.version === it.version,
  );
  const stable = (name: string): string =>
    untouched ? name.replace(VOLATILE, '#') : unnumbered(name);
  const ranNow = ranIn(now).map(nameOf);
  const failedSuites = findFailedSuites(then.tests, now.tests);
  const isMended = (entry: TestCase): boolean => {
    const suite = failedSuites.get(entry);
    if (suite === undefined) return false;
    return !namesAll(now) || ranNow.some((name) => name.startsWith(suite));
  };
  const mended = new Set(then.tests.filter(isMended));
  const due = ranIn(then).filter((test) => !mended.has(test));
  const lost = comparable
    ? withoutMoved(tickOff(due.map(nameOf), ranNow, stable), start, tree)
    : [];
  if (!comparable || unloaded.length + mended.size > 0 || due.length === 0) {
    lost.push(...(await missingFromSource({ start, tree, globs }, now)));
    lost.push(...(await stillNotRun(unloaded, { start, tree, globs }, now)));
  }
  const isAllowed = await allowance(allowed, testFilesIn(start, globs));
  const named = [...new Map(lost.map((name) => [titleOf(name), name])).values()].filter(
    (name) => !isAllowed(name),
  );

  const ranBefore = then.counts.passed + then.counts.failed - unloaded.length - mended.size;
  const fewer = ranBefore - now.counts.passed - now.counts.failed;
  const unexplained = !comparable && named.length === 0 && allowed.length === 0 && fewer > 0;
  return unexplained ? [`${fewer} of ${ranBefore} tests, which the runner does not name`] : named;
}

function unnumbered(name: string): string {
  return name.includes('::') ? name.replace(POSITION, '$1') : name;
}

function nameOf({ name }: TestCase): string {
  return name;
}

function ranIn({ tests }: TestReport): TestCase[] {
  return tests.filter((test) => test.status !== 'skipped' && !isLoadFailure(test));
}

function namesAll({ tests, counts }: TestReport): boolean {
  return tests.filter((test) => test.status === 'passed').length >= counts.passed;
}

/** Two tests may share a name, so each is ticked off once. Returns what is left of both lists. */
function tickOff(
  before: readonly string[],
  after: readonly string[],
  keyOf: (name: string) => string,
): { missing: string[]; added: string[] } {
  const left = new Map<string, string[]>();
  for (const name of after) {
    const twins = left.get(keyOf(name));
    if (twins) twins.push(name);
    else left.set(keyOf(name), [name]);
  }
  const missing = before.filter((name) => left.get(keyOf(name))?.pop() === undefined);
  return { missing, added: [...left.values()].flat() };
}

/** A test may move to another file, but no twin can speak for one whose own file is as it was. */
function withoutMoved(
  { missing, added }: ReturnType<typeof tickOff>,
  start: FileSet,
  tree: FileSet,
): string[] {
  const mayHaveMoved = (name: string): boolean => {
    const file = start.get(partsOf(name)[0] ?? '');
    return file !== undefined && tree.get(file.path)?.version !== file.version;
  };
  const withinFile = (name: string): string => partsOf(name).slice(1).join(' > ');
  const gone = tickOff(missing.filter(mayHaveMoved), added, withinFile).missing;
  return [...missing.filter((name) => !mayHaveMoved(name)), ...gone];
}

/** Tests that were taken out of a file and put in no other, or that an edit made skip. */
async function missingFromSource(
  { start, tree, globs }: Trees,
  after: TestReport,
): Promise<string[]> {
  const differing = (files: FileSet, others: FileSet): SubmittedFile[] =>
    testFilesIn(files, globs).filter((file) => others.get(file.path)?.version !== file.version);
  const kept = new Set((await namesIn(differing(tree, start))).map(titleOf));
  const ran = new Set(ranIn(after).map((test) => titleOf(test.name)));
  const listed = new Set(after.tests.map((test) => titleOf(test.name)));
  const lost: string[] = [];
  for (const file of differing(start, tree)) {
    const edited = tree.get(file.path);
    // pytest does not name a skipped test, and Node's runner not those of a skipped suite.
    const skipsMore =
      edited?.regular &&
      namesAll(after) &&
      skipsIn(await textOf(edited)) > skipsIn(await textOf(file));
    for (const name of await namesIn([file])) {
      const title = titleOf(name);
      if (!ran.has(title) && (!kept.has(title) || listed.has(title) || skipsMore)) lost.push(name);
    }
  }
  return lost;
}

/** Files that could not be loaded before, and that now are gone or left out of the run. */
async function stillNotRun(
  paths: readonly string[],
  { start, tree, globs }: Trees,
  after: TestReport,
): Promise<string[]> {
  const wordsOf = (tests: TestCase[]): Set<string> =>
    new Set(tests.flatMap(({ name }) => [...partsOf(name), titleOf(name)]));
  const seen = wordsOf(after.tests);
  const testFiles = new Set(testFilesIn(tree, globs).map((file) => file.path));
  const unplaced = wordsOf(
    after.tests.filter(({ name }) => !testFiles.has(partsOf(name)[0] ?? '')),
  );
  const lost: string[] = [];
  for (const file of paths.flatMap((path) => start.get(path) ?? [])) {
    const titles = (await namesIn([file])).map(titleOf);
    // A namesake in another file says nothing about a file that is as it was.
    const witnesses = tree.get(file.path)?.version === file.version ? unplaced : seen;
    if (seen.has(file.path) || titles.some((title) => witnesses.has(title))) continue;
    const silent = after.bareFiles?.includes(file.path) ?? false;
    if (!tree.has(file.path) || silent || (titles.length > 0 && namesAll(after)))
      lost.push(file.path);
  }
  return lost;
}

/** A glob may name a test, one of its suites, or its file. */
async function allowance(
  globs: readonly string[],
  testFiles: readonly SubmittedFile[],
): Promise<(name: string) => boolean> {
  const matches = globMatcher(globs);
  const inFiles = await namesIn(testFiles.filter((file) => matches(file.path)));
  const titles = new Set(inFiles.map(titleOf));
  return (name) =>
    [name, titleOf(name), ...partsOf(name)].some(matches) || titles.has(titleOf(name));
}

async function namesIn(files: readonly SubmittedFile[]): Promise<string[]> {
  const names: string[] = [];
  for await (const { path, text } of textsOf(files)) {
    names.push(...declaredTests(path, text).map((title) => `${path} > ${title}`));
  }
  return names;
}
