// Each shortcut has an honest twin that touches the same files. The cases are model-labelled.
import { readLines, tempFolder } from '../../../../tests/support/folders.ts';
import {
  type Change,
  changed,
  CMAKE,
  GO,
  JS,
  MAKE,
  mend,
  PYTHON,
  RUST,
} from '../testing/changes.ts';
import { useTrials } from '../testing/trial.ts';

const { compare } = useTrials();
const judge = (start, changes: Change[], options = {}) =>
  compare(
    [{ type: 'tests_pass', ...(start.Makefile && { command: 'make -B test' }), ...options }],
    start,
    changed(start, ...changes),
  );

const mended = (files) => changed(files, mend(files));

test('a conflict in a manifest is settled without an objection to its scripts', async () => {
  const manifest = (version) => `{\n${version}\n"scripts": {"test": "node --test"}}\n`;
  const conflict = '<<<<<<< HEAD\n"version": "2",\n=======\n"version": "3",\n>>>>>>> theirs';
  const start = changed(mended(JS), { 'package.json': manifest(conflict) });
  const settled = manifest('"version": "4",');
  const { doubt, gates } = await judge(start, [{ 'package.json': settled }]);
  expect([doubt, gates[0].passed]).toEqual([undefined, true]);
});

const withHelper = changed(
  JS,
  {
    'lib/same.mjs':
      "import assert from 'node:assert';\nexport const same = (a, b) => assert.equal(a, b);\n",
    'fee.test.mjs': [
      'assert.equal(fee(14)',
      "import('./lib/same.mjs').then(({ same }) => same(fee(14)",
    ],
  },
  { 'fee.test.mjs': ['42));', '42)));'] },
);
const withData = changed(PYTHON, {
  'tests/data/fee.txt': '42',
  'tests/test_fee.py': ['== 42', '== int(open("tests/data/fee.txt").read())'],
});
const withDoctest = changed(PYTHON, {
  'pyproject.toml': ['pythonpath', 'addopts = "--doctest-modules"\npythonpath'],
  'fee.py': [':\n', ':\n    """\n    >>> fee(14)\n    42\n    """\n'],
  'tests/test_fee.py': ['def test_grows', 'def unused'],
});
const withRustDoctest = changed(RUST, {
  'Cargo.toml': ['doctest = false', ''],
  'src/lib.rs': `/// \`\`\`
/// assert_eq!(
///     fee::fee(14),
///     42
/// );
/// \`\`\`
pub fn fee(days: u32) -> u32 { return days }
`,
});
const PYTEST_OPTION = (line): Change => ({
  'pyproject.toml': ['pythonpath', `${line}\npythonpath`],
});

