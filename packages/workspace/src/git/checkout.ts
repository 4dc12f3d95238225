import * as fs from 'node:fs';
import path from 'node:path';
import { below, overlay, type Tree } from '@helix/files';
import type { Author, Commit, Conflict, Result } from '@helix/model';
import { AttemptView } from './attempt-view.ts';
import { authorship } from './authorship.ts';
import { cachedObjects, type GitContext } from './base-cache.ts';
import { readCloneState } from './clone-state.ts';
import { combine, objectsOf } from './conflicts.ts';
import { makeGitDir } from './git-dir.ts';
import { Git } from './git.ts';
import { lfsObjectsOf, loadLfsObjects, requireLfs } from './lfs.ts';
import { listCommit, listIndex, rawChanges, SUBMODULE } from './listing.ts';
import { loadCommit, storeCommit } from './packs.ts';
import type { ReferenceRepo } from './reference-repo.ts';
import { hasFolder, type WorkTree } from './stage.ts';

type Code = NonNullable<Result['code']>;

export interface CheckoutPlace {
  folder: string;
  /** For HELIX's own repository. */
  gitDir: string;
  /** The folder holds work already: `some` files, to which the others are added, or `all`. */
  holds?: 'some' | 'all' | undefined;
  prefix?: string;
}

interface MergeOptions {
  /** An earlier attempt's work, which is laid over the merge and not committed. */
  previous?: Code | undefined;
  /** Conflicts that a single head holds, and that are to be settled. */
  open?: Conflict[] | undefined;
  /** With it, a head that conflicts with those before it is left out, and is told to it. */
  leaveOut?: ((head: Commit) => void) | undefined;
}

/**
 * A task's working tree. It has two repositories: `.git` is for the attempt to use as it likes,
 * and HELIX works with one of its own, so that nothing done to the first can change the result.
 */
export class Checkout implements WorkTree {
  readonly folder: string;
  readonly gitDir: string;
  readonly prefix: string;
  readonly git: Git;
  readonly base: Commit;
  readonly view: AttemptView;
  /** The conflicts that are open, by path. */
  readonly conflicts = new Map<string, Conflict>();
  /** Every path that was in conflict, including those that an earlier attempt has settled. */
  readonly conflicted = new Set<string>();
  /** By path. One that stays empty has no checkout. */
  readonly submodules = new Map<string, Checkout | null>();
  readonly #context: GitContext;
  readonly #holds: CheckoutPlace['holds'];
  /** The commits that the result's commit follows. */
  #parents: string[] = [];
  /** The result, if no file is changed. Null where a merge has yet to be committed. */
  #unchanged: Commit | null = null;
  #start: Commit;
  #current: string;
  #beforeDraft: string | undefined;
  #lfsObjects: Tree = [];

  static async create(place: CheckoutPlace, base: Commit, context: GitContext): Promise<Checkout> {
    if (base.lfs) requireLfs();
    const [baseObjects, clone] = await Promise.all([
      cachedObjects(base, context),
      readCloneState(context.files, base),
    ]);
    return new Checkout(place, { gitDir: place.gitDir, base, baseObjects, clone }, context);
  }

  private constructor(place: CheckoutPlace, reference: ReferenceRepo, context: GitContext) {
    const { base, baseObjects, clone } = reference;
    this.folder = place.folder;
    this.gitDir = place.gitDir;
    this.prefix = place.prefix ?? '';
    this.git = Git.isolated(this.gitDir, this.folder, context.processes);
    this.base = this.#start = base;
    this.#holds = place.holds;
    this.view = new AttemptView(this, reference, context);
    this.#context = context;
    this.#current = base.treeId;
    fs.mkdirSync(this.folder, { recursive: true });
    makeGitDir(this.gitDir, {
      base: base.id,
      borrows: [baseObjects],
      clone: { ...clone, tags: [] },
    });
  }

  /** The code before this phase. */
  get start(): Commit {
    return this.#start;
  }

  /** Git's id of the tree that was laid out. */
  get current(): string {
    return this.#current;
  }

  /** The same without a draft, whose changes are the attempt's own. */
  get handedOver(): string {
    return this.#beforeDraft ?? this.#current;
  }

  get reference(): ReferenceRepo {
    return this.view.reference;
  }

  /** The LFS objects of the commits that were loaded beside the base. */
  get lfsObjects(): Tree {
    return this.#lfsObjects;
  }

