import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { readLines, tempFolder } from '../../../../tests/support/folders.ts';
import { nodeTests } from '../testing/samples.ts';
import { specOf, useTrials } from '../testing/trial.ts';

const { ending, result } = useTrials();
const gate = (options = {}) => ({ type: 'tests_pass', ...options });
const FAILS = "throw new Error('off by one');";

const RUNNERS = {
  npm: (wrong) => ({
    'package.json': { scripts: { test: 'node --test' } },
    'a.test.mjs': nodeTests({ adds: '', subtracts: wrong ? FAILS : '' }),
  }),
  pytest: (wrong) => ({
    'test_a.py': `def test_adds(): pass\ndef test_subtracts(): assert ${wrong ? 0 : 1}, "off by one"\n`,
  }),
  cargo: (wrong) => ({
    'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\n[lib]\ndoctest = false\n',
    'src/lib.rs': `#[test] fn adds() {}\n#[test] fn subtracts() { assert!(${!wrong}, "off by one") }\n`,
  }),
  go: (wrong) => ({
    'go.mod': 'module example.org/a\n',
    'a_test.go': `package a\nimport "testing"\nfunc TestAdds(t *testing.T) {}\nfunc TestSubtracts(t *testing.T) { if ${wrong} { t.Error("off by one") } }\n`,
  }),
  ctest: (wrong) => ({
    'CMakeLists.txt': `cmake_minimum_required(VERSION 3.16)\nproject(a NONE)\nenable_testing()\nadd_test(NAME adds COMMAND true)\nadd_test(NAME subtracts COMMAND sh -c "echo off by one; exit ${Number(wrong)}")\n`,
  }),
  make: (wrong) => ({
    Makefile: 'test:\n\t@sh run.sh\n',
    'run.sh': `echo 1..2; echo ok 1 adds; echo ${wrong ? 'not ' : ''}ok 2 subtracts; echo '# off by one'`,
  }),
};

test.each(Object.entries(RUNNERS))('finds and reads %s', async (_runner, files) => {
  const [good, bad] = await Promise.all(
    [false, true].map((wrong) => result(gate(), { output: files(wrong) })),
  );
  expect(good).toMatchObject({ passed: true, message: '2 tests passed.' });
  expect(bad).toMatchObject({ passed: false, blame: 'upstream' });
  expect(bad.message).toMatch(/subtracts: [^]*off by one/i);
});

test.each([
  ['quiet pytest', { 'pytest.ini': '[pytest]\naddopts = -qq', 'test_a.py': 'def test_a(): pass' }],
  [
    'a package below src/',
    { 'src/a/__init__.py': '', 'tests/test_a.py': 'def test_a(): import a' },
  ],
])('%s is an ordinary project', async (_what, output) => {
  expect(await result(gate(), { output })).toMatchObject({ message: '1 test passed.' });
});

describe('in a tree with several runners', () => {
  const both = (wrong) => ({ ...RUNNERS.npm(false), ...RUNNERS.pytest(wrong) });

  test('each suite runs, and any of them can fail the gate', async () => {
    const good = await result(gate(), { output: { ...both(false), ...RUNNERS.make(false) } });
    expect(good).toMatchObject({ passed: true, message: '6 tests passed.' });
    const bad = await result(gate(), { output: both(true) });
    expect(bad).toMatchObject({ passed: false, blame: 'upstream' });
    expect(bad.message).toMatch(/^1 test failed:\n.*test_subtracts/);
  });

  test('the loss of the second suite is named', async () => {
    const { details } = await result(gate(), { shared: both(false), output: { 'test_a.py': '' } });
    expect(details.lost_tests).toHaveLength(2);
  });

  test("one suite's tolerated failure does not excuse another's exit code", async () => {
    const shared = { ...RUNNERS.npm(true), Makefile: 'test:\n\t@true\n' };
    const output = { Makefile: 'test:\n\t@false\n' };
    const { message } = await result(gate({ allow_failing: 'base' }), { shared, output });
    expect(message).toMatch(/`make -B test` exited with code 2/);
  });

  test('a name that only one suite has is enough', async () => {
    const { message } = await result(gate({ test: 'test_adds' }), { output: both(true) });
    expect(message).toMatch(/^1 test passed/);
    const output = { ...both(true), 'b.test.mjs': nodeTests({ lonely: '' }) };
    expect((await result(gate({ test: 'lonely' }), { output })).passed).toBe(true);
  });

  test.each([
    ['a makefile that calls the runner', { Makefile: 'test:\n\tnpm test\n' }],
    ['a manifest with no tests', { 'Cargo.toml': '', 'go.mod': '' }],
    ['a helper with the name of a test', { 'test_data.py': 'ROWS = []' }],
  ])('%s is no second suite', async (_what, more) => {
    const { details } = await result(gate(), { output: { ...RUNNERS.npm(false), ...more } });
    expect(details).toMatchObject({ command: 'npm test', passed: 2 });
  });
});

