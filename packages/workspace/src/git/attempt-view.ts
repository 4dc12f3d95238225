import * as fs from 'node:fs';
import path from 'node:path';
import type { Tree } from '@helix/files';
import type { Commit, Conflict } from '@helix/model';
import type { GitContext } from './base-cache.ts';
import { objectsOf, unmerge, withAttemptsIndex } from './conflicts.ts';
import type { Git } from './git.ts';
import { loadLfsObjects } from './lfs.ts';
import { listIndex } from './listing.ts';
import { cloneFrom, type ReferenceRepo, referenceWithout } from './reference-repo.ts';

/** What the view needs of its checkout. */
interface Viewed {
  folder: string;
  gitDir: string;
  prefix: string;
  git: Git;
  base: Commit;
  view: AttemptView;
  conflicts: ReadonlyMap<string, Conflict>;
  lfsObjects: Tree;
  submodules: ReadonlyMap<string, Viewed | null>;
  all: Viewed[];
}

/** What commands see of a checkout: a `.git` of their own, and none of the hidden files. */
export class AttemptView {
  readonly #checkout: Viewed;
  readonly #context: GitContext;
  #reference: ReferenceRepo;
  /** The index's entries for the files that were taken out of the working tree. */
  #concealed: [path: string, entry: string][] = [];

  constructor(checkout: Viewed, reference: ReferenceRepo, context: GitContext) {
    this.#checkout = checkout;
    this.#reference = reference;
    this.#context = context;
  }

  get reference(): ReferenceRepo {
    return this.#reference;
  }

  /**
   * Takes files out of the working tree, and out of the history that `share` gives it. They stay in
   * the commit as they are, whatever is done.
   */
  async conceal(hidden: ReadonlySet<string>, visibleBase: Commit): Promise<void> {
    const { git, gitDir, folder, conflicts, lfsObjects, submodules } = this.#checkout;
    const { files } = this.#context;
    const entries = (await listIndex(git)).filter((entry) => hidden.has(entry.path));
    this.#concealed = entries.map(({ path: name, mode, id }) => [name, `${mode} ${id}`]);
    await this.#overlookConcealed();
    for (const entry of entries) fs.rmSync(path.join(folder, entry.path));
    const hiddenFiles = { folder, hidden, visibleBase, also: objectsOf([...conflicts.values()]) };
    this.#reference = await referenceWithout(this.#reference, hiddenFiles, this.#context);

    // Git LFS has copied each object that it laid out to here, where a sandbox can read it.
    fs.rmSync(path.join(gitDir, 'lfs'), { recursive: true, force: true });
    for (const place of lfsObjects.length > 0 ? [gitDir, this.#reference.gitDir] : []) {
      const lfs = await files.putTree(lfsObjects);
      await loadLfsObjects(files, { lfs }, path.join(place, 'lfs'));
    }

    for (const { path: name, base } of this.#reference.clone.submodules ?? []) {
      const inner = submodules.get(name);
      if (!inner || !base || (base.pack === inner.base.pack && base.clone === inner.base.clone))
        continue;
      const inside = [...hidden].filter((file) => file.startsWith(`${name}/`));
      await inner.view.conceal(new Set(inside.map((file) => file.slice(name.length + 1))), base);
    }
  }

  /** Puts the hidden files back, which a file in the place of their folder has pushed out. */
  async restoreConcealed(): Promise<void> {
    if (this.#concealed.length === 0) return;
    await this.#checkout.git.setEntries(this.#concealed);
    await this.#overlookConcealed();
  }

  /** Gives the working tree, and each submodule, the `.git` that commands see. */
  async share(): Promise<void> {
    const { all, git, folder, conflicts } = this.#checkout;
    for (const it of all) cloneFrom(it.view.reference, path.join(it.folder, '.git'));
    await unmerge(withAttemptsIndex(git, folder), [...conflicts.values()]);
  }

  /** Keeps these paths out of the attempt's `git status` and `git add`. */
  exclude(paths: readonly string[]): void {
    for (const { folder, prefix } of this.#checkout.all) {
      const own = paths.filter((name) => name.startsWith(prefix));
      appendExcludes(
        path.join(folder, '.git'),
        own.map((name) => name.slice(prefix.length)),
      );
    }
  }

  /** The same, and HELIX's own git does not look at them either. */
  excludeEverywhere(paths: readonly string[]): void {
    this.exclude(paths);
    appendExcludes(this.#checkout.gitDir, paths);
  }

  async #overlookConcealed(): Promise<void> {
    const names = this.#concealed.map(([name]) => name).join('\0');
    await this.#checkout.git.run(['update-index', '--skip-worktree', '-z', '--stdin'], names);
  }
}

function appendExcludes(gitDir: string, paths: readonly string[]): void {
  const info = path.join(gitDir, 'info');
  if (paths.length === 0 || !fs.existsSync(info)) return;
  const lines = paths.map((name) => `/${name.replace(/[\\*?[ \n]/g, '\\$&')}\n`);
  fs.appendFileSync(path.join(info, 'exclude'), lines.join(''));
}
