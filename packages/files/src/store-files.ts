import { lstatSync, readlinkSync } from 'node:fs';
import path from 'node:path';
import { LimitError, type TreeLimits } from './errors.ts';
import type { Entry, FileStore, Hash } from './file-store.ts';
import { forEachConcurrent, yieldPeriodically } from './pacing.ts';
import { scanFolder, type Skip } from './scan-folder.ts';
import { staysInside } from './tree.ts';

export interface SourceFile {
  /** In the tree. */
  path: string;
  /** On this machine. */
  source: string;
}

export interface StoreOptions {
  /** Hears of links that lead out of the tree, and of whatever is neither file nor link. */
  onLeftOut?: (path: string, reason: string) => void;
}

/** Stores a tree of these files. Limits are checked before anything is stored. */
export async function storeFiles(
  store: FileStore,
  files: readonly SourceFile[],
  limits: TreeLimits,
  { onLeftOut }: StoreOptions = {},
): Promise<Hash> {
  if (files.length > limits.treeFiles) throw new LimitError('treeFiles', limits.treeFiles);
  const entries: Entry[] = [];
  const regular: (SourceFile & { executable: boolean })[] = [];
  const pace = yieldPeriodically();
  let bytes = 0;
  for (const file of files) {
    const stats = lstatSync(file.source, { throwIfNoEntry: false });
    if (!stats) {
      onLeftOut?.(file.path, 'it is gone, or its name is not UTF-8');
    } else if (stats.isFile()) {
      bytes += stats.size;
      if (bytes > limits.treeBytes) throw new LimitError('treeBytes', limits.treeBytes);
      regular.push({ ...file, executable: (stats.mode & 0o100) !== 0 });
    } else if (stats.isSymbolicLink()) {
      const target = relativeTarget(file.source);
      if (staysInside(file.path, target)) entries.push({ kind: 'link', path: file.path, target });
      else onLeftOut?.(file.path, 'it is a link that leads outside');
    } else {
      onLeftOut?.(file.path, 'it is not a regular file');
    }
    await pace();
  }
  await forEachConcurrent(regular, async ({ path, source, executable }) => {
    entries.push({ kind: 'file', path, ...(await store.putFile(source)), executable });
  });
  return store.putTree(entries);
}

export async function storeFolder(
  store: FileStore,
  folder: string,
  limits: TreeLimits,
  options: StoreOptions & { skip?: Skip } = {},
): Promise<Hash> {
  const files: SourceFile[] = [];
  for await (const found of scanFolder(folder, options.skip)) {
    files.push({ path: found, source: path.resolve(folder, found) });
    if (files.length > limits.treeFiles) break;
  }
  return storeFiles(store, files, limits, options);
}

/** Written so that it still holds when the folder is laid out somewhere else. */
function relativeTarget(link: string): string {
  const folder = path.dirname(link);
  return path.relative(folder, path.resolve(folder, readlinkSync(link))) || '.';
}
