import { lstatSync } from 'node:fs';
import { chmod, mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { foldersOf, isSafePath, UnsafePathError } from '@helix/files';
import type { FileEdit } from './workspace.ts';

/** Writes a new file in place of whatever has that name, and returns its absolute path. */
export async function writeBelow(
  folder: string,
  name: string,
  content: string | Uint8Array,
): Promise<string> {
  if (!isSafePath(name)) throw new UnsafePathError(name, 'is not a plain relative path');
  const file = path.join(folder, name);
  await mkdir(path.dirname(file), { recursive: true });
  await rm(file, { recursive: true, force: true });
  await writeFile(file, content, { flag: 'wx' });
  return file;
}

/** A link or a file that stands where an edit needs a folder is removed, and never followed. */
export async function editFolder(folder: string, edits: readonly FileEdit[]): Promise<void> {
  for (const { path: name, content, executable } of edits) {
    const inTheWay = foldersOf(name)
      .map((it) => path.join(folder, it))
      .find((it) => !lstatSync(it, { throwIfNoEntry: false })?.isDirectory());
    if (content === null) {
      if (!inTheWay) await rm(path.join(folder, name), { force: true, recursive: true });
      continue;
    }
    if (inTheWay) await rm(inTheWay, { force: true });
    await chmod(await writeBelow(folder, name, content), executable ? 0o755 : 0o644);
  }
}
