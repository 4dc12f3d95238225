import picomatch from 'picomatch';
import { quote } from '../documents/problem.ts';
import { cleanGlob, escapes, globMatcher } from '../globs.ts';
import type { Located } from '../schema/keys.ts';
import { FileWalker, type FoundFile } from './file-walker.ts';
import type { ProjectFolder } from './project-folder.ts';

const NOT_SHARED = /^(phases|sub-projects|(project|phases|status)\.ya?ml|helix-do\.json)$/;
export const WRITTEN_BY_HELIX = /^phases\/[^/]+\/(output|meeting|failed|\.benches)$/;

/** A project's files, sorted into those that attempts see and those that only gates see. */
export class FileCatalog {
  readonly shared: FoundFile[];
  private readonly hiddenByPath = new Map<string, FoundFile>();
  private readonly matches = new Map<string, FoundFile[]>();
  private readonly selections = new Map<string, FoundFile[]>();
  private readonly walker: FileWalker;
  readonly hides: (path: string) => boolean;

  constructor(
    readonly folder: ProjectFolder,
    private readonly hiddenGlobs: Located<string>[],
    private readonly hidesOtherwise?: (path: string) => boolean,
  ) {
    this.walker = new FileWalker(folder);
    this.hides = hidesOtherwise ?? hiddenMatcher(hiddenGlobs.map(({ value }) => value));
    const skip = (path: string): boolean => NOT_SHARED.test(path) || folder.substitutes.has(path);
    this.shared = this.sort([
      ...this.walker.walk('', { skip, honourIgnoreFiles: true, keepLinks: true }),
      ...[...folder.substitutes].map(([path, { source }]) => ({ path, source, origin: path })),
    ]);
  }

  /** Complete once every phase's files have been asked for. */
  get hidden(): FoundFile[] {
    return [...this.hiddenByPath.values()];
  }

  isHidden(path: string): boolean {
    const found = this.folder.find(path);
    const origin = typeof found === 'string' ? path : found.real.slice(this.folder.root.length + 1);
    return this.hides(path) || this.hides(origin);
  }

  /** What the user put in a phase's folder. */
  ofPhase(folder: string): FoundFile[] {
    const skip = (path: string): boolean => WRITTEN_BY_HELIX.test(path);
    return this.sort(this.walker.walk(folder, { skip, keepLinks: true }));
  }

  /** The visible files that a glob names. Ignored ones count only if its fixed part leads there. */
  matching(glob: string): FoundFile[] {
    let files = this.matches.get(glob);
    if (!files) this.matches.set(glob, (files = this.search(glob)));
    return files;
  }

  /** The files that a phase's `uses` names. The same globs give the same array. */
  usedBy(globs: Located<string>[]): FoundFile[] {
    const key = JSON.stringify(globs.map(({ value }) => value));
    const known = this.selections.get(key);
    if (known) return known;
    const files = globs.flatMap(({ value, location }) => {
      const matches = this.matching(cleanGlob(value));
      if (matches.length === 0) location.warn(`uses ${quote(value)} matches no shared file.`);
      return matches;
    });
    const selection = [...new Map(files.map((file) => [file.path, file])).values()];
    this.selections.set(key, selection);
    return selection;
  }

  warnOfUnusedHiddenGlobs(inRepository: string[] = []): void {
    const paths = [...this.hiddenByPath.keys(), ...inRepository];
    for (const { value, location } of this.hiddenGlobs) {
      if (paths.some(hiddenMatcher([value]))) continue;
      location.warn(`hidden ${quote(value)} matches no shared file, so it hides nothing.`);
    }
  }

  private search(glob: string): FoundFile[] {
    if (escapes(glob)) return [];
    const literal = !this.folder.substitutes.has(glob) && this.folder.find(glob) !== 'missing';
    const base = literal ? glob : cleanGlob(picomatch.scan(glob).base);
    const matches = globMatcher([glob]);
    const isFile = literal && this.folder.list(glob).length === 0;
    const shared = isFile ? [] : this.shared.filter(({ path }) => matches(path));
    // A link that was kept would lose its target when it moves to another folder.
    if (shared.length > 0) return shared.flatMap((file) => this.withoutLink(file));
    if (base === '**') return [];
    const skip = (path: string): boolean => WRITTEN_BY_HELIX.test(path);
    return this.visible(this.walker.walk(base, { skip })).filter(({ path }) => matches(path));
  }

  private withoutLink(file: FoundFile): FoundFile[] {
    return file.origin === file.path ? [file] : this.visible(this.walker.walk(file.path));
  }

  private visible(files: FoundFile[]): FoundFile[] {
    return files.filter(({ path, origin }) => !this.hides(path) && !this.hides(origin));
  }

  private sort(files: FoundFile[]): FoundFile[] {
    if (this.hiddenGlobs.length === 0 && !this.hidesOtherwise) return files;
    const visible = new Set(this.visible(files));
    for (const file of files) if (!visible.has(file)) this.hiddenByPath.set(file.path, file);
    return [...visible];
  }
}

/** As in an ignore file, a leading slash is allowed, and a folder that matches is hidden whole. */
export function hiddenMatcher(globs: string[]): (path: string) => boolean {
  const rooted = globs.map((glob) => cleanGlob(glob).replace(/^\//, ''));
  return globMatcher(rooted.flatMap((glob) => [glob, `${glob}/**`]));
}
