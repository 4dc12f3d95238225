import { lstatSync } from 'node:fs';
import { scanFolder } from '@helix/files';

/** Each path below a folder, with a stamp that changes when the file does. */
export type Snapshot = Map<string, string>;

/** What a set-up did to a tree. */
export interface Footprint {
  /** New files and folders, without what is inside those. */
  made: string[];
  /** The files that it rewrote or removed, and their stamps afterwards. */
  touched: Snapshot;
}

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
    if (isDirectory) snapshot.set(path, FOLDER);
    return isDirectory && known?.has(path) === false;
  };
  for await (const path of scanFolder(root, skip)) snapshot.set(path, stampOf(`${root}/${path}`));
  return snapshot;
}

export async function footprintSince(root: string, before: Snapshot): Promise<Footprint> {
  const after = await takeSnapshot(root, before);
  const touched = [...before.keys()].filter((path) => after.get(path) !== before.get(path));
  return {
    made: [...after.keys()].filter((path) => !before.has(path)),
    touched: new Map(touched.map((path) => [path, stampOf(`${root}/${path}`)])),
  };
}
