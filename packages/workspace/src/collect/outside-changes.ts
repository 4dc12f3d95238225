import { lstatSync, readlinkSync } from 'node:fs';
import { type Entry, foldersOf, hashFile, scanFolder, type Tree } from '@helix/files';
import { installedBelow } from './installed.ts';

const ENOUGH = 1000;
/** File times lag behind the clock by up to a tick of the kernel. */
const TICK_MS = 20;

/** The files below `root` that are no longer as they were laid out at the time `since`. */
export async function findOutsideChanges(
  root: string,
  laidOut: Tree,
  since: number,
  isExempt: (path: string) => boolean,
): Promise<string[]> {
  const unseen = new Map(laidOut.map((entry) => [entry.path, entry]));
  // Only a new folder is searched for the marks of an installation.
  const folders = new Set(laidOut.flatMap((entry) => foldersOf(entry.path)));
  const isInstalled = installedBelow(root);
  const skipped: string[] = [];
  const skip = (path: string, isFolder: boolean): boolean => {
    if (!isExempt(path) && !isInstalled(path, isFolder && !folders.has(path))) return false;
    skipped.push(`${path}/`);
    return true;
  };
  const changed = [];
  for await (const path of scanFolder(root, skip)) {
    const entry = unseen.get(path);
    unseen.delete(path);
    if (!entry || (await differs(`${root}/${path}`, entry, since))) changed.push(path);
    if (changed.length >= ENOUGH) return changed;
  }
  const removed = [...unseen.keys()].filter(
    (path) => !skipped.some((prefix) => `${path}/`.startsWith(prefix)),
  );
  return [...changed, ...removed].sort();
}

async function differs(file: string, entry: Entry, since: number): Promise<boolean> {
  const stats = lstatSync(file);
  if (entry.kind === 'link') return !stats.isSymbolicLink() || readlinkSync(file) !== entry.target;
  if (!stats.isFile() || stats.size !== entry.size) return true;
  return stats.ctimeMs >= since - TICK_MS && (await hashFile(file)).hash !== entry.hash;
}