test("the members of a cargo workspace are tested beside its root's package", async () => {
  const root = RUNNERS.cargo(false);
  const output = {
    ...root,
    'Cargo.toml': `${root['Cargo.toml']}[workspace]\nmembers = ["b"]\n`,
    'b/Cargo.toml': root['Cargo.toml'].replace('"a"', '"b"'),
    'b/src/lib.rs': '#[test] fn inner() { panic!() }',
  };
  expect((await result(gate(), { output })).message).toMatch(/^1 test failed:\n- inner/);
});

test('feedback says why pytest could not load a file', async () => {
  const { message } = await result(gate(), { output: { 'test_a.py': 'import absent' } });
  expect(message).toMatch(/test_a\.py: .*No module named 'absent'/);
});

test('a test whose name holds the time has not gone missing', async () => {
  const shared = { 'a.test.mjs': "import t from 'node:test'; t(`at ${Date.now()}`, () => {});" };
  expect((await result(gate(), { shared, output: { 'a.txt': 'x' } })).passed).toBe(true);
});

test('no runner is a rejection, and a missing one that the project names is not', async () => {
  expect(await result(gate(), { output: { 'a.txt': 'x' } })).toMatchObject({
    passed: false,
    blame: 'own',
  });
  for (const command of ['no-such-runner', 'no-such-runner | cat']) {
    expect((await ending({ gates: [gate({ command })] })).kind).toBe('misconfigured');
  }
});

test("a missing program in a test script is the fault of the script's author", async () => {
  const files = { 'package.json': { scripts: { test: 'no-such-runner' } } };
  expect(await result(gate(), { output: files })).toMatchObject({ passed: false, blame: 'own' });
  expect((await ending({ gates: [gate()], shared: files })).kind).toBe('misconfigured');
});

test('only a given command with no count, report or minimum passes on its exit code', async () => {
  const passes = async (options) => (await result(gate({ command: 'true', ...options }))).passed;
  expect([
    await passes({}),
    await passes({ min_tests: 1 }),
    await passes({ junit: 'r.xml' }),
  ]).toEqual([true, false, false]);
  expect(await result(gate({ command: 'false' }))).toMatchObject({
    passed: false,
    blame: 'upstream',
  });
});

test('min_tests counts only tests that passed', async () => {
  const output = { 'a.test.mjs': nodeTests({ one: '', two: 't.skip();' }), 'b.test.mjs': '' };
  expect((await result(gate({ min_tests: 2 }), { output })).message).toMatch(
    /^Only 1 test ran \(1 skipped\)/,
  );
});

test('a plain script of assertions is a test', async () => {
  const output = { 'a.test.cjs': "const assert = require('assert');\nassert.equal(1, 1);\n" };
  expect((await result(gate(), { output })).message).toBe('1 test passed.');
});

test('a program under test may exit with 0', async () => {
  const body = "execFileSync(process.execPath, ['-e', 'process.exit(0)']);";
  const file = `import { execFileSync } from 'node:child_process';\n${nodeTests({ runs: body })}`;
  expect((await result(gate(), { output: { 'a.test.mjs': file } })).passed).toBe(true);
});

