import { EMPTY_TREE } from '@helix/model';
import { runBaseline } from './run-baseline.ts';
import { nodeTests } from './testing/samples.ts';
import { useTrials } from './testing/trial.ts';

const { run } = useTrials();

/** The real toolchains, with nothing installed and nothing downloaded. */
async function baseline(shared, options = {}, setup = 'true') {
  const ended = await run(runBaseline, {
    shared,
    gates: [{ type: 'tests_pass', ...options }],
    phase: { env: { GOPROXY: 'off', CARGO_NET_OFFLINE: 'true' } },
    project: { setup: { run: setup, key: [], copy: EMPTY_TREE } },
  });
  expect(ended.kind).toBe('done');
  return ended.result;
}

const inTree = (line) => ({ command: `cd "$HELIX_TREE_DIR" && ${line}` });
const node = (specifier, more = {}) => ({
  'a.test.mjs': `import '${specifier}';\n${nodeTests({ adds: '' })}`,
  ...more,
});
const python = (imports, more = {}) => ({
  'tests/test_sums.py': `import ${imports}\ndef test_adds(): pass\n`,
  ...more,
});
const go = (name) => ({
  'go.mod': 'module example.org/calc\n',
  'a_test.go': `package calc\nimport _ "${name}"\n`,
});
const cargo = (source, dependencies = '') => ({
  'Cargo.toml': `[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n${dependencies}`,
  'src/lib.rs': '',
  'tests/sums.rs': source,
});
const cmake = (lines, source = '') => ({
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.16)\nproject(calc C)\nenable_testing()\nadd_executable(t t.c)\n${lines}\n`,
  't.c': `${source}\nint main(void) { return 0; }\n`,
});

test.each([
  ['an import in Node', node('left-out')],
  ['a scoped package', node('@scope/left-out/part')],
  ['a require in Node', { 'a.test.cjs': "require('left-out');" }],
  ['an import inside a test', { 'a.test.mjs': nodeTests({ a: "await import('left-out');" }) }],
  [
    'a package that one file of two needs',
    node('left-out', { 'b.test.mjs': nodeTests({ b: '' }) }),
  ],
  ['an import beside the code in Python', python('left_out, calc', { 'calc.py': '' })],
  ['an import beside code that is yet to write', python('left_out, sums')],
  ['an import of the code', python('calc', { 'calc.py': 'import left_out' })],
  ['an import in conftest.py', python('os', { 'conftest.py': 'import left_out' })],
  ['a requirement', python('left_out', { 'requirements.txt': 'Left-Out>=1\n' })],
  ['a plugin of pytest', python('os', { 'pytest.ini': '[pytest]\nrequired_plugins = left-out' })],
  ['a Python runner', python('os'), inTree('python3 -m left_out')],
  [
    'an import under unittest',
    { 'a.py': '', 'test_a.py': 'import a, left_out' },
    inTree('python3 -m unittest'),
  ],
  ['a Go module', go('example.com/left-out')],
  ['a crate', cargo('', '[dependencies]\nleft-out = "1"')],
  ['a crate that nobody listed', cargo('use left_out::add;')],
  ['a CMake package', cmake('find_package(left_out REQUIRED)')],
  ['a header', cmake('', '#include <left_out/add.h>')],
  ['a library', cmake('target_link_libraries(t left_out)')],
  ['a command', {}, { command: 'left-out --all' }],
  ['a program in a script', { 'package.json': { scripts: { test: 'left-out' } } }],
  ['a program after the tests', node('node:fs'), inTree('node --test && left-out')],
  ['an installed program', { a: '' }, inTree('node_modules/.bin/left-out')],
])('for want of %s, the job waits', async (_what, files, options = {}) => {
  const { obstacle, warnings } = await baseline(files, options);
  expect([obstacle, warnings]).toEqual([expect.stringMatching(/can't run[^]*left.out/), undefined]);
});

test.each([
  ['a file in Node', node('./a.mjs')],
  ['a part of its own package', node('calc/add', { 'package.json': { name: 'calc' } })],
  ['a new member', node('@calc/add', { 'core/package.json': { name: '@calc/core' } })],
  ['a file behind an alias', node('@app/add', { 'tsconfig.json': '{"paths": {"@app/*": []}}' })],
  ['the module that a test is named for', python('calc, sums', { 'calc.py': '' })],
  ['all that a test imports', python('pytest, calc')],
  ['a module of a package', python('calc.add', { 'src/calc/__init__.py': '' })],
  ['a Go package', go('example.org/calc/add')],
  ['a Rust module', cargo('use calc::add::sum;')],
  ['a header in quotes', cmake('', '#include "add.h"')],
  ["a header in the project's folder", cmake('', '#include <calc/add.h>')],
  ['a source, beside an optional package', cmake('find_package(left_out)\nadd_library(a a.c)')],
])('%s that is yet to write is only a warning', async (_what, files) => {
  const { obstacle, warnings } = await baseline(files);
  expect([obstacle, warnings]).toEqual([undefined, [expect.stringMatching(/the base/)]]);
});

test('a script that is yet to write is no obstacle', async () => {
  expect((await baseline({ a: '' }, inTree('./check.sh'))).obstacle).toBeUndefined();
});

test('nor is what a test that passes prints', async () => {
  const prints = `console.log("Cannot find module 'left-out'");`;
  const files = { 'a.test.mjs': nodeTests({ prints, fails: 'throw new Error("no");' }) };
  expect((await baseline(files)).obstacle).toBeUndefined();
});

test('allow_failing does without a file that lacks a package, but not without all', async () => {
  const options = { allow_failing: 'base' };
  const some = await baseline(node('left-out', { 'b.test.mjs': nodeTests({ b: '' }) }), options);
  const all = await baseline(node('left-out'), options);
  expect([some.obstacle, all.obstacle]).toEqual([undefined, expect.stringContaining('left-out')]);
});

test('a set-up that fails is an obstacle, with the end of its output', async () => {
  const { obstacle } = await baseline(node('node:fs'), {}, 'echo no such $((1 + 1)); exit 1');
  expect(obstacle).toMatch(/can't be set up[^]*no such 2/);
});