  /** This checkout, and those of its submodules at any depth. */
  get all(): Checkout[] {
    return [this, ...[...this.submodules.values()].flatMap((inner) => inner?.all ?? [])];
  }

  /** Lays out exactly what a result committed. */
  async showResult({ commit, start }: Code): Promise<void> {
    await this.#load([start, commit]);
    await this.#switchTo(commit);
    this.#start = start;
    this.#parents = [commit.id];
    this.#unchanged = commit;
    await this.#openSubmodules();
  }

  /** Lays out a rejected result, so that the next commit takes its place. */
  async amend(code: Code): Promise<void> {
    const { commit, start } = code;
    await this.showResult(code);
    // An attempt that changed nothing made no commit of its own.
    if (commit.id !== start.id)
      this.#parents = await this.git.lines(['rev-parse', `${commit.id}^@`]);
    this.#unchanged = this.#parents.length > 1 ? null : start;
    this.addConflicts(commit.conflicts ?? []);
    if (this.#parents.length < 2) return;
    const merged = await rawChanges(this.git, ['diff-tree', '-r', this.base.id, start.id]);
    for (const change of merged) this.conflicted.add(change.path);
  }

  /** Lays out the merge of these commits. */
  async mergeHeads(
    heads: Commit[],
    { previous, open = [], leaveOut }: MergeOptions = {},
  ): Promise<void> {
    await this.#load(heads);
    const [first = this.base, ...others] = await this.#independent(
      heads.length > 0 ? heads : [this.base],
    );
    await this.#switchTo(first);
    this.#parents = [first.id];
    this.#start = first;
    await this.#merge(others, leaveOut);
    if (this.#parents.length === 1 && open.length === 0) this.#unchanged = first;
    this.addConflicts(open);
    if (previous) await this.#goOnFrom(previous);
    await this.#openSubmodules();
  }

  /** For after a draft has been staged. */
  async takeIndexAsCurrent(): Promise<void> {
    this.#beforeDraft = this.#current;
    this.#current = await this.git.line(['write-tree']);
  }

  addConflicts(conflicts: readonly Conflict[]): void {
    for (const conflict of conflicts) {
      this.conflicts.set(conflict.path, conflict);
      this.conflicted.add(conflict.path);
    }
  }

  /** The files of a commit or a git tree, with those of its submodules. */
  async list(id: string): Promise<Tree> {
    let tree = await listCommit(this.git, id);
    for (const [name, inner] of this.submodules) {
      const files = inner ? below(name, await inner.list(inner.base.id)) : [];
      tree = overlay(
        tree.filter((entry) => entry.path !== name),
        files,
      );
    }
    return tree;
  }

  /** Commits the index. Work that changed nothing, and merged nothing, makes no commit. */
  async commit(
    message: string,
    { lfsObjects, open, author }: { lfsObjects: Tree; open: Conflict[]; author?: Author },
  ): Promise<Code> {
    const start = this.#start;
    const treeId = await this.git.line(['write-tree']);
    if (this.#unchanged?.treeId === treeId && open.length === 0)
      return { commit: this.#unchanged, start };
    // The start, which may hold markers, is no parent: it stays out of the user's history.
    const parents = this.#parents.flatMap((id) => ['-p', id]);
    const git = this.git.with(authorship(author));
    const id = await git.line(['commit-tree', ...parents, treeId], message);
    const earlier = start.id === this.base.id ? [] : await lfsObjectsOf(this.#context.files, start);
    const commit = await this.#store(id, overlay(earlier, lfsObjects), objectsOf(open));
    return { commit: open.length > 0 ? { ...commit, conflicts: open } : commit, start };
  }

  /** Merges each of `others` into the start, and adds it to the parents. */
  async #merge(others: Commit[], leaveOut: MergeOptions['leaveOut']): Promise<void> {
    // The same heads must give the same start, by which a later job knows the same work again.
    const git = this.git.timeless();
    const merged = [this.#start];
    for (const head of others) {
      const { id } = head;
      const conflicts = await combine(this, ['merge', '--no-commit', '--no-ff', id], async () => ({
        ours: await this.#subjectsOf(this.#parents),
        theirs: await this.#subjectsOf([id]),
      }));
      if (leaveOut && conflicts.length > 0) {
        await git.run(['reset', '--hard', '--quiet']);
        await git.run(['clean', '-ffdx', '--quiet']);
        leaveOut(head);
        continue;
      }
      this.addConflicts(conflicts);
      await git.run(['commit', '--quiet', '--allow-empty', '--message=Merge earlier phases']);
      this.#parents.push(id);
      merged.push(head);
    }
    if (merged.length === 1) return;
    const { files } = this.#context;
    const lfsObjects =
      merged.length > others.length
        ? this.#lfsObjects
        : overlay(...(await Promise.all(merged.map((it) => lfsObjectsOf(files, it)))));
    this.#start = await this.#store(await this.git.line(['rev-parse', 'HEAD']), lfsObjects);
    this.#current = this.#start.treeId;
  }

  async #goOnFrom({ commit, start }: Code): Promise<void> {
    await this.#load([start, commit]);
    // What that attempt settled stays settled, unless the sides have changed since.
    if (start.id === this.#start.id) this.conflicts.clear();
    this.addConflicts((commit.conflicts ?? []).filter((it) => !this.conflicts.has(it.path)));
    if (start.treeId === this.#start.treeId) {
      await this.git.run(['read-tree', '--reset', '-u', commit.id]);
      this.#current = commit.treeId;
      return;
    }
    const work = await this.git.line(['commit-tree', '-p', start.id, '-m', 'Work', commit.treeId]);
    const conflicts = await combine(this, ['cherry-pick', '--no-commit', work], () =>
      Promise.resolve({ ours: 'the earlier phases', theirs: 'the last attempt' }),
    );
    this.addConflicts(conflicts);
    this.#current = await this.git.line(['write-tree']);
  }

  async #openSubmodules(): Promise<void> {
    const { submodules = [] } = this.reference.clone;
    if (submodules.length === 0) return;
    const links = (await listIndex(this.git)).filter(({ mode }) => mode === SUBMODULE);
    for (const [at, { path: name, base }] of submodules.entries()) {
      if (!links.some((link) => link.path === name) || !hasFolder(this.folder, name)) continue;
      const place = {
        folder: path.join(this.folder, name),
        gitDir: path.join(this.gitDir, 'modules', String(at)),
        prefix: `${this.prefix}${name}/`,
        holds: this.#holds,
      };
      const inner = base && (await Checkout.create(place, base, this.#context));
      await inner?.mergeHeads([]);
      this.submodules.set(name, inner);
    }
  }

  async #load(commits: Commit[]): Promise<void> {
    const { files } = this.#context;
    for (const commit of commits.filter(({ id }) => id !== this.base.id)) {
      await loadCommit(files, this.git, this.gitDir, commit);
      if (!commit.lfs) continue;
      requireLfs();
      await loadLfsObjects(files, commit, path.join(this.gitDir, 'lfs'));
      this.#lfsObjects = overlay(this.#lfsObjects, await lfsObjectsOf(files, commit));
    }
  }

  async #store(id: string, lfsObjects: Tree, also: string[] = []): Promise<Commit> {
    const { files } = this.#context;
    const request = { id, base: this.base.id, folder: this.gitDir, also };
    const commit = await storeCommit(files, this.git, request);
    return lfsObjects.length > 0 ? { ...commit, lfs: await files.putTree(lfsObjects) } : commit;
  }

  async #switchTo({ id, treeId }: Commit): Promise<void> {
    fs.writeFileSync(path.join(this.gitDir, 'HEAD'), `${id}\n`);
    await this.git.run(['read-tree', '--reset', ...(this.#holds ? [] : ['-u']), id]);
    // It leaves the files that are there alone, and exits with 1 because of them.
    if (this.#holds === 'some') await this.git.try(['checkout-index', '--all', '--quiet']);
    this.#current = treeId;
  }

  /** Without the commits that others already contain. */
  async #independent(heads: Commit[]): Promise<Commit[]> {
    const byId = new Map(heads.map((head) => [head.id, head]));
    if (byId.size === 1) return [...byId.values()];
    const kept = await this.git.run(['merge-base', '--independent', ...byId.keys()]);
    return [...byId.values()].filter(({ id }) => kept.includes(id));
  }

  async #subjectsOf(ids: string[]): Promise<string> {
    const subjects = await this.git.lines(['log', '--no-walk=unsorted', '--format="%s"', ...ids]);
    return subjects.join(' and ');
  }
}
