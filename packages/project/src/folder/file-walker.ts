import { accessSync, constants, type Dirent, readlinkSync, statSync } from 'node:fs';
import path from 'node:path';
import { IgnoreRules } from './ignore-rules.ts';
import { isWithin, LEAVES_FOLDER, type ProjectFolder } from './project-folder.ts';

export interface FoundFile {
  /** From the root of the folder that is walked, with `/`. */
  path: string;
  /** Absolute. */
  source: string;
  /** Where its content really lies, from the same root. It differs from `path` behind a link. */
  origin: string;
}

export interface WalkOptions {
  /** Paths to leave out, with all that is below them. */
  skip?: (path: string) => boolean;
  honourIgnoreFiles?: boolean;
  /** Keep a link as a link if it stays among the files of this walk, instead of copying. */
  keepLinks?: boolean;
}

interface Visit {
  folder: string;
  real: string;
  rules: IgnoreRules;
  /** The real folders that links have led through to get here. */
  trail: string[];
}

const NEVER_LISTED = new Set(['.git', '.helix', '.DS_Store']);

/** Lists files, and counts all that it has listed against the limits of one project. */
export class FileWalker {
  private readonly counted = new Set<string>();
  private bytes = 0;
  private entries = 0;
  private overLimit = false;

  constructor(private readonly folder: ProjectFolder) {}

  /** The files at or below `start`. */
  walk(start: string, options: WalkOptions = {}): FoundFile[] {
    const found = this.folder.findInside(start);
    const files: FoundFile[] = [];
    if (found?.stats.isFile()) this.add(files, start, found.real, found.real);
    if (!found?.stats.isDirectory()) return files;
    this.entries = 0;
    const pending: Visit[] = [
      { folder: start, real: found.real, rules: IgnoreRules.NONE, trail: [] },
    ];
    for (let visit = pending.pop(); visit && !this.overLimit; visit = pending.pop()) {
      const entries = this.folder.list(visit.folder);
      if (options.honourIgnoreFiles) {
        const names = entries.map(({ name }) => name);
        visit.rules = visit.rules.enter(this.folder, visit.folder, names);
      }
      for (const entry of entries) {
        const next = this.take(entry, visit, files, { ...options, start });
        if (next) pending.push(next);
      }
    }
    return files;
  }

  /** Lists a file, or returns the folder to visit. */
  private take(
    entry: Dirent,
    visit: Visit,
    files: FoundFile[],
    options: WalkOptions & { start: string },
  ): Visit | null {
    const file = path.posix.join(visit.folder, entry.name);
    const source = path.join(visit.real, entry.name);
    if (NEVER_LISTED.has(entry.name) || options.skip?.(file)) return null;
    if (visit.rules.ignores(file, entry.isDirectory())) return null;
    if (entry.isFile()) this.add(files, file, source, source);
    if (entry.isDirectory()) return this.descend({ ...visit, folder: file, real: source });
    if (!entry.isSymbolicLink()) return null;

    const target = this.folder.find(file);
    if (typeof target === 'string') {
      const why = target === 'outside' ? LEAVES_FOLDER : 'this link leads nowhere.';
      this.folder.locationOf(file).warn(`${why} It is left out.`);
    } else if (
      options.keepLinks &&
      visit.trail.length === 0 &&
      this.staysIn(file, target.real, options)
    ) {
      this.add(files, file, source, target.real);
    } else if (target.stats.isFile()) {
      this.add(files, file, target.real, target.real);
    } else if ([...visit.trail, visit.real].some((passed) => isWithin(target.real, passed))) {
      this.folder
        .locationOf(file)
        .warn('this link leads to a folder that holds it. It is left out.');
    } else if (target.stats.isDirectory()) {
      const trail = [...visit.trail, visit.real];
      return this.descend({ ...visit, folder: file, real: target.real, trail });
    }
    return null;
  }

  /** Whether the link, as it is written, finds its target in a copy of the walked files. */
  private staysIn(
    link: string,
    real: string,
    { start, skip }: WalkOptions & { start: string },
  ): boolean {
    const written = readlinkSync(path.join(this.folder.root, link));
    const target = path.relative(this.folder.root, real);
    const parts = target.split('/');
    return (
      written === path.posix.relative(path.posix.dirname(link), target) &&
      (start === '' || isWithin(start, target)) &&
      !parts.some((_, index) => skip?.(parts.slice(0, index + 1).join('/')))
    );
  }

  /** Links between folders can multiply them without end, even if they hold no file. */
  private descend(visit: Visit): Visit {
    if (++this.entries > this.folder.limits.treeFiles) this.refuse(visit.folder, 'files');
    return visit;
  }

  private add(files: FoundFile[], file: string, source: string, real: string): void {
    if (this.overLimit) return;
    try {
      accessSync(source, constants.R_OK);
      if (!this.counted.has(file) && source === real) this.bytes += statSync(source).size;
    } catch (error) {
      this.folder.reportUnreadable(file, error);
      return;
    }
    this.counted.add(file);
    files.push({ path: file, source, origin: real.slice(this.folder.root.length + 1) });
    if (this.counted.size > this.folder.limits.treeFiles) this.refuse(file, 'files');
    else if (this.bytes > this.folder.limits.treeBytes) this.refuse(file, 'bytes');
  }

  private refuse(file: string, unit: 'files' | 'bytes'): void {
    if (this.overLimit) return;
    this.overLimit = true;
    const { treeFiles, treeBytes } = this.folder.limits;
    this.folder
      .locationOf(file)
      .error(
        `with this, the project is over the limit of ${unit === 'files' ? treeFiles : treeBytes} ${unit}. ` +
          `Name what it doesn't need in .helixignore, or raise limits.tree_${unit} in helix.yaml.`,
      );
  }
}
