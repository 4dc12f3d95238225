import path from 'node:path';
import { shellWord } from '@helix/text';
import { type FileSet, matching, textOf } from '../file-set.ts';
import { valueAt } from '../parsing/data-file.ts';
import { isPythonTest, isScriptTest, PYTHON_TEST, SCRIPT_TEST } from './test-files.ts';

/** Which tests to run: those below a path, those of a name, or with neither all. */
export interface Selection {
  path: string | null;
  /** The files that the path matches. */
  files: string[];
  name: string | null;
}

/** The shell line that runs the selected tests, if the tree is of this runner's kind. */
type Detector = (tree: FileSet, only: Selection) => Promise<string | null> | string | null;

const PYTHON_MARKERS = ['pyproject.toml', 'pytest.ini', 'setup.py', 'setup.cfg', 'conftest.py'];

const npm: Detector = async (tree, only) => {
  const script = await testScript(tree);
  if (!script || only.files.some(isPythonTest)) return null;
  // npm appends arguments to the script's last command.
  const tool = /(?:^|&& *)(jest|vitest|mocha|node(?=.* --test\b))(?: [^&|;]*)?$/.exec(script)?.[1];
  // Only the verbose reporters name the tests that passed.
  const verbose = { jest: '--verbose', vitest: '--reporter=verbose' }[tool ?? ''];
  const filter = { node: '--test-name-pattern', mocha: '--grep' }[tool ?? ''] ?? '-t';
  const paths = tool === 'node' ? only.files.filter(isScript) : [only.path];
  const extra = words([verbose, only.name && filter, only.name, ...paths]);
  return extra ? `npm test -- ${extra}` : 'npm test';
};

const pytest: Detector = (tree, { path: where, name }) => {
  if (![...tree.keys()].some(isPythonTest)) return null;
  // The user's own `pip install -e .` would put a package below src/ in reach.
  const inSrc = matching(tree, ['src/**/*.py']).length > 0;
  const prefix = inSrc ? 'PYTHONPATH="${PYTHONPATH:+$PYTHONPATH:}$PWD/src" ' : '';
  return `${prefix}python3 -m pytest ${words([where, name && '-k', name])}`.trim();
};

const cargo: Detector = async (tree, { files, name }) => {
  if (!tree.has('Cargo.toml')) return null;
  const manifest = await textAt(tree, 'Cargo.toml');
  // If the workspace's root is a package too, cargo tests only that one unless it is told.
  const hasMembers = /^\[workspace[.\]]/m.test(manifest) && !/^default-members\b/m.test(manifest);
  const targets = files.flatMap((file) => /^tests\/([^/]+)\.rs$/.exec(file)?.[1] ?? []);
  const only = words([
    hasMembers ? '--workspace' : null,
    ...targets.flatMap((target) => ['--test', target]),
    name,
  ]);
  return `cargo test --no-fail-fast ${only}`.trim();
};

const go: Detector = (tree, { files, name }) => {
  if (!tree.has('go.mod')) return null;
  const packages = files.filter((it) => it.endsWith('.go')).map((it) => `./${path.dirname(it)}`);
  const where = packages.length > 0 ? new Set(packages) : ['./...'];
  return `go test ${words([name && '-run', name, ...where])}`;
};

const ctest: Detector = async (tree, { name }) => {
  if (!/enable_testing|include\s*\(\s*CTest/i.test(await textAt(tree, 'CMakeLists.txt')))
    return null;
  const run = `ctest --output-on-failure ${words([name && '-R', name])}`.trim();
  // A build folder that came with the result is not to be trusted.
  return `build=$(mktemp -d .ctest.XXXXXX) && cmake -S . -B "$build" && cmake --build "$build" && cd "$build" && ${run}`;
};

const make: Detector = async (tree) => {
  const rules = await makefile(tree);
  const target = ['test', 'check'].find((name) => new RegExp(`^${name} *:(?!=)`, 'm').test(rules));
  // Copies have arbitrary times, so a program that came with the result could look up to date.
  return target ? `make -B ${target}` : null;
};

const node: Detector = (tree, { files, name }) => {
  if (![...tree.keys()].some((file) => isScriptTest(file) && isScript(file))) return null;
  const only = words([name && `--test-name-pattern=${name}`, ...files.filter(isScript)]);
  return `node --test ${only}`.trim();
};

const declaredPytest: Detector = (tree, only) => {
  const declared = PYTHON_MARKERS.some((name) => tree.has(name)) || only.files.some(isPythonTest);
  return declared ? pytest(tree, only) : null;
};

export interface Runner {
  detect: Detector;
  /** The files that hold its tests, if they can be told by their names. */
  files?: RegExp;
  /** What such a file has in it, if it really is for this runner. */
  text?: RegExp;
  /** How a script calls it. */
  call: RegExp;
  /** Its own script, which may call other runners. */
  script?: (tree: FileSet) => Promise<string | null>;
  /** A runner whose tests it would take for its own. */
  rival?: Detector;
}

const PYTHON = {
  files: PYTHON_TEST,
  text: /\bdef test/,
  call: /pytest|unittest|test_\w*\.py|\btox\b/,
};

/** A manifest says more than the names of some files do. */
export const RUNNERS: Runner[] = [
  {
    detect: npm,
    call: /\b(npm|pnpm|yarn)\b.* test\b|jest|vitest|mocha|node .*--test/,
    script: testScript,
  },
  { detect: declaredPytest, ...PYTHON },
  { detect: cargo, files: /\.rs$/, text: /#\[(\w+::)?test\]/, call: /\bcargo\b/i },
  { detect: go, files: /_test\.go$/, call: /\bgo\)? test\b/i },
  { detect: ctest, call: /\b(ctest|cmake)\b/i },
  { detect: make, call: /\bmake\b/, script: makefile },
  { detect: pytest, ...PYTHON },
  {
    detect: node,
    files: SCRIPT_TEST,
    text: /['"]node:test['"]/,
    call: /node .*--test/,
    rival: npm,
  },
];

function makefile(tree: FileSet): Promise<string> {
  return textAt(tree, ['GNUmakefile', 'makefile', 'Makefile'].find((name) => tree.has(name)) ?? '');
}

async function testScript(tree: FileSet): Promise<string | null> {
  const script = await packageScript(tree, 'test');
  return script?.includes('no test specified') ? null : script;
}

export async function packageScript(tree: FileSet, name: string): Promise<string | null> {
  const manifest = await textAt(tree, 'package.json');
  try {
    const script = valueAt(JSON.parse(manifest), ['scripts', name]);
    return typeof script === 'string' ? script : null;
  } catch {
    // npm explains a broken manifest better than "no runner" would.
    return manifest === '' ? null : 'unreadable';
  }
}

async function textAt(tree: FileSet, name: string): Promise<string> {
  const file = tree.get(name);
  return file?.regular ? textOf(file) : '';
}

function isScript(file: string): boolean {
  return /\.[cm]?js$/.test(file);
}

function words(values: (string | null | undefined)[]): string {
  return values.flatMap((value) => (value ? shellWord(value) : [])).join(' ');
}
