import * as fs from 'node:fs';
import path from 'node:path';
import type { Commit, Result } from '@helix/model';
import type { TaskContext } from '../task-context.ts';
import { cachedObjects } from './base-cache.ts';
import { makeGitDir } from './git-dir.ts';
import { Git } from './git.ts';
import { lend, type Lender, lenderWithout } from './lender.ts';
import { loadCommit, storeCommit } from './packs.ts';

type Code = NonNullable<Result['code']>;

/**
 * A task's working tree. It has two repositories: `.git` is for the attempt to use as it likes,
 * and HELIX works with one of its own, so that nothing done to the first can change the result.
 */
export class Checkout {
  readonly folder: string;
  readonly gitDir: string;
  readonly git: Git;
  readonly conflicts = new Set<string>();
  readonly #context: TaskContext;
  readonly #base: Commit;
  /** The commits that the result's commit follows. */
  #parents: Commit[] = [];
  #start: Commit;
  #current: string;
  #lender: Lender;
  /** The index's entries for the files that were taken out of the working tree. */
  #concealed: string[] = [];

  static async create(root: string, base: Commit, context: TaskContext): Promise<Checkout> {
    return new Checkout(root, base, await cachedObjects(base, context), context);
  }

  private constructor(root: string, base: Commit, baseObjects: string, context: TaskContext) {
    this.folder = path.join(root, 'repo');
    this.gitDir = path.join(root, 'git');
    this.git = Git.isolated(this.gitDir, this.folder, context.processes);
    this.#lender = { gitDir: this.gitDir, base, baseObjects };
    this.#context = context;
    this.#base = this.#start = base;
    this.#current = base.treeId;
    fs.mkdirSync(this.folder);
    makeGitDir(this.gitDir, { base: base.id, borrows: [baseObjects] });
  }

  /** The code before this phase. */
  get start(): Commit {
    return this.#start;
  }

  /** Git's id of the tree that was laid out. */
  get current(): string {
    return this.#current;
  }

  get lender(): Lender {
    return this.#lender;
  }

  /** Lays out exactly what a result committed. */
  async showResult({ commit, start }: Code): Promise<void> {
    await this.#load([start, commit]);
    await this.#switchTo(commit);
    this.#start = start;
    this.#parents = [commit];
  }

