/**
 * `tests_pass` with `folder`. Runners see the code from that folder, while everything that compares
 * tests with files sees it from the root. These functions translate between the two.
 */
import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import type { GateOptions } from '@helix/project';
import { fileSet, type FileSet, type SubmittedFile } from '../file-set.ts';
import type { TestReport } from '../reports/test-report.ts';
import { partsOf } from './test-files.ts';

/** The folder as a path from the root of the code. Null for the root itself. */
export function suiteFolder({ folder = '' }: GateOptions['tests_pass']): string | null {
  const clean = path.posix.normalize(folder).replace(/\/$/, '');
  return clean === '.' ? null : clean;
}

export function filesBelow(folder: string, tree: FileSet): FileSet {
  const inside = [...tree.values()].filter((file) => file.path.startsWith(`${folder}/`));
  return fileSet(inside.map((file) => ({ ...file, path: file.path.slice(folder.length + 1) })));
}

/** Null if it is missing, or is a link to somewhere outside the copy. */
export async function findFolder(folder: string, root: string): Promise<string | null> {
  const wanted = path.join(root, folder);
  const real = await realpath(wanted).catch(() => null);
  if (real === null || !`${real}/`.startsWith(`${await realpath(root)}/`)) return null;
  return (await stat(real)).isDirectory() ? wanted : null;
}

/** The report with each test file that it names as a path from the root. */
export function namedFromRoot(
  report: TestReport,
  folder: string,
  files: readonly SubmittedFile[],
): TestReport {
  const testFiles = new Set(files.map((file) => file.path));
  const fromRoot = (name: string): string => {
    const [file = ''] = partsOf(name);
    const full = path.posix.join(folder, file);
    return testFiles.has(full) ? full + name.slice(file.length) : name;
  };
  return {
    ...report,
    tests: report.tests.map((test) => ({ ...test, name: fromRoot(test.name) })),
    bareFiles: (report.bareFiles ?? []).map(fromRoot),
  };
}
