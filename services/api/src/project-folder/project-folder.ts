import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { type Entry, foldersOf, hashFile, isSafePath, scanFolder } from '@helix/files';
import { installedBelow } from '@helix/workspace';

export const STATE = '.helix';

/**
 * A user's project folder. Paths are relative to it, and no link in it is ever followed.
 * Calls that only touch names are synchronous: they take less time than a trip to the thread pool.
 */
export class ProjectFolder {
  /** What `setAside` has moved, and to where. */
  readonly moved: { from: string; to: string }[] = [];
  readonly #root: string;
  #replacedFolder: string | null = null;

  constructor(root: string) {
    this.#root = root;
  }

  absolute(relative: string): string {
    if (!isSafePath(relative)) throw new Error(`"${relative}" is not a path inside the project.`);
    return path.join(this.#root, relative);
  }

  /** Undefined also if the way there leads through anything but folders. */
  stats(relative: string): fs.Stats | undefined {
    const isReachable = foldersOf(relative).every((folder) => this.#lstat(folder)?.isDirectory());
    return isReachable ? this.#lstat(relative) : undefined;
  }

  readText(relative: string): string | null {
    return this.stats(relative)?.isFile() ? fs.readFileSync(this.absolute(relative), 'utf8') : null;
  }

  /** What is at `folder/name`, as an entry called `name`; null unless it is a file or a link. */
  async entryAt(folder: string, name: string): Promise<Entry | null> {
    const file = this.absolute(`${folder}/${name}`);
    const stats = this.stats(`${folder}/${name}`);
    if (stats?.isSymbolicLink()) return { kind: 'link', path: name, target: fs.readlinkSync(file) };
    if (!stats?.isFile()) return null;
    return { kind: 'file', path: name, ...(await hashFile(file)), executable: isProgram(stats) };
  }

  /** The files and links below a folder, without installed dependencies and caches. */
  async list(folder: string): Promise<string[]> {
    const names: string[] = [];
    if (!this.stats(folder)?.isDirectory()) return names;
    const root = this.absolute(folder);
    for await (const name of scanFolder(root, installedBelow(root))) names.push(name);
    return names;
  }

  /** Makes a file's folders. Something else in their place is set aside, if it is within `ours`. */
  makeRoomFor(relative: string, ours: string | null = null): void {
    for (const folder of foldersOf(relative)) {
      const stats = this.#lstat(folder);
      if (stats?.isDirectory()) continue;
      if (stats && (ours === null || folder.length < ours.length)) {
        const what = stats.isSymbolicLink() ? 'a link, and HELIX writes through none' : 'a file';
        throw new Error(`${this.absolute(folder)} is ${what}. Make it a folder.`);
      }
      if (stats) this.setAside(folder);
      fs.mkdirSync(this.absolute(folder));
    }
  }

  /** Has `make` write a file beside its place, then renames it, so that none is ever half there. */
  async put(relative: string, make: (temporary: string) => void | Promise<void>): Promise<void> {
    const file = this.absolute(relative);
    const temporary = path.join(path.dirname(file), `.helix-${randomBytes(6).toString('hex')}`);
    try {
      await make(temporary);
      fs.renameSync(temporary, file);
    } catch (error) {
      fs.rmSync(temporary, { force: true });
      throw error;
    }
  }

  async putText(relative: string, text: string): Promise<void> {
    this.makeRoomFor(relative);
    await this.put(relative, (temporary) => fs.writeFileSync(temporary, text, { flag: 'wx' }));
  }

  /** Moves something that is not HELIX's out of the way. */
  setAside(relative: string): void {
    if (this.#replacedFolder === null) {
      const moment = new Date().toISOString().replace(/[-:]|\..*/g, '');
      this.#replacedFolder = `${STATE}/replaced/${moment}-${randomBytes(2).toString('hex')}`;
    }
    const destination = `${this.#replacedFolder}/${relative}`;
    this.makeRoomFor(destination);
    // A folder may follow files that were set aside out of it.
    const free = this.#lstat(destination) ? `${destination}~` : destination;
    fs.renameSync(this.absolute(relative), this.absolute(free));
    this.moved.push({ from: relative, to: free });
  }

  /** Removes the folders that `relative` has left empty, up to but without `keep`. */
  prune(relative: string, keep: string): void {
    const folders = foldersOf(relative).filter((folder) => folder.length > keep.length);
    for (const folder of folders.reverse().map((name) => this.absolute(name))) {
      if (fs.readdirSync(folder).length > 0) return;
      fs.rmdirSync(folder);
    }
  }

  #lstat(relative: string): fs.Stats | undefined {
    return fs.lstatSync(this.absolute(relative), { throwIfNoEntry: false });
  }
}

export function isProgram(stats: fs.Stats): boolean {
  return (stats.mode & 0o100) !== 0;
}
