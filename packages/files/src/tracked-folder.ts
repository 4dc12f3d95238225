// A folder that remembers what was laid out in it. It tells what has changed since from each path's
// times, without reading it, and so can be made to hold another tree for the price of the difference.
import { randomUUID } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, readlinkSync, renameSync, type Stats } from 'node:fs';
import type { Entry, FileStore, Tree } from './file-store.ts';
import { layOut } from './folders.ts';
import { hashFile } from './hash.ts';
import { yieldPeriodically } from './pacing.ts';
import { foldersOf, sameContent } from './tree.ts';

/** File times lag behind the clock by up to a tick of the kernel. Some file systems count in seconds. */
const TICK_MS = { fine: 20, coarse: 2000 };

interface Stamp extends Pick<Stats, 'ino' | 'mode' | 'mtimeMs' | 'ctimeMs'> {
  /** Whether any later change has to give another `ctimeMs`. One within the same tick does not. */
  isSettled: boolean;
}

interface Wanted {
  files: Map<string, Entry>;
  folders: Set<string>;
}

export class TrackedFolder {
  #root: string;
  /** Each after its parent. The root is ''. */
  #folders = new Map<string, Stamp>();
  #files = new Map<string, Stamp & { entry: Entry }>();

  /** `root` must not exist yet. */
  constructor(root: string) {
    this.#root = root;
  }

  get root(): string {
    return this.#root;
  }

  /** Writes what it lacks of the tree and of `emptyFolders`. */
  async fill(store: FileStore, tree: Tree, emptyFolders: string[]): Promise<void> {
    const missing = tree.filter(({ path }) => !this.#files.has(path));
    const lacks = (folder: string): boolean => !this.#folders.has(folder);
    for (const folder of foldersFor([], emptyFolders))
      if (lacks(folder)) mkdirSync(this.#pathOf(folder));
    if (missing.length > 0) await layOut(store, missing, this.#root);
    const pace = yieldPeriodically();
    for (const folder of foldersFor(missing, emptyFolders)) {
      if (lacks(folder)) this.#folders.set(folder, stampOf(lstatSync(this.#pathOf(folder))));
      await pace();
    }
    for (const entry of missing) {
      this.#files.set(entry.path, { ...stampOf(lstatSync(this.#pathOf(entry.path))), entry });
      await pace();
    }
  }

  /** Moves into `trash` all that is not exactly as `fill` would write it. Nothing may run in it meanwhile. */
  async prune(tree: Tree, emptyFolders: string[], trash: string): Promise<void> {
    const wanted = {
      files: new Map(tree.map((entry) => [entry.path, entry])),
      folders: foldersFor(tree, emptyFolders),
    };
    for await (const path of this.#strays(wanted)) {
      if (path === '') throw new Error(`${this.#root} is no longer as it was made.`);
      const file = this.#pathOf(path);
      if (lstatSync(file, { throwIfNoEntry: false })) renameSync(file, `${trash}/${randomUUID()}`);
    }
  }

  /** The outermost paths that were added, removed or touched. */
  async touched(): Promise<string[]> {
    const paths = [];
    for await (const path of this.#strays(null)) paths.push(path);
    return paths;
  }

  moveTo(root: string): void {
    renameSync(this.#root, root);
    this.#root = root;
  }

  /**
   * With `wanted`, it also gives what that lacks, and forgets all that it gives. It looks at a path only
   * after its caller has dealt with the last: where letter case is ignored, one file has several paths.
   */
  async *#strays(wanted: Wanted | null): AsyncGenerator<string> {
    const pace = yieldPeriodically();
    const lost = new Set<string>();
    for (const [path, stamp] of this.#folders) {
      const isBelowLost = lost.has(parentOf(path));
      const added =
        isBelowLost || wanted?.folders.has(path) === false ? null : this.#addedTo(path, stamp);
      if (!added) {
        lost.add(path);
        if (wanted) this.#folders.delete(path);
        if (!isBelowLost) yield path;
      } else if (added.length > 0) yield* added;
      await pace();
    }
    for (const [path, stamp] of this.#files) {
      const isBelowLost = lost.has(parentOf(path));
      const entry = wanted ? wanted.files.get(path) : stamp.entry;
      const isWanted = !isBelowLost && entry !== undefined && sameContent(entry, stamp.entry);
      if (!isWanted || !(await this.#isIntact(path, stamp))) {
        if (wanted) this.#files.delete(path);
        if (!isBelowLost) yield path;
      }
      await pace();
    }
  }

  /** Null if it is not the folder that was made. */
  #addedTo(folder: string, stamp: Stamp): string[] | null {
    const stats = lstatSync(this.#pathOf(folder), { throwIfNoEntry: false });
    if (stats?.ino !== stamp.ino || stats.mode !== stamp.mode) return null;
    if (stamp.isSettled && stats.ctimeMs === stamp.ctimeMs) return [];
    const seen = stampOf(stats);
    const added = readdirSync(this.#pathOf(folder))
      .map((name) => (folder === '' ? name : `${folder}/${name}`))
      .filter((path) => !this.#folders.has(path) && !this.#files.has(path));
    if (added.length === 0) Object.assign(stamp, seen);
    return added;
  }

  async #isIntact(path: string, stamp: Stamp & { entry: Entry }): Promise<boolean> {
    const file = this.#pathOf(path);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (stats?.ino !== stamp.ino || stats.mode !== stamp.mode || stats.nlink > 1) return false;
    if (stats.ctimeMs !== stamp.ctimeMs || stats.mtimeMs !== stamp.mtimeMs) return false;
    if (stamp.isSettled) return true;
    const { isSettled } = stampOf(stats);
    if (!(await holds(file, stamp.entry))) return false;
    stamp.isSettled = isSettled;
    return true;
  }

  #pathOf(path: string): string {
    return path === '' ? this.#root : `${this.#root}/${path}`;
  }
}

export async function holds(file: string, entry: Entry): Promise<boolean> {
  const stats = lstatSync(file);
  if (entry.kind === 'link') return stats.isSymbolicLink() && readlinkSync(file) === entry.target;
  return stats.isFile() && stats.size === entry.size && (await hashFile(file)).hash === entry.hash;
}

function stampOf({ ino, mode, mtimeMs, ctimeMs }: Stats): Stamp {
  const tickMs = ctimeMs % 1000 === 0 ? TICK_MS.coarse : TICK_MS.fine;
  return { ino, mode, mtimeMs, ctimeMs, isSettled: ctimeMs < Date.now() - tickMs };
}

/** Each after its parent. */
function foldersFor(tree: Tree, emptyFolders: string[]): Set<string> {
  const paths = [...emptyFolders.map((folder) => `${folder}/`), ...tree.map(({ path }) => path)];
  return new Set(['', ...paths.flatMap(foldersOf)]);
}

function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}
