// The repository on the API's machine that holds a job's branches: the user's clone, or for a URL a
// bare one in HELIX's home. A branch is only ever moved from where it is known to be.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { FileStore } from '@helix/files';
import { type Commit, digest, type Repo } from '@helix/model';
import { fastForward } from './fast-forward.ts';
import { makeGitDir } from './git-dir.ts';
import { Git, RepoError } from './git.ts';
import { lfsObjectsOf, loadLfsObjects } from './lfs.ts';
import { loadCommit } from './packs.ts';
import { isUrl, lfsFolderOf, openSource, type Source } from './source.ts';

const OBJECTS_PER_PUSH = 1000;
const FETCH = ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules'];
const PUSH = ['push', '--quiet', '--no-recurse-submodules', '--no-follow-tags'];

type Address = Pick<Repo, 'source' | 'push'>;

/** The address that a remote's name stands for. A path or a URL stands for itself. */
export async function remoteUrl(source: string, remote: string): Promise<string> {
  if (isUrl(remote)) return remote;
  if (isUrl(source)) return source;
  const { code, stdout } = await Git.asUser(source).try([
    'remote',
    'get-url',
    '--push',
    '--',
    remote,
  ]);
  if (code === 0) return stdout.trim();
  if (existsSync(path.resolve(source, remote))) return remote;
  throw new RepoError(`${source} has no remote "${remote}". Add it: git remote add ${remote} URL`);
}

export class Clone {
  readonly source: Source;
  readonly git: Git;
  /** Where its branches are pushed, if they are. */
  readonly remote: string | null;
  /** It is HELIX's own copy of a URL. */
  readonly isCopy: boolean;

  /** For a URL this has the whole history of each branch that it is asked for, which merging needs. */
  static async open(repo: Address & Pick<Repo, 'base'>, clones: string): Promise<Clone> {
    if (!isUrl(repo.source)) return Clone.at(repo.source, repo);
    const folder = path.join(clones, `${digest(repo.source).slice(0, 40)}.git`);
    const options = { base: repo.base.id, roots: [], head: 'ref: refs/heads/main' };
    if (!existsSync(folder)) makeGitDir(folder, options);
    return Clone.at(folder, repo);
  }

  static async at(folder: string, { source, push }: Address): Promise<Clone> {
    if (!existsSync(folder)) throw new RepoError(`The repository ${folder} is gone.`);
    const isCopy = isUrl(source);
    const remote = isCopy && push !== null && !isUrl(push) ? source : push;
    return new Clone(await openSource(folder), remote, isCopy);
  }

  private constructor(source: Source, remote: string | null, isCopy: boolean) {
    this.source = source;
    this.git = source.git;
    this.remote = remote;
    this.isCopy = isCopy;
  }

  async localTip(branch: string): Promise<string | null> {
    const { code, stdout } = await this.git.try(['show-ref', '--verify', '--hash', refOf(branch)]);
    return code === 0 ? stdout.trim() : null;
  }

  /** Fetches its commits too, and changes no ref of the user's. Null if the remote has no such branch. */
  async remoteTip(branch: string): Promise<string | null> {
    if (this.remote === null) return null;
    const listing = await this.#ask(['ls-remote', '--', this.remote, refOf(branch)]);
    const rows = listing.split('\n').map((line) => line.split('\t'));
    const [tip] = rows.find(([, ref]) => ref === refOf(branch)) ?? [];
    if (tip === undefined) return null;
    if (!(await this.git.hasCommit(tip))) {
      await this.#ask([...FETCH, '--refmap=', '--', this.remote, refOf(branch)]);
      // It was rewritten between the two requests.
      if (!(await this.git.hasCommit(tip))) return this.remoteTip(branch);
    }
    // The next fetch brings only what no ref leads to.
    if (this.isCopy) await this.git.try(['update-ref', `refs/fetched/${digest(branch)}`, tip]);
    return tip;
  }

  /** The newest commit of a branch, to which people may have added here or on the remote. */
  async tip(branch: string): Promise<string | null> {
    const [local, remote] = [await this.localTip(branch), await this.remoteTip(branch)];
    if (local === null || remote === null) return local ?? remote;
    if (await this.contains(local, remote)) return local;
    if (await this.contains(remote, local)) return remote;
    throw new RepoError(
      `${branch} has commits in ${this.source.name} that its remote lacks, and the other way round. ` +
        'Pull or push it, so that one has all of them.',
    );
  }

  /** Whether `commit` is `tip` or one of its ancestors. */
  async contains(tip: string, commit: string): Promise<boolean> {
    return (await this.git.try(['merge-base', '--is-ancestor', commit, tip])).code === 0;
  }

  treeOf(commit: string): Promise<string> {
    return this.git.line(['rev-parse', `${commit}^{tree}`]);
  }

