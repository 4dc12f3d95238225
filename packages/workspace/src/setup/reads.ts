// Finds out which of a tree's files a command read, from their access times. A cached set-up is
// reused only while those are the same, so a key that is too narrow can't bring back an old build.
import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import path from 'node:path';
import { scanFolder } from '@helix/files';
import { digest } from '@helix/model';
import { installedBelow } from '../collect/installed.ts';
import type { Snapshot } from '../collect/stamps.ts';

/** A fingerprint of each file that was read, and of each folder that was listed. */
export type Reads = Record<string, string>;

/** More than a tick of the clock that stamps files. */
const RECENT_MS = 50;

/**
 * Call it last before the command, and what it returns first thing after. Null on a file system
 * that keeps no access times.
 */
export function watchReads(root: string, tree: Snapshot): (() => string[]) | null {
  if (!keepsAccessTimes(path.dirname(root))) return null;
  const accessed = new Map(sourcesOf(root, tree).map((name) => [name, arm(path.join(root, name))]));
  return () =>
    [...accessed.keys()].filter((name) => {
      const stats = fs.lstatSync(path.join(root, name), { throwIfNoEntry: false });
      return stats?.atimeMs !== accessed.get(name);
    });
}

/** The files of the tree that have a twin in what was made. A clone or a hard link reads nothing. */
export async function originalsOf(root: string, tree: Snapshot, made: string[]): Promise<string[]> {
  const bySize = new Map<number, string[]>();
  for (const name of sourcesOf(root, tree)) {
    const size = sizeOf(path.join(root, name));
    if (size > 0) bySize.set(size, (bySize.get(size) ?? []).concat(name));
  }
  const copies = new Set<string>();
  const sizes = new Set<number>();
  for (const top of made.map((name) => path.join(root, name))) {
    for await (const name of fs.lstatSync(top).isDirectory() ? scanFolder(top) : ['']) {
      const size = sizeOf(path.join(top, name));
      if (!bySize.has(size)) continue;
      sizes.add(size);
      copies.add(fingerprintOf(top, name));
    }
  }
  const candidates = [...sizes].flatMap((size) => bySize.get(size) ?? []);
  return candidates.filter((name) => copies.has(fingerprintOf(root, name)));
}

/** What the command itself `made` was not in the folders when it began. */
export function fingerprintsOf(root: string, names: string[], made: string[]): Reads {
  const added = new Set(made);
  return Object.fromEntries(names.map((name) => [name, fingerprintOf(root, name, added)]));
}

export function areUnchanged(root: string, reads: Reads): boolean {
  return Object.entries(reads).every(([name, print]) => fingerprintOf(root, name) === print);
}

/** Installed packages are left out: they follow from manifests, which are not. */
function sourcesOf(root: string, tree: Snapshot): string[] {
  const isInstalled = installedBelow(root);
  const installed = new Set<string>();
  // A snapshot has each folder before what is in it.
  for (const name of tree.keys()) {
    if (installed.has(path.dirname(name)) || isInstalled(name, false)) installed.add(name);
  }
  return ['.', ...tree.keys()].filter((name) => !installed.has(name));
}

/** Most systems record only the first read since a write. Returns the access time to compare with. */
function arm(file: string): number | null {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  // A name that is not UTF-8 leads to no file. It counts as read.
  if (!stats) return null;
  const { atimeMs, mtimeMs } = stats;
  const isUnread = atimeMs < mtimeMs || (atimeMs === mtimeMs && process.platform === 'linux');
  // Git reads a file again if its times were set, so that is done only where it must be.
  if (isUnread && atimeMs < Date.now() - RECENT_MS) return atimeMs;
  // Node can't set a time to the nanosecond. Within its millisecond, the file keeps its stamp.
  fs.lutimesSync(file, 0, (Math.floor(mtimeMs) + 0.5) / 1000);
  return 0;
}

function keepsAccessTimes(parent: string): boolean {
  const folder = path.join(parent, `probe-${randomUUID()}`);
  const file = path.join(folder, 'file');
  fs.mkdirSync(folder);
  try {
    fs.writeFileSync(file, 'x');
    for (const name of [file, folder]) fs.utimesSync(name, 0, new Date());
    fs.readFileSync(file);
    fs.readdirSync(folder);
    return [file, folder].every((name) => fs.statSync(name).atimeMs > 0);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

function sizeOf(file: string): number {
  const stats = fs.lstatSync(file);
  return stats.isFile() ? stats.size : 0;
}

function fingerprintOf(root: string, name: string, added?: Set<string>): string {
  const file = path.join(root, name);
  try {
    const stats = fs.lstatSync(file);
    if (stats.isSymbolicLink()) return `link ${fs.readlinkSync(file)}`;
    if (stats.isFile()) return createHash('sha256').update(fs.readFileSync(file)).digest('hex');
    const names = fs.readdirSync(file).filter((it) => !added?.has(path.join(name, it)));
    return digest(names.sort());
  } catch {
    // Equal to nothing, so that doubt runs the command.
    return randomUUID();
  }
}
