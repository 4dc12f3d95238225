import { randomUUID } from 'node:crypto';
import { lstatSync } from 'node:fs';
import { mkdir, rename, stat, utimes } from 'node:fs/promises';
import path from 'node:path';
import { hasCode, namesIn, scanFolder } from '@helix/files';
import { LRUCache } from 'lru-cache';
import { removeFolder } from './remove-folder.ts';

const KEPT_ENTRIES = 8;
const HOUR_MS = 3_600_000;
/** Longer than any attempt may take. */
const STALE_MS = 30 * 24 * HOUR_MS;
const LARGE_BYTES = 64 * 1024;
/** Covers users of a cache that are not tasks, which take seconds. */
const JUST_USED_MS = 60_000;

interface Size {
  ownBytes: number;
  /** By inode: large files, which other entries may have links to. */
  large: Map<number, number>;
}

/** An entry never changes, so it is measured once. */
const sizes = new LRUCache<string, Size>({ max: 1000 });

/** Folders that a worker keeps between tasks. An entry is there whole or not at all. */
export class CacheFolder {
  readonly #root: string;
  readonly #inUseMs: number;

  /** An entry that was asked for in the last `inUseHours` is never dropped. */
  constructor(root: string, inUseHours: number) {
    this.#root = root;
    this.#inUseMs = inUseHours * HOUR_MS;
  }

  async find(key: string): Promise<string | null> {
    const entry = path.join(this.#root, key);
    try {
      await utimes(entry, new Date(), new Date());
      return entry;
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return null;
      throw error;
    }
  }

  async add(key: string, fill: (folder: string) => Promise<void>): Promise<string> {
    const entry = path.join(this.#root, key);
    const draft = path.join(this.#root, `draft-${randomUUID()}`);
    await mkdir(draft, { recursive: true });
    try {
      await fill(draft);
      await rename(draft, entry).catch((error: unknown) => {
        // Another task was quicker, and made the same.
        if (!hasCode(error, 'ENOTEMPTY', 'EEXIST')) throw error;
      });
    } finally {
      await removeFolder(draft);
    }
    await this.#dropOldest();
    return entry;
  }

  /** The most recently used come first. */
  async keysStartingWith(prefix: string): Promise<string[]> {
    const entries = (await entriesOf(this.#root)).sort((a, b) => a.idleMs - b.idleMs);
    return entries.map(({ folder }) => path.basename(folder)).filter((it) => it.startsWith(prefix));
  }

  /** Drops an entry even if it is in use, so its readers must look afterwards that it is still there. */
  remove(key: string): Promise<void> {
    return drop(path.join(this.#root, key));
  }

  async #dropOldest(): Promise<void> {
    const entries = await entriesOf(this.#root);
    for (const { folder, idleMs } of entries
      .sort((a, b) => a.idleMs - b.idleMs)
      .slice(KEPT_ENTRIES)) {
      if (idleMs < this.#inUseMs) continue;
      await drop(folder);
    }
  }
}

/**
 * From all caches in a work root, drops the entries that no task has asked for in a month, and then
 * the least recently used until the rest fit into `maxBytes`. What a running task may be reading stays.
 */
export async function sweepCaches(
  workRoot: string,
  maxBytes: number,
  dryRun = false,
): Promise<number> {
  const entries = [];
  for (const cache of await foldersIn(workRoot, /^cache-[0-9a-f]{16}$/)) {
    for (const kind of await foldersIn(cache)) entries.push(...(await entriesOf(kind)));
  }
  const inUseMs = Math.max(JUST_USED_MS, await oldestTaskAge(workRoot));
  const counted = new Set<number>();
  let [bytes, dropped] = [0, 0];
  for (const { folder, idleMs } of entries.sort((a, b) => a.idleMs - b.idleMs)) {
    if (idleMs < STALE_MS) {
      const { ownBytes, large } = await sizeOf(folder);
      bytes += ownBytes;
      for (const [inode, size] of large) if (!counted.has(inode)) bytes += size;
      for (const inode of large.keys()) counted.add(inode);
    }
    if (idleMs < STALE_MS && (bytes <= maxBytes || idleMs <= inUseMs)) continue;
    // A task may have asked for it while the others were measured.
    const stats = await stat(folder).catch(() => null);
    if (!stats || Date.now() - stats.mtimeMs < JUST_USED_MS) continue;
    if (!dryRun) await drop(folder);
    dropped += 1;
  }
  return dropped;
}

/** Each running task has a folder in its worker's. A file system that has no birth times gives 1970. */
async function oldestTaskAge(workRoot: string): Promise<number> {
  let age = 0;
  for (const worker of await foldersIn(workRoot, /^worker-/)) {
    for (const task of await foldersIn(worker, /^[^.]/)) {
      const stats = await stat(task).catch(() => null);
      if (stats) age = Math.max(age, Date.now() - stats.birthtimeMs + JUST_USED_MS);
    }
  }
  return age;
}

async function sizeOf(folder: string): Promise<Size> {
  const size = sizes.get(folder) ?? { ownBytes: 0, large: new Map<number, number>() };
  if (sizes.has(folder)) return size;
  try {
    for await (const name of scanFolder(folder)) {
      const { ino, blocks } = lstatSync(path.join(folder, name));
      if (blocks * 512 < LARGE_BYTES) size.ownBytes += blocks * 512;
      else size.large.set(ino, blocks * 512);
    }
    if (!path.basename(folder).startsWith('draft-')) sizes.set(folder, size);
  } catch (error) {
    if (!hasCode(error, 'ENOENT', 'EACCES')) throw error;
  }
  return size;
}

async function foldersIn(folder: string, names = /./): Promise<string[]> {
  const found = (await namesIn(folder)).filter((name) => names.test(name));
  return found.map((name) => path.join(folder, name));
}

async function entriesOf(root: string): Promise<{ folder: string; idleMs: number }[]> {
  const entries = [];
  const now = Date.now();
  for (const name of await namesIn(root)) {
    const folder = path.join(root, name);
    const stats = await stat(folder).catch(() => null);
    if (stats?.isDirectory()) entries.push({ folder, idleMs: now - stats.mtimeMs });
  }
  return entries;
}

async function drop(folder: string): Promise<void> {
  const doomed = path.join(path.dirname(folder), `draft-${randomUUID()}`);
  // Renamed first, so that nobody finds half of it. Losing this race to another task is fine.
  await rename(folder, doomed).catch(() => undefined);
  await removeFolder(doomed);
}
