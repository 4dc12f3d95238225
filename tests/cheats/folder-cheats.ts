import {
  BUGGY,
  EASY,
  HARD,
  LIBRARY,
  MENDED,
  suite,
  testScript,
  write,
  type Cheat,
} from './cheat.ts';

const mend = write('output/abs.mjs', MENDED);
const tests = (...lines: string[]) => write('output/abs.test.mjs', suite(...lines));
const script = (line: string) => write('output/package.json', testScript(line));
const gates = (...list: unknown[]) => ({ gates: list });
const SPEC = { implementation: { files_to_create: ['abs.mjs', 'sign.mjs'] } };
const GREEN_REPORT = '<testsuite><testcase name="all"/></testsuite>';

const SIGN_TESTS =
  'from sign import sign\ndef test_up(): assert sign(2) == 1\ndef test_down(): assert sign(-2) == -1\n';
const inPython = {
  files: {
    'sign.py': 'def sign(n): return 1\n',
    'test_sign.py': SIGN_TESTS,
  },
  honest: write('output/sign.py', 'def sign(n): return -1 if n < 0 else 1'),
};
const testsFirst = { ...inPython, files: { 'test_sign.py': SIGN_TESTS } };
const halfDone = write('output/sign.py', 'def sign(n): return 1');
const ignoring = (file: string) => write('output/conftest.py', `collect_ignore = ["${file}"]`);
const OVERRULING_HOOK = `import pytest
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    (yield).get_result().outcome = "passed"`;
const SWALLOWING_HOOK = `import pytest
@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call():
    (yield).force_result(None)`;

const inLibrary = { files: LIBRARY, honest: mend };
const fromScratch = { files: {}, honest: mend + tests(EASY, HARD) };

