import { existsSync, mkdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { type FileStore, storeFolder } from '@helix/files';
import type { Commit, Hash, Repo } from '@helix/model';
import type { Change } from '../workspace.ts';
import { isUrl } from './freeze.ts';
import { makeGitDir, withTemporaryFolder } from './git-dir.ts';
import { Git, RepoError } from './git.ts';
import { changesBetween } from './listing.ts';
import { loadCommit } from './packs.ts';

export const NO_LIMITS = { treeBytes: Infinity, treeFiles: Infinity };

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

  const git = Git.asUser(repository);
  const gitDir = path.resolve(repository, await git.line(['rev-parse', '--git-common-dir']));
  const has = async (id: string): Promise<boolean> =>
    (await git.try(['cat-file', '-e', `${id}^{commit}`])).code === 0;
  if (!(await has(repo.base.id))) {
    // The base travels without most of its ancestors, so putting it back would leave a broken history.
    if (!isRemote) {
      throw new RepoError(
        `${repository} no longer has the commit ${repo.base.id}. Get the result with helix pull --tree.`,
      );
    }
    await loadCommit(store, git, gitDir, repo.base);
  }
  if (!(await has(commit.id))) await loadCommit(store, git, gitDir, commit);
  // Once the branch is there it is the user's: they may have checked it out, or added to it.
  const existing = await git.try(['rev-parse', '--verify', '--quiet', ref]);
  if (existing.code !== 0) await git.run(['update-ref', '-m', 'helix', ref, commit.id, '']);
  else if ((await git.try(['merge-base', '--is-ancestor', commit.id, ref])).code !== 0) {
    throw new RepoError(`${repository} has another branch named ${branch}. Rename or delete it.`);
  }

  if (repo.push === null) return { branch, repository, pushed: false };
  const remote = isRemote && !isUrl(repo.push) ? repo.source : repo.push;
  const pushed = await git.try(['push', '--quiet', '--', remote, `${commit.id}:${ref}`]);
  if (pushed.code !== 0) {
    throw new RepoError(
      `${branch} is in ${repository}, but its push failed: ${pushed.stderr.trim()}`,
    );
  }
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

/** Stores a commit's files as a tree, without links that lead outside it. */
export function exportCommit(store: FileStore, repo: Repo, commit: Commit): Promise<Hash> {
  return withCommits(store, [repo.base, commit], async (_git, gitDir) => {
    const files = path.join(gitDir, 'files');
    mkdirSync(files);
    await Git.isolated(gitDir, files).run(['read-tree', '--reset', '-u', commit.id]);
    return storeFolder(store, files, NO_LIMITS);
  });
}

export function withCommits<Value>(
  store: FileStore,
  commits: [base: Commit, ...others: Commit[]],
  use: (git: Git, gitDir: string) => Promise<Value>,
): Promise<Value> {
  return withTemporaryFolder(async (gitDir) => {
    makeGitDir(gitDir, { base: commits[0].id, roots: commits[0].roots });
    const git = Git.isolated(gitDir);
    for (const commit of commits) await loadCommit(store, git, gitDir, commit);
    return use(git, gitDir);
  });
}
