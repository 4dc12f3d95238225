import { type Snapshot, stampOf, takeSnapshot } from '../collect/stamps.ts';

/** What a set-up did to a tree. */
export interface SetupDiff {
  /** New files and folders, without what is inside those. */
  made: string[];
  /** The files that it rewrote or removed, and their stamps afterwards. */
  touched: Snapshot;
}

export async function diffSince(root: string, before: Snapshot): Promise<SetupDiff> {
  const after = await takeSnapshot(root, before);
  const touched = [...before.keys()].filter((path) => after.get(path) !== before.get(path));
  return {
    made: [...after.keys()].filter((path) => !before.has(path)),
    touched: new Map(touched.map((path) => [path, stampOf(`${root}/${path}`)])),
  };
}
