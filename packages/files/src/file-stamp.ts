// Tells whether a file has changed, mostly without reading it. It goes by the time of the inode's last
// change, which any write, link, rename or mode moves, and which no program can set back.
import { lstatSync, readlinkSync, statfsSync, type Stats } from 'node:fs';
import type { Entry } from './file-store.ts';
import { hashFile } from './hash.ts';

/** File times lag behind the clock by up to a tick of the kernel. Some file systems count in seconds. */
const TICK_MS = { fine: 20, coarse: 2000 };
/** Linux's numbers for ext4, XFS and Btrfs. Elsewhere, as on tmpfs, a write through `mmap` may move no time. */
const TIMES_EVERY_WRITE = [0xef53, 0x58465342, 0x9123683e];

export interface Stamp extends Pick<Stats, 'ino' | 'mode' | 'uid' | 'gid' | 'mtimeMs' | 'ctimeMs'> {
  /** Whether any later change has to give another `ctimeMs`. One within the same tick does not. */
  isSettled: boolean;
}

export function stampOf({ ino, mode, uid, gid, mtimeMs, ctimeMs }: Stats): Stamp {
  const tickMs = ctimeMs % 1000 === 0 ? TICK_MS.coarse : TICK_MS.fine;
  return { ino, mode, uid, gid, mtimeMs, ctimeMs, isSettled: ctimeMs < Date.now() - tickMs };
}

/** Null if it is gone, if another has taken its place, or if its owner or permissions have changed. */
export function statsIfSame(path: string, { ino, mode, uid, gid }: Stamp): Stats | null {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.ino !== ino) return null;
  return stats.mode === mode && stats.uid === uid && stats.gid === gid ? stats : null;
}

export function timesEveryWrite(folder: string): boolean {
  return process.platform === 'linux' && TIMES_EVERY_WRITE.includes(statfsSync(folder).type);
}

/** What a file holds, or where a link leads. Null for anything else, which reading could block. */
export async function contentAt(path: string, stats = lstatSync(path)): Promise<string | null> {
  if (stats.isSymbolicLink()) return `link ${readlinkSync(path)}`;
  return stats.isFile() ? (await hashFile(path)).hash : null;
}

export function contentOf(entry: Entry): string {
  return entry.kind === 'link' ? `link ${entry.target}` : entry.hash;
}

export async function holds(path: string, entry: Entry): Promise<boolean> {
  const stats = lstatSync(path);
  if (entry.kind === 'file' && stats.size !== entry.size) return false;
  return (await contentAt(path, stats)) === contentOf(entry);
}