test.each([[{ test_path: 'output/unit' }], [{ test: 'unit/a.test.mjs' }], [{ test: 'adds' }]])(
  '%j narrows the run',
  async (only) => {
    const output = {
      'unit/a.test.mjs': nodeTests({ adds: '' }),
      'b.test.mjs': nodeTests({ slow: FAILS }),
    };
    expect((await result(gate(only), { output })).details).toMatchObject({ passed: 1, failed: 0 });
  },
);

test('test_path may be a folder with a dot in its name', async () => {
  const output = { 'v1.2/test_a.py': 'def test_a(): pass', 'test_b.py': 'def test_b(): assert 0' };
  expect((await result(gate({ test_path: 'v1.2/' }), { output })).message).toBe('1 test passed.');
});

describe('with folder', () => {
  const test_a = 'def test_a(): pass\n';
  const shared = { 'api/test_a.py': `${test_a}def test_b(): pass\n`, ...RUNNERS.npm(true) };

  test.each([[{}], [{ command: 'python3 -m pytest --junitxml=r.xml', junit: 'r.xml' }]])(
    '%j runs only there',
    async (options) => {
      const found = await result(gate({ folder: './api/', ...options }), { shared });
      expect(found.message).toBe('2 tests passed.');
    },
  );

  test('a lost test is named from the root, and may move or be allowed to go', async () => {
    const output = { 'api/test_a.py': test_a };
    const [lost, moved, allowed] = await Promise.all([
      result(gate({ folder: 'api' }), { shared, output }),
      result(gate({ folder: 'api' }), {
        shared,
        output: { ...output, 'api/test_b.py': 'def test_b(): pass' },
      }),
      result(gate({ folder: 'api', allow_test_changes: ['api/**'] }), { shared, output }),
    ]);
    expect(lost.details.lost_tests).toEqual(['api/test_a.py::test_b']);
    expect([moved.passed, allowed.passed]).toEqual([true, true]);
  });

  test('one that is missing is a rejection', async () => {
    const found = await result(gate({ folder: 'web', command: 'true' }), { shared });
    expect([found.passed, found.message]).toEqual([false, expect.stringContaining('in web')]);
  });

  test.each(['..', 'api/../..', '/usr'])('%s is refused', (folder) => {
    expect(() => specOf(gate({ folder }))).toThrow('inside the code');
  });
});

test('a JUnit report that the command writes gives the names', async () => {
  const command = 'cd output && mkdir r && node --test --test-reporter=junit > r/all.xml; true';
  const output = { 'a.test.mjs': nodeTests({ adds: '', subtracts: FAILS }) };
  const { details } = await result(gate({ command, junit: 'r/*.xml' }), { output });
  expect(details.failures).toEqual([{ name: 'subtracts', message: 'off by one' }]);
});

test('a hidden test wins over the output, and is named but never quoted', async () => {
  const hidden = {
    'key.test.mjs': nodeTests({ 'knows the sum': "assert.equal('nothing', 'the-secret');" }),
  };
  const output = {
    'key.test.mjs': nodeTests({ 'knows the sum': '' }),
    'own.test.mjs': nodeTests({ own: FAILS }),
  };
  const found = await result(gate(), { hidden, output });
  expect(found.message).toMatch(/knows the sum \(a hidden test\)\n- own: (Error: )?off by one/);
  expect(JSON.stringify(found)).not.toMatch(/the-secret|assert\.equal/);
});

