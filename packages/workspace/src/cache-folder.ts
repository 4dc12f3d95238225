import { randomUUID } from 'node:crypto';
import { mkdir, rename, stat, utimes } from 'node:fs/promises';
import path from 'node:path';
import { hasCode, namesIn } from '@helix/files';
import { removeFolder } from './remove-folder.ts';

const KEPT_ENTRIES = 8;
const HOUR_MS = 3_600_000;
/** Longer than any attempt may take. */
const STALE_MS = 30 * 24 * HOUR_MS;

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

/** Drops the entries that no task has asked for in a month, from every cache in a work root. */
export async function sweepCaches(workRoot: string, dryRun = false): Promise<number> {
  let dropped = 0;
  for (const cache of (await namesIn(workRoot)).filter((name) =>
    /^cache-[0-9a-f]{16}$/.test(name),
  )) {
    for (const kind of await namesIn(path.join(workRoot, cache))) {
      for (const { folder, idleMs } of await entriesOf(path.join(workRoot, cache, kind))) {
        if (idleMs < STALE_MS) continue;
        if (!dryRun) await drop(folder);
        dropped += 1;
      }
    }
  }
  return dropped;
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
