import { lstatSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { hasCode, UnsafePathError } from './errors.ts';
import type { FileStore, Hash, Tree } from './file-store.ts';
import { forEachConcurrent, yieldPeriodically } from './pacing.ts';
import { checkedTree, foldersOf } from './tree.ts';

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
