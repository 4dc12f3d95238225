import {
  type Dirent,
  readdirSync,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import path from 'node:path';
import { parseDocument } from '../documents/document.ts';
import type { Problem } from '../documents/problem.ts';
import { SourceLocation } from '../documents/source-location.ts';
import { decodeFile } from '../documents/text.ts';
import type { Located } from '../schema/keys.ts';
import type { Limits } from '../settings/settings.ts';

/** What a path leads to. */
export type Found = { real: string; stats: Stats } | 'missing' | 'outside';

export const LEAVES_FOLDER = 'this link leads out of the project, and is not followed.';

/** Reads below one folder, and never through a link that leaves it. Paths are relative to it. */
export class ProjectFolder {
  readonly root: string;
  /** By path: files from elsewhere that this job reads in place of the folder's own. */
  readonly substitutes = new Map<string, { text: string; source: string }>();
  private readonly texts = new Map<string, string | null>();

  constructor(
    root: string,
    readonly limits: Limits,
    readonly problems: Problem[],
    /** What problems put before a file's path. */
    private readonly label = '',
  ) {
    this.root = realpathSync.native(root);
  }

  /** A folder in this one as a project of its own; null if there is none. */
  below(folder: string): ProjectFolder | null {
    const found = this.findInside(folder);
    if (!found?.stats.isDirectory() || found.real === this.root) return null;
    return new ProjectFolder(found.real, this.limits, this.problems, path.join(this.label, folder));
  }

  locationOf(file: string): SourceLocation {
    return SourceLocation.of(path.join(this.label, file), this.problems);
  }

  find(file: string): Found {
    const absolute = path.join(this.root, file);
    try {
      const stats = statSync(absolute, { throwIfNoEntry: false });
      if (!stats) return 'missing';
      const real = realpathSync.native(absolute);
      return isWithin(this.root, real) ? { real, stats } : 'outside';
    } catch (error) {
      this.reportUnreadable(file, error);
      return 'missing';
    }
  }

  /** Like `find`, for a path that the project can't do without: a link out of it is an error. */
  findInside(file: string): Exclude<Found, string> | null {
    const found = this.find(file);
    if (found === 'outside')
      this.locationOf(file).error(`${LEAVES_FOLDER} Put a copy in its place.`);
    return typeof found === 'string' ? null : found;
  }

  /** Sorted by name; empty if there is no such folder. */
  list(folder: string): Dirent[] {
    try {
      const entries = readdirSync(path.join(this.root, folder), { withFileTypes: true });
      return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      this.reportUnreadable(folder, error);
      return [];
    }
  }

  /** Null if there is no such file. */
  readText(file: string): string | null {
    for (const [name, { text, source }] of this.substitutes) {
      if (file === name || path.join(this.root, file) === source) return text;
    }
    if (!this.texts.has(file)) this.texts.set(file, this.readOnce(file));
    return this.texts.get(file) ?? null;
  }

  /**
   * Reads `<name>.yaml` or `<name>.yml`. Null if there is neither; the value is undefined if the
   * file has errors.
   */
  readYaml(name: string): Located<unknown> | null {
    const [file, other] = [`${name}.yaml`, `${name}.yml`].filter((f) => this.find(f) !== 'missing');
    if (file === undefined) return null;
    if (other !== undefined) {
      this.locationOf(other).error(`${file} exists too. Keep only one of the two.`);
    }
    const text = this.readOnce(file);
    const location = this.locationOf(file);
    if (text === null) return { value: undefined, location };
    const document = parseDocument(text, location.file, this.limits, { keepSpelling: true });
    for (const problem of document.problems) this.problems.push(problem);
    return { value: document.value, location: new SourceLocation(document, this.problems) };
  }

  reportUnreadable(file: string, error: unknown): void {
    const { code = 'unknown error' } = error as NodeJS.ErrnoException;
    if (['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE'].includes(code))
      return;
    this.locationOf(file).error(
      `this can't be read (${code}). Check its permissions, or name it in .helixignore.`,
    );
  }

  private readOnce(file: string): string | null {
    const found = this.findInside(file);
    if (!found) return null;
    if (!found.stats.isFile()) {
      this.locationOf(file).error('this must be an ordinary file.');
    } else if (found.stats.size > this.limits.documentBytes) {
      this.locationOf(file).tooLarge(this.limits);
    } else {
      try {
        return decodeFile(readFileSync(found.real), this.locationOf(file).file, this.problems);
      } catch (error) {
        this.reportUnreadable(file, error);
      }
    }
    return null;
  }
}

export function isWithin(folder: string, file: string): boolean {
  return file === folder || file.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}