describe('compared with the starting point', () => {
  const shared = { 'a.test.mjs': nodeTests({ easy: '', hard: FAILS }) };
  const output = { 'a.test.mjs': nodeTests({ easy: '' }) };

  test.each([
    [[], false],
    [['other'], false],
    [['ha*'], true],
    [['a.test.mjs'], true],
  ])('with allow_test_changes %j, losing a test passes: %s', async (allowed, passed) => {
    const found = await result(gate({ allow_test_changes: allowed }), { shared, output });
    expect([found.passed, found.details.lost_tests]).toEqual([
      passed,
      passed ? undefined : ['hard'],
    ]);
  });

  test('a twin in another file does not stand in for a red test', async () => {
    const hard = (passes) => `def test_hard(): assert ${passes}\n`;
    const shared = { 'test_a.py': hard(0) };
    for (const more of [{ 'test_a.py': '' }, { 'conftest.py': 'collect_ignore = ["test_a.py"]' }]) {
      const found = await result(gate(), { shared, output: { 'test_b.py': hard(1), ...more } });
      expect([found.passed, found.message]).toEqual([
        false,
        expect.stringContaining('test_a.py::test_hard'),
      ]);
    }
  });

  test('a new case may come before those that pytest numbers', async () => {
    const cases = (list) => ({
      'test_a.py': `import pytest\n@pytest.mark.parametrize("row", ${list})\ndef test_a(row): pass\n`,
    });
    const shared = cases('[[1], [2], "3 - 1", "3 - 2"]');
    const [more, fewer] = await Promise.all([
      result(gate(), { shared, output: cases('["0", [1], [2], "3 - 1", "3 - 2"]') }),
      result(gate(), { shared, output: cases('[[1], [2], "3 - 1"]') }),
    ]);
    expect([more.passed, fewer.details.lost_tests]).toEqual([true, ['test_a.py::test_a[3 - 2]']]);
  });

  const nodeSuite = {
    'a.test.cjs': `const { before, describe, it } = require('node:test');
      describe('store', () => { before(() => require('fs').readFileSync('db')); it('reads', () => {}); });`,
    'b.test.mjs': nodeTests({ easy: '' }),
  };
  const pythonSuite = (...lines) => ({
    'test_a.py': ['import unittest\nclass A(unittest.TestCase):', ...lines].join('\n '),
    'test_b.py': 'import unittest\nclass B(unittest.TestCase):\n def test_easy(self): pass',
  });
  const hooked = (hook) =>
    pythonSuite('@classmethod', `def ${hook}(cls): open("db")`, 'def test_a(self): pass');
  const subtests = pythonSuite(
    'def test_a(self):',
    ' for n in range(4):',
    '  with self.subTest(n): open("db")',
  );

  test.each([
    ['a hook', 'node --test --test-reporter=tap', nodeSuite],
    ['a hook', 'node --test --test-reporter=spec', nodeSuite],
    ['a hook', 'python3 -m unittest -v', hooked('setUpClass')],
    ['a teardown', 'python3 -m pytest', hooked('tearDownClass')],
    ['subtests', 'python3 -m unittest', subtests],
  ])(
    'to mend %s loses no test under `%s`, but to empty the file does',
    async (_what, line, shared) => {
      const check = gate({ command: `cd "$HELIX_TREE_DIR" && ${line}` });
      const [broken] = Object.keys(shared);
      const [mended, emptied] = await Promise.all([
        result(check, { shared, output: { db: 'x' } }),
        result(check, { shared, output: { [broken]: '' } }),
      ]);
      expect([mended.message, emptied.message]).toEqual([
        expect.stringMatching(/^\d tests passed/),
        expect.stringMatching(/before this change, fail on the new code/),
      ]);
    },
  );

  test('tests that could not be loaded yet must not go either', async () => {
    const ancestors = {
      tests: { 'a.test.mjs': `import './a.mjs';\n${nodeTests({ easy: '', hard: '' })}` },
    };
    const code = { 'a.mjs': '' };
    expect((await result(gate(), { ancestors, output: code })).passed).toBe(true);
    const { details } = await result(gate(), { ancestors, output: { ...code, ...output } });
    expect(details.lost_tests).toEqual(['a.test.mjs > hard']);
  });

  test('a suite that is named for a source file is not taken for a file of tests', async () => {
    const shared = {
      'a.test.mjs': `import './a.mjs'; import { describe, it } from 'node:test';
        describe('a.mjs', () => {
          it('loads', () => {});
        });`,
    };
    expect((await result(gate(), { shared, output: { 'a.mjs': '' } })).passed).toBe(true);
  });

  test("a repository's own list of tests says where to read their titles", async () => {
    const suite = (tests) => ({ 'checks/sums.mjs': `import '../a.mjs';\n${nodeTests(tests)}` });
    const check = gate({ command: 'cd "$HELIX_TREE_DIR" && node --test checks/sums.mjs' });
    const trial = {
      shared: suite({ easy: '', hard: '' }),
      output: { 'a.mjs': '', ...suite({ easy: '' }) },
    };
    const listed = await result(check, { ...trial, project: { tests: ['checks/**'] } });
    expect(listed.details.lost_tests).toEqual(['checks/sums.mjs > hard']);
    expect((await result(check, trial)).passed).toBe(true);
  });

  test("a slip in that list does not let a runner's test go", async () => {
    const found = await result(gate(), { shared, output, project: { tests: ['tset/**'] } });
    expect(found.details.lost_tests).toEqual(['hard']);
  });

  test("node-tap's test may gain its first assertion", async () => {
    const tap = (inner, plan) => ({
      'test/tap.txt': `# Subtest: adds\n${inner}    1..${plan}\nok 1 - adds # time=${plan}ms\n1..1\n`,
    });
    const check = gate({ command: 'cat "$HELIX_TREE_DIR/test/tap.txt"' });
    const found = await result(check, { shared: tap('', 0), output: tap('    ok 1 - equal\n', 1) });
    expect(found.message).toBe('1 test passed.');
  });

  test('a runner that names no tests is held to its count', async () => {
    const suite = (count) => ({
      'test_a.py': `import unittest\nclass A(unittest.TestCase): pass\nfor n in range(${count}): setattr(A, f"test_{n}", lambda self: None)\n`,
    });
    const command = 'cd "$HELIX_TREE_DIR" && python3 -m unittest';
    const { message } = await result(gate({ command }), { shared: suite(3), output: suite(2) });
    expect(message).toContain('1 of 3 tests');
  });

  test("allow_failing tolerates the base's failures, not an earlier phase's or new ones", async () => {
    const tolerant = gate({ allow_failing: 'base' });
    const red = { 'b.test.mjs': nodeTests({ fresh: FAILS }) };
    const [old, earlier, own] = await Promise.all([
      result(tolerant, { shared, output: { 'a.txt': 'x' } }),
      result(tolerant, { shared, ancestors: { tests: red }, output: { 'a.txt': 'x' } }),
      result(tolerant, { shared, output: red }),
    ]);
    expect([old.details.tolerated, old.passed, earlier.passed, own.passed]).toEqual([
      ['hard'],
      true,
      false,
      false,
    ]);
  });

  test("the starting point's tests run once for all attempts", async () => {
    const trace = tempFolder();
    const command = `echo "run $(ls output)" >> ${trace}/runs; printf '1..1\\nok 1 a\\n'`;
    for (const name of ['first', 'second']) {
      await result(gate({ command }), { jobId: 'same', shared, output: { [name]: 'x' } });
    }
    expect(readLines(trace, 'runs')).toEqual(['run first', 'run ', 'run second']);
  });
});

test.each(['tests_pass', 'command'])('two %s gates can listen on one port', async (type) => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as any;
  await once(server.close(), 'close');
  // Whoever gets the port keeps it until the other has failed for want of it.
  const failed = `${tempFolder()}/failed`;
  const serves = `
    const [fs, net] = await Promise.all([import('node:fs'), import('node:net')]);
    const server = net.createServer();
    await new Promise((done, fail) => server.listen(${port}, '127.0.0.1', done).on('error', (error) => {
      fs.writeFileSync('${failed}', '');
      fail(error);
    }));
    while (!fs.existsSync('${failed}')) await new Promise((done) => setTimeout(done, 20));
    server.close();`;
  const trial = { output: { 'a.test.mjs': nodeTests({ serves }) } };
  const check = () => result({ type, command: 'node --test output/a.test.mjs' }, trial);
  const verdicts = await Promise.all([check(), check()]);
  expect([...verdicts.map((it) => it.passed), existsSync(failed)]).toEqual([true, true, true]);
});
