// A folder that remembers what was written to it. It can tell what commands have touched since, and
// take that out, so that it serves another task for the price of the difference.
import { randomUUID } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import {
  contentAt,
  contentOf,
  type Stamp,
  stampOf,
  statsIfSame,
  timesEveryWrite,
} from './file-stamp.ts';
import type { Entry, FileStore, Tree } from './file-store.ts';
import { layOut } from './folders.ts';
import { yieldPeriodically } from './pacing.ts';
import { foldersOf, sameContent } from './tree.ts';

/** Node gives it for such bytes, and the name then leads to no file. */
const NOT_UTF8 = '\uFFFD';

interface TrackedFile extends Stamp {
  /** Null if its times alone vouch for it. */
  content: string | null;
  /** Null if another program wrote it. */
  entry: Entry | null;
}

/** Some files, and folders that are there although they may be empty. */
interface Layout {
  tree: Tree;
  folders?: string[];
}

export class TrackedFolder {
  #root: string;
  #trustsTimes: boolean | undefined;
  /** Each after its parent. The root is ''. */
  readonly #folders = new Map<string, Stamp>();
  readonly #files = new Map<string, TrackedFile>();

  constructor(root: string) {
    this.#root = root;
  }

  get root(): string {
    return this.#root;
  }

  /** Writes what it lacks of the layout. The first call makes the root. */
  async fill(store: FileStore, { tree, folders = [] }: Layout): Promise<void> {
    const missing = tree.filter(({ path }) => !this.#files.has(path));
    const lacks = (folder: string): boolean => !this.#folders.has(folder);
    for (const folder of foldersIn({ tree: [], folders }))
      if (lacks(folder)) mkdirSync(this.#pathOf(folder));
    if (missing.length > 0) await layOut(store, missing, this.#root);
    const pace = yieldPeriodically();
    for (const folder of foldersIn({ tree: missing, folders })) {
      if (lacks(folder)) this.#folders.set(folder, stampOf(lstatSync(this.#pathOf(folder))));
      await pace();
    }
    for (const entry of missing) {
      const stamp = stampOf(lstatSync(this.#pathOf(entry.path)));
      this.#files.set(entry.path, { ...stamp, content: contentOf(entry), entry });
      await pace();
    }
  }

  /** Remembers what a trusted program, such as git, has added. */
  async adopt(): Promise<void> {
    if (!this.#folders.has(''))
      this.#folders.set('', { ...stampOf(lstatSync(this.#root)), isSettled: false });
    const pace = yieldPeriodically();
    // This comes to the folders that it adds, too.
    for (const [folder, known] of this.#folders) {
      for (const path of this.#addedTo(folder, known) ?? []) {
        const stats = lstatSync(this.#pathOf(path));
        const stamp = stampOf(stats);
        if (stats.isDirectory()) this.#folders.set(path, { ...stamp, isSettled: false });
        else {
          const content = this.#vouchesFor(stamp) ? null : await contentAt(this.#pathOf(path));
          this.#files.set(path, { ...stamp, content, entry: null });
        }
        await pace();
      }
    }
  }

  /** Moves into `trash` all that was added or touched, and all that `wanted` lacks. Nothing may run in it meanwhile. */
  async prune(trash: string, wanted?: Layout): Promise<void> {
    for await (const path of this.#strays({ forgets: true, wanted })) {
      if (path === '') throw new Error(`${this.#root} is no longer as it was made.`);
      const file = this.#pathOf(path);
      if (lstatSync(file, { throwIfNoEntry: false })) renameSync(file, `${trash}/${randomUUID()}`);
    }
  }

  /** The outermost paths that were added, removed or touched. */
  async touched(): Promise<string[]> {
    const paths = [];
    for await (const path of this.#strays({ forgets: false })) paths.push(path);
    return paths;
  }

  moveTo(root: string): void {
    renameSync(this.#root, root);
    this.#root = root;
  }

  /**
   * It looks at no path below one that it has given, so it follows no link. And it looks at a path only after
   * its caller has dealt with the last: where letter case is ignored, one file has several paths.
   */
  async *#strays(how: { forgets: boolean; wanted?: Layout | undefined }): AsyncGenerator<string> {
    const folders = how.wanted && foldersIn(how.wanted);
    const files = how.wanted && new Map(how.wanted.tree.map((entry) => [entry.path, entry]));
    const pace = yieldPeriodically();
    const lost = new Set<string>();
    for (const [path, stamp] of this.#folders) {
      const isBelowLost = lost.has(parentOf(path));
      const added = isBelowLost || folders?.has(path) === false ? null : this.#addedTo(path, stamp);
      if (!added) {
        lost.add(path);
        if (how.forgets) this.#folders.delete(path);
        if (!isBelowLost) yield path;
      } else if (added.length > 0) yield* added;
      await pace();
    }
    for (const [path, file] of this.#files) {
      const isBelowLost = lost.has(parentOf(path));
      const entry = files?.get(path);
      const isWanted = !files || (entry && file.entry && sameContent(entry, file.entry));
      if (isBelowLost || !isWanted || !(await this.#isIntact(path, file))) {
        if (how.forgets) this.#files.delete(path);
        if (!isBelowLost) yield path;
      }
      await pace();
    }
  }

  /** Null if it is no longer the same folder, or if it holds a name that can't be told. */
  #addedTo(folder: string, stamp: Stamp): string[] | null {
    const stats = statsIfSame(this.#pathOf(folder), stamp);
    if (!stats) return null;
    if (stamp.isSettled && stats.ctimeMs === stamp.ctimeMs) return [];
    const seen = stampOf(stats);
    const names = readdirSync(this.#pathOf(folder));
    if (names.some((name) => name.includes(NOT_UTF8))) return null;
    const added = names
      .map((name) => (folder === '' ? name : `${folder}/${name}`))
      .filter((path) => !this.#folders.has(path) && !this.#files.has(path));
    if (added.length === 0) Object.assign(stamp, seen);
    return added;
  }

  async #isIntact(path: string, file: TrackedFile): Promise<boolean> {
    const stats = statsIfSame(this.#pathOf(path), file);
    if (stats?.ctimeMs !== file.ctimeMs || stats.mtimeMs !== file.mtimeMs || stats.nlink > 1)
      return false;
    if (this.#vouchesFor(file)) return true;
    const { isSettled } = stampOf(stats);
    if ((await contentAt(this.#pathOf(path), stats)) !== file.content) return false;
    file.isSettled = isSettled;
    return true;
  }

  #vouchesFor({ isSettled }: Stamp): boolean {
    return isSettled && (this.#trustsTimes ??= timesEveryWrite(this.#root));
  }

  #pathOf(path: string): string {
    return path === '' ? this.#root : `${this.#root}/${path}`;
  }
}

/** Each after its parent. */
function foldersIn({ tree, folders = [] }: Layout): Set<string> {
  const paths = [...folders.map((folder) => `${folder}/`), ...tree.map(({ path }) => path)];
  return new Set(['', ...paths.flatMap(foldersOf)]);
}

function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}
