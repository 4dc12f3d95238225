import { readdir, readFile, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { globMatcher } from '@helix/project';
import { decodeText, messageOf } from '@helix/text';
import type { Copy } from '../gate-input.ts';
import { fail, type Failure } from '../gate.ts';
import { joinReports } from '../reports/runner-output.ts';
import type { TestReport } from '../reports/test-report.ts';

/** Only a report that the command writes itself may count. */
export async function removeJunitFiles(glob: string, copy: Copy): Promise<void> {
  await Promise.all((await find(glob, copy)).map((file) => rm(file, { force: true })));
}

export async function readJunitFiles(glob: string, copy: Copy): Promise<TestReport | Failure> {
  const files = await find(glob, copy);
  if (files.length === 0) {
    return fail(
      `The tests wrote no ${glob}. A report that was there before they ran does not count.`,
    );
  }
  const { readJunit } = await import('../reports/junit.ts');
  const reports: TestReport[] = [];
  for (const file of files) {
    try {
      reports.push(readJunit(decodeText(await readFile(file))));
    } catch (error) {
      const [reason] = messageOf(error).split('\n');
      return fail(`${path.basename(file)} is not a JUnit XML report: ${reason}`);
    }
  }
  return joinReports(reports);
}

/** The name may be meant from the working folder, from `output/` or from the tree. */
async function find(glob: string, { folder, outputFolder, treeFolder }: Copy): Promise<string[]> {
  const parts = path.posix.normalize(glob).split('/');
  // Matches are deleted, so none may lie outside the copy.
  if (parts[0] === '..' || parts[0] === '') return [];
  const wild = parts.findIndex((part) => /[*?[{]/.test(part));
  const fixed = parts.slice(0, wild === -1 ? undefined : wild).join('/');
  const matches = globMatcher([glob]);
  const found = new Set<string>();

  for (const root of new Set([folder, outputFolder, treeFolder ?? folder])) {
    const base = path.join(root, fixed);
    const kind = await stat(base).catch(() => null);
    if (kind?.isFile() && wild === -1) found.add(base);
    if (!kind?.isDirectory()) continue;
    for (const entry of await readdir(base, { recursive: true, withFileTypes: true })) {
      const file = path.join(entry.parentPath ?? entry.path, entry.name);
      if (entry.isFile() && /\.xml$/i.test(file) && matches(path.relative(root, file)))
        found.add(file);
    }
  }
  return [...found];
}
