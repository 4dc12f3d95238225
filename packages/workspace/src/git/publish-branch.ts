import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { type FileStore, storeFolder } from '@helix/files';
import type { Commit, Hash, Repo } from '@helix/model';
import type { Change } from '../workspace.ts';
import { Checkout } from './checkout.ts';
import { readCloneState } from './clone-state.ts';
import { makeGitDir, withTemporaryFolder } from './git-dir.ts';
import { Git, RepoError } from './git.ts';
import { lfsObjectsOf, loadLfsObjects } from './lfs.ts';
import { changesBetween } from './listing.ts';
import { loadCommit } from './packs.ts';
import { isUrl, lfsFolderOf, openSource } from './source.ts';

export const NO_LIMITS = { treeBytes: Infinity, treeFiles: Infinity };

const OBJECTS_PER_PUSH = 1000;

export interface PublishedBranch {
  branch: string;
  /** The repository on this machine that has the branch. */
  repository: string;
  pushed: boolean;
}

/**
 * Makes the branch `helix/<job id>`, and changes nothing else. For a repository that was given
 * by URL, it is made in a bare one below `clones`. Doing it twice does no harm.
 */
export async function publishBranch(
  store: FileStore,
  repo: Repo,
  commit: Commit,
  jobId: string,
  { clones }: { clones: string },
): Promise<PublishedBranch> {
  const branch = `helix/${jobId}`;
  const ref = `refs/heads/${branch}`;
  const isRemote = isUrl(repo.source);
  const repository = isRemote ? path.join(clones, `${repo.base.id}.git`) : repo.source;
  if (isRemote && !existsSync(repository)) makeGitDir(repository, { base: repo.base.id });
  if (!existsSync(repository)) throw new RepoError(`The repository ${repository} is gone.`);

  const source = await openSource(repository);
  const { git, commonDir } = source;
  const { base } = repo;
  // A base travels without most of its ancestors, so putting it back would leave a broken history.
  const needed = base.dirty?.head ?? base.id;
  if (!isRemote && !(await git.hasCommit(needed))) {
    throw new RepoError(
      `${repository} no longer has the commit ${needed}. Get the result with helix pull --tree.`,
    );
  }
  if (!(await git.hasCommit(base.id))) await loadCommit(store, git, commonDir, base.dirty ?? base);
  if (!(await git.hasCommit(commit.id))) await loadCommit(store, git, commonDir, commit);
  if (isRemote || base.dirty) await loadLfsObjects(store, base, lfsFolderOf(source));
  await loadLfsObjects(store, commit, lfsFolderOf(source));
  // Once the branch is there it is the user's: they may have checked it out, or added to it.
  const existing = await git.try(['rev-parse', '--verify', '--quiet', ref]);
  if (existing.code !== 0) await git.run(['update-ref', '-m', 'helix', ref, commit.id, '']);
  else if ((await git.try(['merge-base', '--is-ancestor', commit.id, ref])).code !== 0) {
    throw new RepoError(`${repository} has another branch named ${branch}. Rename or delete it.`);
  }

  if (repo.push === null) return { branch, repository, pushed: false };
  const remote = isRemote && !isUrl(repo.push) ? repo.source : repo.push;
  const push = async (args: string[]): Promise<void> => {
    const { code, stdout, stderr } = await git.try(args);
    if (code === 0) return;
    const reason = stderr.trim() || stdout.trim();
    throw new RepoError(`${branch} is in ${repository}, but its push failed: ${reason}`);
  };
  // This is the work of a hook, and none runs. Objects go first, so that no pointer leads nowhere.
  if (isRemote && commit.id !== base.id) {
    const oids = (await lfsObjectsOf(store, commit)).map((entry) => path.basename(entry.path));
    for (let at = 0; at < oids.length; at += OBJECTS_PER_PUSH) {
      await push([
        'lfs',
        'push',
        '--object-id',
        '--',
        remote,
        ...oids.slice(at, at + OBJECTS_PER_PUSH),
      ]);
    }
  } else if (!isRemote && (base.lfs ?? commit.lfs)) {
    // The branch may also bring commits of the user's that the remote has not seen.
    await push(['lfs', 'push', '--', remote, commit.id]);
  }
  await push(['push', '--quiet', '--no-recurse-submodules', '--', remote, `${commit.id}:${ref}`]);
  return { branch, repository, pushed: true };
}

export function diffCommits(
  store: FileStore,
  repo: Repo,
  from: Commit,
  to: Commit,
): Promise<Change[]> {
  return withCommits(store, [repo.base, from, to], (git) => changesBetween(git, from.id, to.id));
}

/** A patch that `git apply` takes, whatever the files hold and however their text is encoded. */
export function patchCommits(
  store: FileStore,
  repo: Repo,
  from: Commit,
  to: Commit,
): Promise<Buffer> {
  return withCommits(store, [repo.base, from, to], async (git, gitDir) => {
    const file = path.join(gitDir, 'patch');
    const flags = ['-r', '--binary', '--find-renames', `--output=${file}`];
    await git.run(['diff-tree', ...flags, from.id, to.id]);
    return readFile(file);
  });
}

/** Stores the files of a commit's checkout as a tree, without links that lead outside it. */
export function exportCommit(store: FileStore, repo: Repo, commit: Commit): Promise<Hash> {
  return withCheckout(store, repo, async (checkout) => {
    await checkout.showResult({ commit, start: commit });
    return storeFolder(store, checkout.folder, NO_LIMITS);
  });
}

/** The merge of these commits, as a later phase would start from it. A conflict leaves its markers. */
export function joinCommits(store: FileStore, repo: Repo, heads: Commit[]): Promise<Commit> {
  return withCheckout(store, repo, async (checkout) => {
    await checkout.mergeHeads(heads);
    return checkout.start;
  });
}

function withCheckout<Value>(
  store: FileStore,
  { base }: Repo,
  use: (checkout: Checkout) => Promise<Value>,
): Promise<Value> {
  return withTemporaryFolder(async (root) => {
    const place = { folder: path.join(root, 'repo'), gitDir: path.join(root, 'git') };
    return use(await Checkout.create(place, base, { files: store, cache: root }));
  });
}

export function withCommits<Value>(
  store: FileStore,
  commits: [base: Commit, ...others: Commit[]],
  use: (git: Git, gitDir: string) => Promise<Value>,
): Promise<Value> {
  return withTemporaryFolder(async (gitDir) => {
    const [base] = commits;
    const clone = { ...(await readCloneState(store, base)), tags: [] };
    makeGitDir(gitDir, { base: base.id, roots: base.roots, clone });
    const git = Git.isolated(gitDir);
    for (const commit of commits) await loadCommit(store, git, gitDir, commit);
    return use(git, gitDir);
  });
}
