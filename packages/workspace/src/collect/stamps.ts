import { existsSync, lstatSync } from 'node:fs';
import { scanFolder } from '@helix/files';

/** Each path below a folder, with a stamp that changes when the file does. */
export type Snapshot = Map<string, string>;

const FOLDER = 'folder';
const PROGRAM = 'program';

export function stampOf(file: string): string {
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return 'absent';
  return stats.isDirectory()
    ? FOLDER
    : `${stats.size} ${Math.floor(stats.mtimeMs)} ${stats.mode & 0o100 ? PROGRAM : ''}`;
}

export function isFolder(snapshot: Snapshot, path: string): boolean {
  return snapshot.get(path) === FOLDER;
}

/** Package managers do this to the files that a manifest lists under `bin`. */
export function wasOnlyMadeExecutable(before: string | undefined, after: string): boolean {
  return after === `${before}${PROGRAM}`;
}

/** With `known`, it does not look inside folders that are new. */
export async function takeSnapshot(root: string, known?: Snapshot): Promise<Snapshot> {
  const snapshot: Snapshot = new Map();
  const skip = (path: string, isDirectory: boolean): boolean => {
    if (path === '.git') return true;
    if (!isDirectory) return false;
    snapshot.set(path, FOLDER);
    // A name that is not UTF-8 leads to no folder.
    return known?.has(path) === false || !existsSync(`${root}/${path}`);
  };
  for await (const path of scanFolder(root, skip)) snapshot.set(path, stampOf(`${root}/${path}`));
  return snapshot;
}
