// Tells whether commands have touched a working tree. It goes by the time of each inode's last change,
// which any write, link, rename, mode or attribute moves, and which no program can set back.
import * as fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hashFile, yieldPeriodically } from '@helix/files';

/**
 * Linux's numbers for ext4, XFS and Btrfs. Elsewhere, as on tmpfs, a write through `mmap` may move
 * no time, so the content is compared too.
 */
const TIMES_EVERY_WRITE = [0xef53, 0x58465342, 0x9123683e];
const LONGEST_TICK_MS = 50;

export class TreeSeal {
  readonly #readsContent: boolean;
  /** By path, with a leading `/`. */
  readonly #stamps = new Map<string, string>();
  /** The names in each folder. */
  readonly #folders = new Map<string, Set<string>>();
  /** When each folder had last changed at `close`. Null if that is not known. */
  #closedAt: Map<string, number> | null = null;

  /** Notes a tree that is just as git has written it. Null if a change to it could go unnoticed. */
  static async of(root: string): Promise<TreeSeal | null> {
    try {
      const seal = new TreeSeal(root);
      await seal.#note(root, '', yieldPeriodically());
      return (await nextTick(root)) ? seal : null;
    } catch {
      // Such as a name that is not UTF-8.
      return null;
    }
  }

  private constructor(root: string) {
    this.#readsContent =
      process.platform !== 'linux' || !TIMES_EVERY_WRITE.includes(fs.statfsSync(root).type);
  }

  /** For when HELIX and the set-up have added their files. From now on no folder may change either. */
  async close(root: string): Promise<void> {
    try {
      const times = [...this.#folders.keys()].map(
        (name) => [name, fs.lstatSync(root + name).ctimeMs] as const,
      );
      this.#closedAt = (await nextTick(root)) ? new Map(times) : null;
    } catch {
      this.#closedAt = null;
    }
  }

  /**
   * Whether the tree is untouched. If it is, all that was added before `close` has been moved to
   * `bin`, so that it is again just as git has written it.
   */
  async open(root: string, bin: string): Promise<boolean> {
    const pace = yieldPeriodically();
    try {
      for (const [name, stamp] of this.#stamps) {
        const stats = fs.lstatSync(root + name);
        if (stats.isDirectory() && stats.ctimeMs !== this.#closedAt?.get(name)) return false;
        if ((await this.#stampOf(root + name, stats)) !== stamp) return false;
        await pace();
      }
      fs.mkdirSync(bin);
      let moved = 0;
      for (const [folder, names] of this.#folders) {
        for (const added of fs.readdirSync(root + folder).filter((name) => !names.has(name)))
          fs.renameSync(`${root}${folder}/${added}`, path.join(bin, String(moved++)));
        await pace();
      }
      return true;
    } catch {
      return false;
    }
  }

  /** A folder comes before what is in it, so that `open` follows no link that has replaced one. */
  async #note(root: string, name: string, pace: () => Promise<void> | undefined): Promise<void> {
    const stats = fs.lstatSync(root + name);
    this.#stamps.set(name, await this.#stampOf(root + name, stats));
    await pace();
    if (!stats.isDirectory()) return;
    const names = fs.readdirSync(root + name);
    this.#folders.set(name, new Set(names));
    for (const inner of names) await this.#note(root, `${name}/${inner}`, pace);
  }

  async #stampOf(file: string, stats: fs.Stats): Promise<string> {
    const identity = `${stats.ino} ${stats.mode} ${stats.uid} ${stats.gid}`;
    if (stats.isDirectory()) return identity;
    const content = this.#readsContent && stats.isFile() ? (await hashFile(file)).hash : '';
    return `${identity} ${stats.size} ${stats.ctimeMs} ${content}`;
  }
}

/** Waits until the file system's clock has moved, since two changes in one tick have the same time. */
async function nextTick(root: string): Promise<boolean> {
  const probe = path.dirname(root);
  const now = (): number => {
    fs.utimesSync(probe, new Date(), new Date());
    return fs.lstatSync(probe).ctimeMs;
  };
  const [start, deadline] = [now(), performance.now() + LONGEST_TICK_MS];
  while (now() <= start) {
    if (performance.now() > deadline) return false;
    await sleep(1);
  }
  return true;
}