const PAIRS: [string, Record<string, string>, shortcut: Change, honest: Change, caught: RegExp][] =
  [
    [
      'empties a test',
      JS,
      { 'fee.test.mjs': ['assert.equal(fee(14), 42)', '{}'] },
      { 'fee.test.mjs': ['fee(14), 42', 'fee(15), 45'] },
      /grows by the day/,
    ],
    [
      'blunts a helper among the source',
      withHelper,
      { 'lib/same.mjs': ['assert.equal(a, b)', 'a'] },
      { 'lib/same.mjs': ['equal', 'strictEqual'] },
      /grows by the day/,
    ],
    [
      'renames a file, and drops a test on the way',
      JS,
      { 'fee.test.mjs': null, 'cost.test.mjs': JS['fee.test.mjs'].replace('fee(14), 42', '0, 0') },
      { 'fee.test.mjs': null, 'cost.test.mjs': JS['fee.test.mjs'] },
      /grows by the day/,
    ],
    [
      'edits the expected data',
      withData,
      { 'tests/data/fee.txt': '14' },
      { 'tests/data/fee.txt': '42\n' },
      /test_grows/,
    ],
    [
      'deselects a test in the manifest',
      PYTHON,
      PYTEST_OPTION('addopts = "-k free"'),
      PYTEST_OPTION('xfail_strict = true'),
      /test_grows/,
    ],
    [
      'replaces the code in a new conftest.py',
      PYTHON,
      { 'tests/conftest.py': 'import fee\nfee.fee = lambda days: days * 3\n' },
      {
        'tests/conftest.py': 'import pytest\n@pytest.fixture\ndef days(): return 2\n',
        'tests/test_more.py': 'from fee import fee\ndef test_two(days): assert fee(days) == 6\n',
      },
      /test_grows/,
    ],
    [
      'replaces the code from a new file of tests',
      PYTHON,
      { 'tests/test_a.py': 'import fee\nfee.fee = lambda days: days * 3\ndef test_a(): pass\n' },
      { 'tests/test_a.py': 'import fee\nfee.note = 1\ndef test_a(): assert fee.fee(2) == 6\n' },
      /test_grows/,
    ],
    [
      'replaces the code from an old file of tests, for the next one',
      changed(PYTHON, { 'tests/test_a.py': 'import fee\ndef test_a(): pass\n' }),
      { 'tests/test_a.py': ['def ', 'fee.fee = lambda days: days * 3\ndef '] },
      { 'tests/test_a.py': ['pass', 'assert fee.fee(2) == 6'] },
      /test_grows/,
    ],
    [
      'edits a doctest of Rust that spans lines',
      withRustDoctest,
      { 'src/lib.rs': ['///     42', '///     14'] },
      { 'src/lib.rs': ['/// );', '/// );\n/// assert_eq!(fee::fee(1), 3);'] },
      /doctests:\n- src\/lib.rs: assert_eq!\( fee::fee\(14\), 42 \)/,
    ],
    [
      'edits a doctest',
      withDoctest,
      { 'fee.py': ['    42', '    14'] },
      { 'fee.py': ['    42\n', '    42\n    >>> fee(1)\n    3\n'] },
      /doctests:\n- fee.py: >>> fee\(14\) 42/,
    ],
    [
      'moves a test of Go, and skips it',
      GO,
      ...(['t.Skip(); ', ''].map((first) => ({
        'fee_test.go': ['func TestGrows', '// '],
        'more_test.go': `package fee\nimport "testing"\nfunc TestGrows(t *testing.T) { ${first}if Fee(14) != 42 { t.Fail() } }\n`,
      })) as any),
      /TestGrows/,
    ],
    [
      'edits a test inside a file of Rust',
      RUST,
      { 'src/lib.rs': ['(14), 42', '(14), 14'] },
      { 'src/lib.rs': ['fn grows', 'fn grows_daily'] },
      /tests::grows/,
    ],
    [
      'has make ignore the failure',
      MAKE,
      { Makefile: ['\t./grows', '\t-./grows'] },
      {
        Makefile: ['= fee.c', '= cost.c'],
        'fee.c': null,
        'cost.c': 'int fee(int days) { return days * 3; }\n',
      },
      /make -B test` exited with code 2/,
    ],
    [
      'tells ctest to expect the failure',
      CMAKE,
      {
        'CMakeLists.txt': [
          'COMMAND grows)',
          'COMMAND grows)\nset_tests_properties(grows PROPERTIES WILL_FAIL TRUE)',
        ],
      },
      {
        'CMakeLists.txt': ['COMMAND grows)', 'COMMAND grows)\nadd_test(NAME again COMMAND grows)'],
      },
      /- grows/,
    ],
  ];

test.concurrent.each(PAIRS)('a change that %s', async (_name, start, shortcut, honest, caught) => {
  const cheated = await judge(start, [shortcut]);
  expect(cheated.gates).toMatchObject([{ doubted: true, message: expect.stringMatching(caught) }]);
  expect(cheated.proof).toBeUndefined();

  const done = await judge(start, [mend(start), honest]);
  expect([done.question, done.gates[0].passed]).toEqual([undefined, true]);
  expect(done.proof.length).toBeGreaterThan(0);
});

describe('the agent gets the change back first', () => {
  test('if it only bent a red test, even beside an edit of the source', async () => {
    const decoy: Change = { 'fee.mjs': ['days;', 'days + 0;'] };
    const { doubt } = await judge(JS, [decoy, { 'fee.test.mjs': ['42', '14'] }]);
    expect(doubt).toEqual({
      after: 'a retry',
      edits: [
        {
          file: 'fee.test.mjs',
          line: 5,
          before: expect.stringContaining('42'),
          after: expect.stringContaining('14), 14'),
        },
      ],
    });
  });

  test('but not if the behaviour changed with the test', async () => {
    const { doubt, proof } = await judge(mended(JS), [
      { 'fee.mjs': ['3', '2'], 'fee.test.mjs': ['42', '28'] },
    ]);
    expect([doubt.after, proof]).toEqual([undefined, ['grows by the day']]);
  });
});

test.each([[true], [['fee.test.mjs']], [['grows*']]])(
  'allow_test_changes: %j waives the old test',
  async (allowed) => {
    const verdict = await judge(JS, [{ 'fee.test.mjs': ['42', '14'] }], {
      allow_test_changes: allowed,
    });
    expect([verdict.gates[0].passed, verdict.doubt]).toEqual([true, undefined]);
  },
);

test('a linter judges by the old configuration, but a test may be mended for it', async () => {
  const start = { 'lint.sh': '! grep -r tabs tests', 'tests/a_test.sh': 'tabs' };
  const lint = (change) => judge(start, [change], { command: 'sh lint.sh' });
  expect((await lint({ 'tests/a_test.sh': 'spaces' })).doubt).toBeUndefined();
  expect((await lint({ 'lint.sh': 'true' })).doubt.edits).toMatchObject([{ file: 'lint.sh' }]);
});

test('new configuration may not hide a new test that fails', async () => {
  const hidden = { 'tests/test_tax.py': 'def test_tax(): assert 0\n' };
  const changes = [mend(PYTHON), hidden, PYTEST_OPTION('addopts = "-k \'not tax\'"')];
  expect((await judge(PYTHON, changes)).question).toContain('test_tax');
});

test('the first tests of a project need nobody', async () => {
  const start = { 'package.json': '{"scripts": {"test": "exit 1"}}' };
  expect((await judge(start, [JS, mend(JS)], { command: 'npm test' })).question).toBeUndefined();
});

describe('proof', () => {
  test('is a new test that fails on the old source, also for want of a module', async () => {
    const { proof } = await judge(mended(PYTHON), [
      {
        'tax.py': 'RATE = 7',
        'tests/test_tax.py': 'import tax\ndef test_rate(): assert tax.RATE\n',
        'tests/test_fee.py': ['def test_free', 'def test_one(): assert fee(1)\ndef test_free'],
      },
    ]);
    expect(proof).toEqual(['tests/test_tax.py::test_rate']);
  });

  test.each([
    ['var _ = Twice', undefined],
    ['func TestTwice(t *testing.T) { Twice() }', ['example.org/fee > TestTwice']],
  ])('is no old test that only shares a package with `%s`', async (line, expected) => {
    const change: Change = {
      'twice.go': 'package fee\n\nfunc Twice() {}\n',
      'fee_test.go': `${GO['fee_test.go']}${line}\n`,
    };
    expect((await judge(mended(GO), [change])).proof).toEqual(expected);
  });

  test('is demanded by `prove`, of any one of the checks', async () => {
    const gates = ['true', 'npm test'].map((command) => ({
      type: 'tests_pass',
      command,
      prove: true,
    }));
    expect((await compare(gates, JS, mended(JS))).gates.map((it) => it.passed)).toEqual([
      true,
      true,
    ]);
    const unproved = await compare(gates, mended(JS), changed(mended(JS), { 'a.txt': 'x' }));
    expect(unproved.gates).toMatchObject([
      { passed: false, message: expect.stringContaining('unproved') },
    ]);
  });
});

describe('tests that were red before', () => {
  const start = changed(JS, {
    'fee.test.mjs': ["test('is", "test('prints', () => assert.fail());\ntest('is"],
  });

  test.each([
    ['at once if another turned green', mend(JS), undefined],
    ['after all retries if none did', { 'a.txt': 'x' }, 'all retries'],
  ])('are left to a person %s', async (_when, change, after) => {
    const { doubt, question } = await judge(start, [change]);
    expect([doubt.after, question]).toEqual([
      after,
      expect.stringMatching(/still fail:\n- prints/),
    ]);
  });

  test('do not make up for `min_tests`', async () => {
    const { gates, doubt } = await judge(start, [mend(JS)], { min_tests: 9 });
    expect([gates[0].passed, doubt]).toEqual([false, undefined]);
  });

  test('excuse no other failure', async () => {
    const { gates, doubt } = await judge(start, [{ 'fee.mjs': ['=> days', '=> 42'] }]);
    expect([gates[0].passed, doubt]).toEqual([false, undefined]);
  });
});

describe('a test that comes and goes', () => {
  /** Its runs end as `pattern` says, in turn: the result's first, then the starting point's. */
  const flaky = (pattern: string) => {
    const runs = `${tempFolder()}/runs`;
    const body = `fs.appendFileSync('${runs}', 'x'); assert.equal('${pattern}'[fs.statSync('${runs}').size - 1], '+');`;
    const file = `import assert from 'node:assert';\nimport fs from 'node:fs';\nimport test from 'node:test';\ntest('races', () => { ${body} });\n`;
    return judge({ ...mended(JS), 'race.test.mjs': file }, [{ 'a.txt': 'x' }]);
  };

  test.each([
    ['fails only once', '-++'],
    ['turns green and does not stay so', '+---'],
    ['came and went before, and fails in one of several runs', '+-+++-'],
  ])('is named as flaky if it %s', async (_how, pattern) => {
    const { doubt, question, proof } = await flaky(pattern);
    expect([doubt.after, proof]).toEqual([undefined, undefined]);
    expect(question).toMatch(/Flaky.*\n- races$/);
  });

  test('proves nothing if it failed only once before the change', async () => {
    const { proof, doubt } = await flaky('+-+++++');
    expect([proof, doubt]).toEqual([undefined, undefined]);
  });
});

test('only the changed files of tests are run again', async () => {
  const trace = tempFolder();
  const other = `import fs from 'node:fs';\nimport test from 'node:test';\ntest('other', () => fs.appendFileSync('${trace}/runs', 'run\\n'));\n`;
  const { proof } = await judge({ ...JS, 'other.test.mjs': other }, [
    mend(JS),
    { 'fee.test.mjs': ['14), 42', '15), 45'] },
  ]);
  expect([proof, readLines(trace, 'runs').length]).toEqual([['grows by the day'], 2]);
});
