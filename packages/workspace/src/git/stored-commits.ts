// Reads a job's commits from the file store, with no need of the user's repository.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { type FileStore, storeFolder } from '@helix/files';
import type { Commit, Hash, Repo } from '@helix/model';
import type { Change } from '../workspace.ts';
import { Checkout } from './checkout.ts';
import { readCloneState } from './clone-state.ts';
import { makeGitDir, withTemporaryFolder } from './git-dir.ts';
import { Git } from './git.ts';
import { changesBetween } from './listing.ts';
import { loadCommit } from './packs.ts';

export const NO_LIMITS = { treeBytes: Infinity, treeFiles: Infinity };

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
