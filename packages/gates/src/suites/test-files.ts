import { type FileSet, matching, type SubmittedFile } from '../file-set.ts';
import type { TestGlobs } from '../gate-input.ts';

export const SCRIPT_TEST =
  /(?:[._-](?:test|spec)|(?:^|\/)(?:(?:tests?|__tests__)\/.*|test-[^/]*|test))\.[cm]?[jt]sx?$/;
export const PYTHON_TEST = /(?:(?:^|\/)test_[^/]*|_test)\.py$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const TEST_NAMES = [SCRIPT_TEST, PYTHON_TEST, /_test\.go$/, /\.rs$/];

const TEST_FILE =
  /(?:^tests?|^test[-_].*|[._-](?:test|spec|unittest)s?|\.test-d)\.(?:[cm]?[jt]sx?|py|go|rs|c|cc|cpp|rb|exs|dart|lua|sh)$|Tests?\.(?:java|kt|scala|cs|php|swift|cpp)$|\.(?:bats|t|feature)$/;

/** How each language declares a test that is not skipped; the last group is its title. */
const DECLARATIONS: [RegExp, RegExp][] = [
  [SCRIPT, /^[ \t]*(?:await |import .*?; )?(?:test|it|t)\(\s*(['"`])((?:(?!\1)[^\\$\n])+)\1/gm],
  [/\.py$/, /^[ \t]*(?:async )?def (test\w*)\(/gm],
  [/\.go$/, /^func (Test(?!Main\()\w*)\(/gm],
  [/\.rs$/, /#\[(?:\w+::)?test\]\s*(?:#\[should_panic.*\s*)?(?:async )?fn (\w+)/g],
];

const BLOCK_COMMENT = /^[ \t]*\/\*[^]*?(?:\*\/|$(?![^]))/gm;
const SKIP =
  /[.@](?:skip|xfail|todo|only)|\b(?:xit|xtest|xdescribe|fit|fdescribe)\(|\b(?:skip|todo):/g;

/** A file of tests, in any language. A helper or data in a folder of tests is not one. */
export function isNamedLikeTest(path: string): boolean {
  return TEST_FILE.test(path.slice(path.lastIndexOf('/') + 1));
}

export function isPythonTest(path: string): boolean {
  return PYTHON_TEST.test(path);
}

export function isScriptTest(path: string): boolean {
  return SCRIPT_TEST.test(path);
}

/** Whether any file may hold tests. A glob with a slip in it must not switch the comparison off. */
export function hasTests(files: FileSet, globs: TestGlobs): boolean {
  const hint = /(?:^|[/._-])(?:tests?|specs?)[/._-]|\.(?:rs|bats|t)$|(?:^|\/)CMakeLists\.txt$/i;
  return (
    [...files.keys()].some((path) => hint.test(path) || isNamedLikeTest(path)) ||
    testFilesIn(files, globs).length > 0
  );
}

/** The files that the repository calls its tests, or else those that are named like tests. */
export function testFilesIn(files: FileSet, globs: TestGlobs): SubmittedFile[] {
  if (globs) return matching(files, globs);
  return matching(files, []).filter(({ path }) => TEST_NAMES.some((name) => name.test(path)));
}

/** The titles that can be read off a file's text, for when its tests can't be run or are not named. */
export function declaredTests(path: string, text: string): string[] {
  return testBodies(path, text).map(({ title }) => title);
}

/** A body reaches to the next test, or to the next line that is not indented. */
export function testBodies(path: string, text: string): { title: string; body: string }[] {
  const [, declaration] = DECLARATIONS.find(([name]) => name.test(path)) ?? [];
  const code = SCRIPT.test(path) ? text.replace(BLOCK_COMMENT, '') : text;
  const matches = declaration ? [...code.matchAll(declaration)] : [];
  return matches.map((match, at) => {
    const [body = ''] = code.slice(match.index, matches[at + 1]?.index).split(/\n(?=[^\s)])/, 1);
    return { title: match.at(-1) ?? '', body: body.trim() };
  });
}

/** How often a file of JavaScript or Python asks its runner to leave tests out. */
export function skipsIn(text: string): number {
  return text.match(SKIP)?.length ?? 0;
}

/** The file, suites and title of which a test's name is made. */
export function partsOf(name: string): string[] {
  return name.split(/ > |::/);
}

/** A test's title as its source has it. */
export function titleOf(name: string): string {
  const last = partsOf(name).at(-1) ?? name;
  return /^(?:[\w.]+\.)?(test\w*)(?:\[.*\])?$/.exec(last)?.[1] ?? last;
}
