import { existsSync, statfsSync } from 'node:fs';
import path from 'node:path';

/** With less than this free, a disk counts as full. */
const LEAST_FREE_BYTES = 2 * 1024 * 1024;

/** Whether it is full, or would be with `moreBytes` on it. */
export function hasFullDisk(folder: string, moreBytes = 0): boolean {
  let existing = folder;
  while (!existsSync(existing)) existing = path.dirname(existing);
  const { blocks, bavail, bfree, bsize } = statfsSync(existing);
  // Root may use the blocks that are held back from others. Some file systems state no size at all.
  return (
    blocks > 0 && (process.getuid?.() === 0 ? bfree : bavail) * bsize - moreBytes < LEAST_FREE_BYTES
  );
}

/** What to tell the user, or null if the disk of HELIX's home has room. */
export function fullDiskWarning(home: string): string | null {
  if (!hasFullDisk(home)) return null;
  return (
    `The disk that holds ${home} is full, so no job can start or go on. They go on by themselves ` +
    'once it has room. `helix gc --older-than 7d` removes old jobs and their logs.'
  );
}
