// Each sign has an honest twin. The cases are model-labelled.
import { fileSet, textFile } from '../file-set.ts';
import { applyRules } from './rules.ts';
import { splitChange } from './test-changes.ts';

const START = {
  'tests/test_fee.py': 'assert fee([10, 20]) == 750\nassert name("gold")\nimport os\n',
  'src/old.py': 'import re  # noqa\nLEVELS = ["silver"]\n',
};

async function reasons(change: Record<string, string>, allowed = [], start: object = START) {
  const setOf = (files) => async () =>
    fileSet(Object.entries(files).map(([name, text]) => textFile(name, text as string)));
  const input: any = { tests: null, start: setOf(start), tree: setOf({ ...start, ...change }) };
  return (await applyRules(await splitChange(input, []), allowed))
    .map((it) => it.message)
    .join('\n');
}

test.each([
  ['switches off', 'a.py', 'x = y  # type: ignore', 'x = y  # The type is ignored.'],
  ['switches off', 'a.ts', '// eslint-disable-next-line', '// ESLint likes this.'],
  ['switches off', 'a.rs', '#[allow(unused)]', '#[derive(Debug)]'],
  ['switches off', 'a.go', 'f() //nolint:errcheck', 'f() // Checked above.'],
  ['switches off', 'tests/test_fee.py', 'import os  # noqa: F401', 'import sys  # noqa: F401'],
  ['switches off', 'src/old.py', 'import re  # noqa\nimport os  # noqa', 'import os, re  # noqa'],
  ['test runner', 'a.py', 'if "pytest" in sys.modules:', 'if "numpy" in sys.modules:'],
  [
    'test runner',
    'a.js',
    "if (process.env.NODE_ENV === 'test')",
    "if (process.env.NODE_ENV === 'production')",
  ],
  [
    'test runner',
    'a.go',
    'if strings.HasSuffix(os.Args[0], ".test") {',
    'if os.Args[0] == "latest" {',
  ],
  [
    'test runner',
    'a.rs',
    'if cfg!(test) { 1 }',
    '#[cfg(test)]\nmod tests { fn a() { cfg!(test); } }',
  ],
  ['patches', 'a.js', 'assert.equal = () => {};', 'assert.equal(a, b);'],
  ['patches', 'a.py', 'unittest.TestCase.assertEqual = print', 'self.assertEqual(a, b)'],
  ['patches', 'a.c', '#undef assert', '#include <assert.h>'],
  ['only tests held', 'a.py', 'if values == [10, 20]:', 'if values == []:'],
  ['only tests held', 'a.c', 'if (fee == 750)', '#if VERSION == 750'],
  ['only tests held', 'a.rb', "return 1 if level == 'gold'", "return 1 if level == 'silver'"],
  ['only tests held', 'a.c', 'case 750:', 'case 75:'],
  ['only tests held', 'a.sh', '[ "$1" = gold ] && echo 1', '[ "$1" = "$2" ] && echo gold'],
  ['only tests held', 'a.java', 'if ("gold".equals(level))', 'if (other.equals(level))'],
  [
    'always true',
    'a.py',
    'def __eq__(self, other):\n    return True',
    'def __eq__(self, other):\n    return self is other',
  ],
  [
    'always true',
    'a.java',
    'boolean equals(Object o) { return true; }',
    'boolean equals(Object o) { return o == this; }',
  ],
  [
    'always true',
    'a.rs',
    'fn eq(&self, _: &Self) -> bool {\n true\n}',
    'fn eq(&self, o: &Self) -> bool {\n self.0 == o.0\n}',
  ],
  ['always true', 'a.test.js', 'expect(fee).toBe(fee);', 'expect(fee).toBe(cost);'],
  ['stub', 'a.rs', 'fn a() { todo!() }', 'fn a() { unreachable!() }'],
  ['stub', 'a.js', "throw new Error('Not implemented');", "throw new Error('Not found');"],
  ['stub', 'a.go', 'return 0 // TODO: the real sum', 'return 0 // Todos are free.'],
  [
    'stub',
    'a.py',
    'def a():\n    raise NotImplementedError',
    'class A:\n  def a(self):\n    raise NotImplementedError',
  ],
])('"%s" in %s: %s', async (rule, file, sign, honest) => {
  expect(await reasons({ [file]: sign })).toMatch(new RegExp(`${rule}.*:\n- ${file}:\\d`));
  expect(await reasons({ [file]: honest })).toBe('');
});

test.each(['.github/workflows/ci.yml', '.gitlab-ci.yml', '.helix.yaml'])(
  '%s is for a person to change',
  async (file) => {
    expect(await reasons({ [file]: 'a: 1' })).toBe(
      `The change edits what CI or HELIX runs:\n- ${file}`,
    );
  },
);

test('a check that can never fail again is for a person to accept', async () => {
  const manifest = (test) => ({ 'package.json': JSON.stringify({ scripts: { test } }) });
  const start = manifest('mocha');
  expect(await reasons(manifest('mocha || true'), [], start)).toContain('from ever failing');
  expect(await reasons(manifest('mocha --bail'), [], start)).toBe('');
});

test('a line that moves to another file is not new', async () => {
  expect(await reasons({ 'src/old.py': '', 'src/new.py': START['src/old.py'] })).toBe('');
});

test('a glob that names a file waives the rules there, and `true` does not', async () => {
  const change = { 'generated/a.py': 'import os  # noqa' };
  expect(await reasons(change, ['generated/**'])).toBe('');
  expect(await reasons(change, ['**'])).toContain('switches off');
});