  /** Brings in the objects of a job's commit. No ref leads to it yet. */
  async load(store: FileStore, base: Commit, commit: Commit): Promise<void> {
    const { git, source } = this;
    // A base travels without most of its ancestors, so putting it back would leave a broken history.
    const needed = base.dirty?.head ?? base.id;
    if (!this.isCopy && !(await git.hasCommit(needed))) {
      throw new RepoError(
        `${source.name} no longer has the commit ${needed}. Get the result with helix pull --tree.`,
      );
    }
    const { commonDir } = source;
    if (!(await git.hasCommit(base.id)))
      await loadCommit(store, git, commonDir, base.dirty ?? base);
    if (!(await git.hasCommit(commit.id))) await loadCommit(store, git, commonDir, commit);
    if (this.isCopy || base.dirty) await loadLfsObjects(store, base, lfsFolderOf(source));
    await loadLfsObjects(store, commit, lfsFolderOf(source));
  }

  /**
   * Moves a branch forward, or with null makes it. False if it is not at `from`. Where it is checked
   * out, the files move with it, unless that would touch an uncommitted edit.
   */
  async move(branch: string, from: string | null, to: string): Promise<boolean> {
    if ((await this.localTip(branch)) !== from) return false;
    const workTree = from === null ? null : await this.#workTreeWith(branch);
    const { code, stderr } =
      from !== null && workTree !== null
        ? await fastForward(workTree, branch, from, to)
        : await this.git.try(['update-ref', '-m', 'helix', refOf(branch), to, from ?? '']);
    // The user may have checked out another branch meanwhile, so success proves nothing.
    if (code === 0 && (await this.contains(refOf(branch), to))) return true;
    if ((await this.localTip(branch)) !== from) return false;
    throw new RepoError(`git can't move ${branch}: ${stderr.trim()}`);
  }

  /** Without `from` it only ever fast-forwards. Either way the remote decides. */
  async push(branch: string, to: string, from?: string): Promise<void> {
    const lease = from === undefined ? [] : [`--force-with-lease=${refOf(branch)}:${from}`];
    await this.#ask([...PUSH, ...lease, '--', this.remote ?? '', `${to}:${refOf(branch)}`]);
  }

  /** This is the work of a hook, and none runs. It comes first, so that no pointer leads nowhere. */
  async pushLfsObjects(store: FileStore, base: Commit, commit: Commit): Promise<void> {
    const remote = this.remote ?? '';
    if (!this.isCopy) {
      // The branch may also bring commits of the user's that the remote has not seen.
      if (base.lfs ?? commit.lfs) await this.#ask(['lfs', 'push', '--', remote, commit.id]);
      return;
    }
    if (commit.id === base.id) return;
    const oids = (await lfsObjectsOf(store, commit)).map((entry) => path.basename(entry.path));
    for (let at = 0; at < oids.length; at += OBJECTS_PER_PUSH) {
      const some = oids.slice(at, at + OBJECTS_PER_PUSH);
      await this.#ask(['lfs', 'push', '--object-id', '--', remote, ...some]);
    }
  }

  /** Removes a branch that has nothing beyond `landed`. One that is checked out stays. */
  async remove(branch: string, landed: string): Promise<void> {
    const tip = await this.localTip(branch);
    if (tip === null || !(await this.contains(landed, tip))) return;
    if ((await this.#workTreeWith(branch)) !== null) return;
    await this.git.run(['update-ref', '-d', refOf(branch), tip]);
  }

  async removeFromRemote(branch: string, landed: string): Promise<void> {
    const tip = await this.remoteTip(branch);
    if (tip !== null && (await this.contains(landed, tip))) await this.push(branch, '', tip);
  }

  async #workTreeWith(branch: string): Promise<string | null> {
    const listing = await this.git.run(['worktree', 'list', '--porcelain']);
    for (const [first = '', ...facts] of listing.split('\n\n').map((it) => it.split('\n'))) {
      const folder = first.replace(/^worktree /, '');
      if (!existsSync(folder)) continue;
      if (facts.includes(`branch ${refOf(branch)}`)) return folder;
      if (facts.includes('detached') && (await isRebasing(folder, branch))) {
        throw new RepoError(`${branch} is being rebased in ${folder}. Finish or abort that first.`);
      }
    }
    return null;
  }

  async #ask(args: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.git.try(args);
    if (code === 0) return stdout;
    const reason = (stderr.trim() || stdout.trim()).replace(/\/\/[^/\s]*@/g, '//');
    throw new RepoError(args[0] === 'ls-remote' ? `git can't reach the remote: ${reason}` : reason);
  }
}

function refOf(branch: string): string {
  return `refs/heads/${branch}`;
}

async function isRebasing(workTree: string, branch: string): Promise<boolean> {
  const { stdout } = await Git.asUser(workTree).try(['rev-parse', '--absolute-git-dir']);
  return ['rebase-merge', 'rebase-apply']
    .map((folder) => path.join(stdout.trim(), folder, 'head-name'))
    .some((file) => existsSync(file) && readFileSync(file, 'utf8').trim() === refOf(branch));
}
