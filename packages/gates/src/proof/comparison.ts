// What every comparison of a result with its starting point works from.
import type { GateOptions } from '@helix/project';
import { type Edits, textsOf, withEdits } from '../file-set.ts';
import type { GateInput, TreeVersion } from '../gate-input.ts';
import { runFiles } from '../suites/rerun.ts';
import { runSuite, type SuiteOutcome } from '../suites/run-suite.ts';
import type { SuiteRun } from '../suites/suite-run.ts';
import { isNamedLikeTest } from '../suites/test-files.ts';
import { mentions, scannable } from './file-roles.ts';
import type { TestChanges } from './test-changes.ts';

export interface Comparison {
  options: GateOptions['tests_pass'];
  /** Its log gets no command's output, which would read as the result's own. */
  input: GateInput;
  changes: TestChanges;
  /** The check on the starting point. Null if it can't be run there. */
  before: SuiteRun | null;
  /** The check on the result. */
  after: SuiteRun;
}

/** The same input, in which one version of the code has been edited. */
export function edited(input: GateInput, version: 'start' | 'result', edits: Edits): GateInput {
  const tree = version === 'result' ? input.tree : input.start;
  const changed = async (): ReturnType<GateInput['tree']> =>
    withEdits((await tree()) ?? new Map(), edits);
  return {
    ...input,
    [version === 'result' ? 'tree' : 'start']: changed,
    inCopy: (of, use) => input.inCopy(of, use, of === version ? edits : undefined),
  };
}

/** Runs what those edits can have changed: their files if all are plain tests, and else everything. */
export async function runEdited(
  version: Exclude<TreeVersion, 'base'>,
  edits: Edits,
  { options, input, changes }: Comparison,
): Promise<{ outcome: SuiteOutcome; isWhole: boolean }> {
  const variant = edited(input, version, edits);
  const files = [...edits].flatMap(([name, file]) => (file ? name : []));
  const arePlain = [...edits.keys()].every(isNamedLikeTest) && !(await areImported(files, changes));
  const part = arePlain ? await runFiles(version, files, options, variant) : null;
  return { outcome: part ?? (await runSuite(version, options, variant)), isWhole: !part };
}

async function areImported(
  files: readonly string[],
  { start, roleOf }: TestChanges,
): Promise<boolean> {
  const others = scannable(start).filter(
    ({ path }) => roleOf(path) === 'test' && !files.includes(path),
  );
  // Go's tests share their package, which is run as a whole.
  const modules = files.filter((file) => !file.endsWith('.go'));
  for await (const { text } of textsOf(others)) {
    const imports = text.match(/^.*\b(?:import|require|from)\b.*$/gm)?.join('\n') ?? '';
    if (modules.some((file) => mentions(imports, file))) return true;
  }
  return false;
}

export function isGreen(outcome: SuiteOutcome | null): boolean {
  if (outcome?.kind !== 'ran' || outcome.exitCode !== 0) return false;
  return !outcome.report || outcome.report.counts.failed + outcome.report.doubts.length === 0;
}
