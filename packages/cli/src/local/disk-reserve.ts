// A file that holds a little of the home's disk. When the disk is full it is given up, so that the
// services can still start, log the cause and collect.
import { randomBytes } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { hasFullDisk } from '@helix/files/disk-space';
import { runFolder } from './layout.ts';

/** Less than a disk needs so as not to count as full: Redis must not use it up. */
const RESERVE_BYTES = 1024 * 1024;

/** Makes or gives up the reserve. Returns whether the disk is full. */
export function tendReserve(home: string): boolean {
  const file = path.join(runFolder(home), 'reserve');
  if (!existsSync(file) && !hasFullDisk(home, RESERVE_BYTES)) {
    try {
      // Random, since a file system may compress zeros away.
      writeFileSync(file, randomBytes(RESERVE_BYTES));
    } catch {
      rmSync(file, { force: true });
    }
  }
  if (hasFullDisk(home)) rmSync(file, { force: true });
  return hasFullDisk(home);
}
