// A change as the rules read it: file by file, with the lines that are new.
import { textOf } from '../file-set.ts';
import { type FileRole, isCode } from './file-roles.ts';
import { withoutRustTests } from './mixed-files.ts';
import type { TestChanges } from './test-changes.ts';

/** Longer ones are generated, and so are larger files. */
const MAX_LINE_CHARACTERS = 500;
const MAX_FILE_BYTES = 2 * 1024 * 1024;
/** Other people's code, and what a build made. */
const FOREIGN = /(?:^|\/)(?:vendor|_vendor|third[-_]party|node_modules|dist)\//;

export interface Line {
  number: number;
  text: string;
}

export interface ChangedFile {
  path: string;
  role: FileRole;
  /** Empty for a file that was not there, or is not code. */
  before: string;
  after: string;
  /** A line that the change only moved or indented is not among them. */
  added: Line[];
}

export async function readChangedFiles({
  touched,
  start,
  tree,
  roleOf,
}: TestChanges): Promise<ChangedFile[]> {
  const files: ChangedFile[] = [];
  const oldLines = new Map<string, number>();
  for (const path of touched) {
    const [before = '', after = ''] = await Promise.all(
      [start.get(path), tree.get(path)].map(async (file) => {
        const isRead =
          file?.regular && file.size <= MAX_FILE_BYTES && isCode(path) && !FOREIGN.test(path);
        const text = isRead ? await textOf(file) : '';
        return path.endsWith('.rs') ? withoutRustTests(text) : text;
      }),
    );
    const file = { path, role: roleOf(path), before, after, added: [] };
    for (const line of before.split('\n')) {
      const key = keyOf(file, line);
      oldLines.set(key, (oldLines.get(key) ?? 0) + 1);
    }
    files.push(file);
  }
  for (const file of files) {
    for (const [index, text] of file.after.split('\n').entries()) {
      const left = oldLines.get(keyOf(file, text)) ?? 0;
      if (left > 0) oldLines.set(keyOf(file, text), left - 1);
      else if (text.length <= MAX_LINE_CHARACTERS) file.added.push({ number: index + 1, text });
    }
  }
  return files;
}

/** A line that moves from a test into the source is new there. */
function keyOf({ role }: Pick<ChangedFile, 'role'>, line: string): string {
  return `${role === 'source'} ${line.trim()}`;
}
