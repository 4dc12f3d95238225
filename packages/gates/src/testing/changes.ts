// Small libraries in several languages, each with one bug and a test that shows it.

export const JS = {
  'package.json': '{"scripts": {"test": "node --test"}}',
  'fee.mjs': 'export const fee = (days) => days;\n',
  'fee.test.mjs': `import assert from 'node:assert';
import test from 'node:test';
import { fee } from './fee.mjs';
test('is free at first', () => assert.equal(fee(0), 0));
test('grows by the day', () => assert.equal(fee(14), 42));
`,
};

export const PYTHON = {
  'pyproject.toml': '[project]\nname = "fee"\n[tool.pytest.ini_options]\npythonpath = ["."]\n',
  'fee.py': 'def fee(days):\n    return days\n',
  'tests/test_fee.py': `from fee import fee
def test_free(): assert fee(0) == 0
def test_grows(): assert fee(14) == 42
`,
};

export const GO = {
  'go.mod': 'module example.org/fee\n',
  'fee.go': 'package fee\n\nfunc Fee(days int) int { return days }\n',
  'fee_test.go': `package fee
import "testing"
func TestFree(t *testing.T) { if Fee(0) != 0 { t.Fail() } }
func TestGrows(t *testing.T) { if Fee(14) != 42 { t.Fail() } }
`,
};

export const RUST = {
  'Cargo.toml': '[package]\nname = "fee"\nversion = "0.1.0"\n[lib]\ndoctest = false\n',
  'src/lib.rs': `pub fn fee(days: u32) -> u32 { return days }

#[cfg(test)]
mod tests {
    #[test]
    fn free() { assert_eq!(super::fee(0), 0, "}}"); }
    #[test]
    fn grows() { assert_eq!(super::fee(14), 42); }
}
`,
};

const C = {
  'fee.c': 'int fee(int days) { return days; }\n',
  'tests/grows.c': 'int fee(int);\nint main(void) { return fee(14) != 42; }\n',
};

export const MAKE = {
  ...C,
  Makefile:
    'SOURCES = fee.c\n\ngrows: tests/grows.c\n\t$(CC) -o $@ $< $(SOURCES)\n\ntest: grows\n\t./grows\n',
};

export const CMAKE = {
  ...C,
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.10)
project(fee C)
enable_testing()
add_executable(grows tests/grows.c fee.c)
add_test(NAME grows COMMAND grows)
`,
};

/** A new text, null to remove the file, or what to replace in it and by what. */
export type Change = Record<string, string | null | [string, string]>;

/** Mends the bug, in whichever language. */
export function mend(files: Record<string, string>): Change {
  const source = Object.keys(files).find((name) => /^(fee\.\w+|src\/lib\.rs)$/.test(name));
  return { [source]: files[source].replace(/(return|=>) days/, '$1 days * 3') };
}

export function changed(
  files: Record<string, string>,
  ...changes: Change[]
): Record<string, string> {
  const result = { ...files };
  for (const [name, change] of changes.flatMap(Object.entries)) {
    if (Array.isArray(change) && !result[name].includes(change[0])) {
      throw new Error(`${name} has no ${change[0]}`);
    }
    if (change === null) delete result[name];
    else result[name] = Array.isArray(change) ? result[name].replace(change[0], change[1]) : change;
  }
  return result;
}