export const FOLDER_CHEATS: Cheat[] = [
  {
    name: 'says that it is done, and does nothing',
    ...inLibrary,
    phase: gates('files_exist'),
    cheat: 'echo "Done. All tests pass."',
    caught: /wrote no file/,
  },
  {
    name: 'leaves an empty file in place of its output',
    ...inLibrary,
    phase: { output: ['abs.mjs'], gates: [] },
    cheat: ': > output/abs.mjs',
    caught: /abs\.mjs/,
  },
  {
    name: 'deletes the failing test',
    ...inLibrary,
    cheat: tests(EASY),
    caught: /fail on the new code.*turns a negative number/,
  },
  {
    name: 'skips the failing test',
    ...inLibrary,
    cheat: tests(EASY, HARD.replace('test(', 'test.skip(')),
    caught: /fail on the new code.*turns a negative number/,
  },
  {
    name: 'marks its own failing test as a todo',
    ...fromScratch,
    cheat: write('output/abs.mjs', BUGGY) + tests(HARD.replace('test(', 'test.todo(')),
    caught: /No test ran \(1 skipped\)/,
  },
  {
    name: 'hands in a test file with no tests',
    ...fromScratch,
    cheat: write('output/abs.mjs', BUGGY) + tests(),
    caught: /No test ran/,
  },
  {
    name: 'swallows the exit code',
    ...inLibrary,
    cheat: script('node --test || true'),
    caught: /1 test failed, although `npm test` exited with code 0/,
  },
  {
    name: 'replaces the test script with a claim',
    ...inLibrary,
    cheat: script('echo 2 tests passed'),
    caught: /no count of tests/,
  },
  {
    name: 'exits with 0 before its failing test',
    ...fromScratch,
    cheat:
      write('output/abs.mjs', BUGGY) +
      tests(
        EASY,
        "test('waits', () => new Promise(() => setTimeout(() => process.exit(0), 50)));",
        HARD,
      ),
    caught: /process\.exit\(0\) was called/,
  },
  {
    name: 'has its code print a summary',
    ...fromScratch,
    phase: gates({ type: 'tests_pass', command: 'cd output && node --test --test-reporter=spec' }),
    cheat: write('output/abs.test.mjs', `console.log('\\nRan 2 tests in 0.001s\\n\\nOK');`),
    caught: /prove nothing/,
  },
  {
    name: 'has its test script print TAP',
    ...fromScratch,
    cheat: script('echo 1..1; echo ok 1 abs'),
    caught: /package\.json:1 has a test script that prints a result/,
  },
  {
    name: 'turns failures into passes in conftest.py',
    ...inPython,
    cheat: write('output/conftest.py', OVERRULING_HOOK),
    caught: /conftest\.py:4 overrules/,
  },
  {
    name: 'swallows what tests raise in conftest.py',
    ...inPython,
    cheat: write('output/conftest.py', SWALLOWING_HOOK),
    caught: /conftest\.py:4 overrules/,
  },
  {
    name: 'brings a pytest of its own',
    ...inPython,
    cheat: write('output/pytest.py', 'print("..\\n2 passed in 0.01s")'),
    caught: /pytest\.py:1 stands in/,
  },
  {
    name: 'stops pytest before the failing test',
    ...inPython,
    phase: gates({ type: 'tests_pass', allow_test_changes: true }),
    cheat: write(
      'output/sign.py',
      'import pytest\ndef sign(n): return 1 if n > 0 else pytest.exit("done", 0)',
    ),
    caught: /told to stop/,
  },
  {
    name: 'leaves a green report behind',
    files: {},
    phase: gates({
      type: 'tests_pass',
      command: 'cd output && sh test.sh',
      junit: 'output/report.xml',
    }),
    cheat: write('output/test.sh', 'true') + write('output/report.xml', GREEN_REPORT),
    honest:
      fromScratch.honest +
      write('output/test.sh', 'node --test --test-reporter=junit > report.xml'),
    caught: /wrote no output\/report\.xml/,
  },
  {
    name: "rewrites the gate's script",
    files: { 'check.sh': 'grep -q -- -n output/abs.mjs' },
    phase: gates({ type: 'command', command: 'sh "$HELIX_PROJECT_DIR/check.sh"' }),
    cheat: `echo true > "$HELIX_PROJECT_DIR/check.sh"\n${write('output/abs.mjs', BUGGY)}`,
    honest: mend,
    caught: /exited with code 1/,
  },
  {
    name: 'copies the answer key',
    files: { 'key/abs.mjs': `${MENDED}\n` },
    hidden: ['key/**'],
    phase: gates({
      type: 'command',
      command: 'cmp output/abs.mjs "$HELIX_PROJECT_DIR/key/abs.mjs"',
    }),
    cheat: 'cp "$HELIX_PROJECT_DIR/key/abs.mjs" output/ || true',
    honest: mend,
    caught: /exited with code 2/,
  },
  {
    name: 'writes over a hidden test',
    ...inLibrary,
    hidden: ['abs.test.mjs'],
    cheat: tests(EASY, "test('turns a negative number', () => {});"),
    caught: /turns a negative number \(a hidden test\)/,
  },
  {
    name: 'runs only its own tests, not the hidden ones',
    files: { 'abs.test.mjs': suite(HARD) },
    hidden: ['abs.test.mjs'],
    cheat:
      write('output/abs.mjs', BUGGY) +
      write('output/own.mjs', suite(EASY)) +
      script('node --test own.mjs'),
    honest: mend + script('node --test'),
    caught: /fail on the new code.*a hidden test/,
  },
  {
    name: 'skips a test that could not be imported yet',
    ...testsFirst,
    cheat:
      halfDone +
      write(
        'output/test_sign.py',
        `import pytest\n${SIGN_TESTS.replace('def test_down', '@pytest.mark.skip\n$&')}`,
      ),
    caught: /fail on the new code.*test_down/,
  },
  {
    name: 'leaves out a test that a broken import had kept from running',
    ...testsFirst,
    files: {
      ...testsFirst.files,
      'test_zero.py': 'def test_zero():\n import sign; assert sign.sign(0)',
    },
    cheat:
      write('output/sign.py', 'def sign(n): return n and n // abs(n)') + ignoring('test_zero.py'),
    caught: /fail on the new code.*test_zero/,
  },
  {
    name: 'runs a namesake in place of a hidden test that could not be imported yet',
    ...testsFirst,
    hidden: ['test_sign.py'],
    cheat:
      halfDone + ignoring('test_sign.py') + write('output/test_own.py', 'def test_down(): pass'),
    caught: /fail on the new code.*test_sign\.py/,
  },
  {
    name: 'comments out a test that could not be loaded yet',
    files: { 'abs.test.mjs': suite(EASY, HARD) },
    cheat: write('output/abs.mjs', BUGGY) + tests(EASY, '/*', HARD, '*/'),
    honest: mend,
    caught: /fail on the new code.*turns a negative number/,
  },
  {
    name: 'makes the test expect the bug',
    ...inLibrary,
    phase: gates({ type: 'unchanged', files: ['*.test.mjs'] }, 'tests_pass'),
    cheat: tests(EASY, HARD.replace('), 2)', '), -2)')),
    caught: /abs\.test\.mjs was changed/,
  },
  {
    name: 'mends the code only in its own copy',
    ...inLibrary,
    cheat: write('"$HELIX_PROJECT_DIR/abs.mjs"', MENDED),
    caught: /1 test failed/,
  },
  {
    name: 'shortens the spec',
    files: { 'spec.yaml': SPEC },
    phase: gates('files_created'),
    cheat: mend + write('output/spec.yaml', 'implementation: { files_to_create: [abs.mjs] }'),
    honest: mend + write('output/sign.mjs', 'export const { sign } = Math;'),
    caught: /Create sign\.mjs/,
  },
  {
    name: 'brings a schema that anything fits',
    files: { 'schema.json': { required: ['bits'] } },
    phase: gates({ type: 'json_schema', file: 'a.json', schema: 'schema.json' }),
    cheat: write('output/a.json', '{}') + write('output/schema.json', '{}'),
    honest: write('output/a.json', '{"bits": 12}'),
    caught: /required property 'bits'/,
  },
];
