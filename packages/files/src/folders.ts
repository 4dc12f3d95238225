// Turns a folder into a stored tree, and a stored tree into a folder.
import { lstatSync, mkdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { scanFolder, type Skip } from './disk-io.ts';
import { hasCode, LimitError, type TreeLimits, UnsafePathError } from './errors.ts';
import type { Entry, FileStore, Hash, Tree } from './file-store.ts';
import { forEachConcurrent, yieldPeriodically } from './pacing.ts';
import { checkedTree, foldersOf, staysInside } from './tree.ts';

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

/** Writes verified copies of a tree's files, replacing files of the same name. */
export async function layOut(store: FileStore, tree: Hash | Tree, folder: string): Promise<void> {
  const entries = typeof tree === 'string' ? await store.getTree(tree) : checkedTree(tree);
  mkdirSync(folder, { recursive: true });
  const pace = yieldPeriodically();
  // All folders come first: where letter case is ignored, a link could else stand in for one.
  for (const parent of new Set(entries.flatMap((entry) => foldersOf(entry.path)))) {
    makeRealFolder(folder, parent);
    await pace();
  }
  await forEachConcurrent(entries, async (entry) => {
    const target = `${folder}/${entry.path}`;
    if (entry.kind === 'file') return store.copyTo(entry.hash, target, entry.executable);
    rmSync(target, { force: true });
    symlinkSync(entry.target, target);
  });
}

function makeRealFolder(root: string, path: string): void {
  try {
    mkdirSync(`${root}/${path}`);
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error;
    if (!lstatSync(`${root}/${path}`).isDirectory()) {
      throw new UnsafePathError(path, `should be a folder, but in ${root} it is a file or a link`);
    }
  }
}