  /** Lays out the merge of these commits. Conflicts stay in the files, as markers. */
  async mergeHeads(heads: Commit[]): Promise<void> {
    await this.#load(heads);
    this.#parents = await this.#independent(heads.length > 0 ? heads : [this.#base]);
    const [first = this.#base, ...others] = this.#parents;
    await this.#switchTo(first);
    this.#start = first;
    if (others.length === 0) return;
    // The same heads must give the same start, by which a later job knows the same work again.
    const git = this.git.timeless();
    for (const other of others) {
      await this.#combine(['merge', '--no-commit', '--no-ff', other.id]);
      await git.run(['commit', '--quiet', '--allow-empty', '--message=Merge earlier phases']);
    }
    this.#start = await this.#store(await this.git.line(['rev-parse', 'HEAD']));
    this.#current = this.#start.treeId;
  }

  /** Lays an earlier attempt's work over the merge, as changes that are not committed. */
  async goOnFrom({ commit, start }: Code): Promise<void> {
    await this.#load([start, commit]);
    if (start.treeId === this.#start.treeId) {
      await this.git.run(['read-tree', '--reset', '-u', commit.id]);
      this.#current = commit.treeId;
      return;
    }
    const work = await this.git.line(['commit-tree', '-p', start.id, '-m', 'Work', commit.treeId]);
    await this.#combine(['cherry-pick', '--no-commit', work]);
    this.#current = await this.git.line(['write-tree']);
  }

  /**
   * Takes files out of the working tree, and out of the history that `share` gives it. They stay in
   * the commit as they are, whatever is done.
   */
  async conceal(hidden: ReadonlySet<string>, visibleBase: Commit): Promise<void> {
    const entries = await this.git.list(['ls-files', '--stage', '-z']);
    this.#concealed = entries.filter((entry) => hidden.has(nameOf(entry)));
    await this.#overlookConcealed();
    for (const entry of this.#concealed) fs.rmSync(path.join(this.folder, nameOf(entry)));
    const concealment = { folder: this.folder, hidden, visibleBase };
    this.#lender = await lenderWithout(this.#lender, concealment, this.#context);
  }

  /** Gives the working tree the `.git` that commands see. */
  share(): void {
    lend(this.#lender, path.join(this.folder, '.git'));
  }

  /** Keeps these paths out of `git status` and `git add`. */
  exclude(paths: readonly string[]): void {
    const lines = paths.map((name) => `/${name.replace(/[\\*?[ \n]/g, '\\$&')}\n`).join('');
    for (const gitDir of new Set([this.gitDir, this.#lender.gitDir, `${this.folder}/.git`])) {
      const info = path.join(gitDir, 'info');
      if (fs.existsSync(info)) fs.appendFileSync(path.join(info, 'exclude'), lines);
    }
  }

  /** Commits the index. Work that changed nothing, and merged nothing, makes no commit. */
  async commit(message: string): Promise<Code> {
    if (this.#concealed.length > 0) {
      // A file in the place of their folder would have pushed them out of the index.
      await this.git.run(['update-index', '-z', '--index-info'], this.#concealed.join('\0'));
      await this.#overlookConcealed();
    }
    const treeId = await this.git.line(['write-tree']);
    const [only, ...others] = this.#parents;
    if (only?.treeId === treeId && others.length === 0) return { commit: only, start: this.#start };
    // The start, which may hold markers, is no parent: it stays out of the user's history.
    const parents = this.#parents.flatMap(({ id }) => ['-p', id]);
    const id = await this.git.line(['commit-tree', ...parents, treeId], message);
    return { commit: await this.#store(id), start: this.#start };
  }

  async #overlookConcealed(): Promise<void> {
    const names = this.#concealed.map(nameOf).join('\0');
    await this.git.run(['update-index', '--skip-worktree', '-z', '--stdin'], names);
  }

  async #load(commits: Commit[]): Promise<void> {
    for (const commit of commits.filter(({ id }) => id !== this.#base.id)) {
      await loadCommit(this.#context.files, this.git, this.gitDir, commit);
    }
  }

  #store(id: string): Promise<Commit> {
    return storeCommit(this.#context.files, this.git, {
      id,
      base: this.#base.id,
      folder: this.gitDir,
    });
  }

  async #switchTo({ id, treeId }: Commit): Promise<void> {
    fs.writeFileSync(path.join(this.gitDir, 'HEAD'), `${id}\n`);
    await this.git.run(['read-tree', '--reset', '-u', id]);
    this.#current = treeId;
  }

  /** Without the commits that others already contain. */
  async #independent(heads: Commit[]): Promise<Commit[]> {
    const byId = new Map(heads.map((head) => [head.id, head]));
    if (byId.size === 1) return [...byId.values()];
    const kept = await this.git.run(['merge-base', '--independent', ...byId.keys()]);
    return [...byId.values()].filter(({ id }) => kept.includes(id));
  }

  async #combine(command: string[]): Promise<void> {
    const { code, stdout, stderr } = await this.git.try(command);
    if (code === 0) return;
    const unmerged = await this.git.list(['diff-files', '--name-only', '--diff-filter=U', '-z']);
    if (unmerged.length === 0) throw new Error(`git ${command[0]} failed: ${stderr || stdout}`);
    for (const name of unmerged) this.conflicts.add(name);
    await this.git.run(['add', '--update']);
  }
}

function nameOf(indexEntry: string): string {
  return indexEntry.slice(indexEntry.indexOf('\t') + 1);
}
