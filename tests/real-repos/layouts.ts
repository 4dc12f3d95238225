// Small repositories, one for each common layout. Each has a function `add` and a test of it, and
// needs no registry.
import { selfBuilding, wheel } from '../../packages/workspace/src/testing/python-packages.ts';
import type { Files } from '../support/index.ts';

export interface Layout {
  files: Files;
  /** The file with `a + b`, which the agent changes. */
  source: string;
  /** Writes the lockfile, which is committed. */
  lock?: string;
  /** Committed after the lockfile. */
  later?: Files;
  /** Where `helix do` is run. */
  folder?: string;
  /** Without one, HELIX finds the tests itself. */
  check?: string;
  /** What a person would type in a fresh clone. */
  byHand: string;
}

const JS = 'exports.add = (a, b) => a + b;\n';
const JS_TEST = `require('node:test')('adds', () => {
  require('node:assert').equal(require('core').add(1, 2), 3);
});\n`;
const PY = 'def add(a, b):\n    return a + b\n';
const PY_TEST = `import unittest, calc, helper
class Calc(unittest.TestCase):
    def test_add(self):
        self.assertEqual((calc.add(1, 2), helper.VERSION), (3, "1"))\n`;
const PYTHON = {
  '.gitignore': '.venv\n__pycache__\n',
  'tests/__init__.py': '',
  'tests/test_calc.py': PY_TEST,
  ...wheel('helper', '1'),
};

/** `app` is tested against what `core` builds when it is installed. */
function workspace(
  version: string,
  script: string,
  root: object,
): Pick<Layout, 'files' | 'source'> {
  const files = {
    '.gitignore': 'node_modules\ndist\n',
    'package.json': {
      private: true,
      scripts: { test: 'node --test packages/app/a.test.js' },
      ...root,
    },
    'packages/core/package.json': {
      name: 'core',
      version: '1.0.0',
      main: 'dist/index.js',
      scripts: { [script]: 'mkdir -p dist && cp src/index.js dist/' },
    },
    'packages/core/src/index.js': JS,
    'packages/app/package.json': { name: 'app', version: '1.0.0', dependencies: { core: version } },
    'packages/app/a.test.js': JS_TEST,
    'test/fixtures/broken/package.json': { scripts: { preinstall: 'exit 1' } },
  };
  return { files, source: 'packages/core/src/index.js' };
}

export const LAYOUTS: Record<string, Layout> = {
  'an npm workspace': {
    ...workspace('1.0.0', 'prepare', { workspaces: ['packages/*'] }),
    lock: 'npm install --package-lock-only --ignore-scripts',
    byHand: 'npm ci && npm test',
  },
  'a pnpm workspace': {
    ...workspace('workspace:*', 'prepare', {}),
    lock: 'echo "packages: [packages/*]" > pnpm-workspace.yaml && pnpm install --lockfile-only',
    check: 'pnpm test',
    byHand: 'pnpm install --frozen-lockfile && pnpm test',
  },
  'a yarn workspace': {
    ...workspace('1.0.0', 'postinstall', { workspaces: ['packages/*'] }),
    lock: 'yarn install --ignore-scripts',
    check: 'yarn test',
    byHand: 'yarn install --frozen-lockfile && yarn test',
  },
  'a package in the folder that `do` is run in': {
    files: {
      '.gitignore': 'node_modules\n',
      'core/package.json': { name: 'core', version: '1.0.0' },
      'core/index.js': JS,
      'web/package.json': {
        dependencies: { core: 'file:../core' },
        scripts: { test: 'node --test' },
      },
      'web/a.test.js': JS_TEST,
    },
    source: 'core/index.js',
    folder: 'web',
    byHand: 'cd web && npm install && npm test',
  },
  'a uv workspace whose lockfile is behind': {
    files: {
      ...PYTHON,
      'pyproject.toml': `[project]
name = "app"
version = "1"
requires-python = ">=3.8"
dependencies = ["calc"]
[dependency-groups]
test = ["helper"]
[tool.uv]
no-index = true
find-links = ["wheels"]
workspace.members = ["libs/*"]
sources.calc.workspace = true\n`,
      ...Object.fromEntries(
        Object.entries(selfBuilding()).map(([name, text]) => [`libs/calc/${name}`, text]),
      ),
      'libs/calc/src/calc/__init__.py': PY,
    },
    source: 'libs/calc/src/calc/__init__.py',
    lock: 'uv lock',
    later: wheel('helper', '2'),
    check: 'uv run python -m unittest',
    byHand: 'uv run --group test python -m unittest',
  },
  'a Poetry project': {
    files: {
      ...PYTHON,
      'pyproject.toml': `[tool.poetry]
name = "calc"
version = "1"
packages = [{ include = "calc", from = "lib" }]
dependencies.python = "^3.8"
[tool.poetry.group.test]
optional = true
dependencies.helper.path = "wheels/helper-1-py3-none-any.whl"\n`,
      'lib/calc/__init__.py': PY,
    },
    source: 'lib/calc/__init__.py',
    lock: 'python3 -m venv --without-pip .venv && poetry lock',
    check: 'python -m unittest',
    byHand:
      'python3 -m venv --without-pip .venv && poetry install --with test && poetry run python -m unittest',
  },
  'a src layout with a test extra': {
    files: {
      ...PYTHON,
      ...selfBuilding('optional-dependencies.test = ["helper"]\n'),
      'src/calc/__init__.py': PY,
    },
    source: 'src/calc/__init__.py',
    check: 'pytest',
    byHand:
      'uv venv && uv pip install --no-index -f wheels -e . helper && .venv/bin/python -m unittest',
  },
  'a Go module': {
    files: {
      'go.mod': 'module app\n\ngo 1.18\n\nrequire calc v0.0.0\n\nreplace calc => ./calc\n',
      'calc/go.mod': 'module calc\n\ngo 1.18\n',
      'calc/calc.go': 'package calc\n\nfunc Add(a, b int) int { return a + b }\n',
      'app_test.go': `package app
import ("calc"; "testing")
func TestAdd(t *testing.T) { if calc.Add(1, 2) != 3 { t.Fail() } }\n`,
    },
    source: 'calc/calc.go',
    byHand: 'go test ./...',
  },
  'a Cargo workspace': {
    files: {
      '.gitignore': 'target\n',
      'Cargo.toml': '[workspace]\nmembers = ["calc"]\n',
      'calc/Cargo.toml':
        '[package]\nname = "calc"\nversion = "1.0.0"\n[lib]\ntest = false\ndoctest = false\n',
      'calc/src/lib.rs': 'pub fn add(a: i32, b: i32) -> i32 { a + b }\n',
      'calc/tests/add.rs': '#[test]\nfn adds() { assert_eq!(calc::add(1, 2), 3); }\n',
    },
    source: 'calc/src/lib.rs',
    byHand: 'cargo test',
  },
  'a CMake project': {
    files: {
      'CMakeLists.txt': `cmake_minimum_required(VERSION 3.10)
project(calc C)
enable_testing()
add_executable(adds test/adds.c src/calc.c)
add_test(NAME adds COMMAND adds)\n`,
      'src/calc.c': 'int add(int a, int b) { return a + b; }\n',
      'test/adds.c': 'int add(int, int);\nint main(void) { return add(1, 2) != 3; }\n',
    },
    source: 'src/calc.c',
    byHand: 'cmake -B build && cmake --build build && cd build && ctest',
  },
};
