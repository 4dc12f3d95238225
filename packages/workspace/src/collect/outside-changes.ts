import { foldersOf, holds, scanFolder, type TrackedFolder, type Tree } from '@helix/files';
import { installedBelow } from './installed.ts';
import { isRealFolder } from './output.ts';

const ENOUGH = 1000;

/** The files of the folder whose content is no longer as it was laid out. */
export async function findOutsideChanges(
  folder: TrackedFolder,
  laidOut: Tree,
  isExempt: (path: string) => boolean,
): Promise<string[]> {
  const counts = (path: string): boolean => !isWithin(path, isExempt);
  if (!isRealFolder(folder.root)) return laidOut.map(({ path }) => path).filter(counts);
  const touched = new Set((await folder.touched()).filter(counts));
  if (touched.size === 0) return [];
  const isTouched = (path: string): boolean =>
    touched.has('') || isWithin(path, (outer) => touched.has(outer));
  const onTheWay = new Set([...touched].flatMap(foldersOf));
  const unseen = new Map(laidOut.flatMap((it) => (isTouched(it.path) ? [[it.path, it]] : [])));
  // Only a new folder is searched for the marks of an installation.
  const folders = new Set(laidOut.flatMap((entry) => foldersOf(entry.path)));
  const isInstalled = installedBelow(folder.root);
  const skipped = new Set<string>();
  const skip = (path: string, isFolder: boolean): boolean => {
    if (!isTouched(path) && !onTheWay.has(path)) return true;
    if (!isExempt(path) && !isInstalled(path, isFolder && !folders.has(path))) return false;
    skipped.add(path);
    return true;
  };
  const changed = [];
  for await (const path of scanFolder(folder.root, skip)) {
    const entry = unseen.get(path);
    unseen.delete(path);
    if (!entry || !(await holds(`${folder.root}/${path}`, entry))) changed.push(path);
    if (changed.length >= ENOUGH) return changed;
  }
  const removed = [...unseen.keys()].filter((path) => !isWithin(path, (it) => skipped.has(it)));
  return [...changed, ...removed].sort();
}

function isWithin(path: string, matches: (path: string) => boolean): boolean {
  return matches(path) || foldersOf(path).some(matches);
}
