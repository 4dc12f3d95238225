// Where tests share a process, one file of them can replace the source for all the others.
import { declaredTests } from '../suites/test-files.ts';
import { readChangedFiles } from './changed-files.ts';
import type { TestChanges } from './test-changes.ts';

const SHARES_PROCESS = /\.(?:py|[cm]?[jt]sx?|go|rb|php)$/;
/** A match costs one more run and nothing else, so this errs on the side of matching. */
const OUTLIVES_ITS_TEST =
  /(?<!\b(?:self|this|module))(?:\.[\w$]+|\]) *=(?![=>])|(?<!monkeypatch\.)\bsetattr\b|\.start\(\)|defineProperty|Object\.assign|\.(?:stub|spyOn|method)\(|\bsys\.(?:path|modules)|\bfunc (?:init|TestMain)\(/;
/** Of a variable that the package may have declared. */
const GO_ASSIGNMENT = /^\s*\w+ = /;

/** Whether the old tests that the change left alone may owe their pass to its own test code. */
export async function mayReachOtherTests(changes: TestChanges): Promise<boolean> {
  const files = await readChangedFiles(changes);
  return files.some(({ path, role, after, added }) => {
    const isNew = changes.added.includes(path);
    const isJudged = isNew || changes.undo.has(path);
    if (role !== 'test' || !isJudged || !SHARES_PROCESS.test(path)) return false;
    if (isNew && declaredTests(path, after).length === 0) return true;
    return added.some(
      ({ text }) =>
        OUTLIVES_ITS_TEST.test(text) || (path.endsWith('.go') && GO_ASSIGNMENT.test(text)),
    );
  });
}
