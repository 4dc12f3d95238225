import { existsSync } from 'node:fs';
import path from 'node:path';
import type { FileStore } from '@helix/files';
import type { Commit, Repo } from '@helix/model';
import { messageOf } from '@helix/text';
import { Clone } from './clone.ts';
import { makeGitDir } from './git-dir.ts';
import { RepoError } from './git.ts';
import { isUrl } from './source.ts';

export interface PublishedBranch {
  branch: string;
  /** The repository on this machine that has the branch. */
  repository: string;
  pushed: boolean;
}

/**
 * Makes a job's branch, and changes nothing else. For a repository that was given by URL, it is made
 * in a bare one below `clones`. Doing it twice does no harm.
 */
export async function publishBranch(
  store: FileStore,
  repo: Repo,
  commit: Commit,
  jobId: string,
  { clones }: { clones: string },
): Promise<PublishedBranch> {
  const { base, branch = `helix/${jobId}` } = repo;
  const isRemote = isUrl(repo.source);
  const repository = isRemote ? path.join(clones, `${base.id}.git`) : repo.source;
  if (isRemote && !existsSync(repository)) makeGitDir(repository, { base: base.id });
  const clone = await Clone.at(repository, repo);
  await clone.load(store, base, commit);

  // Once the branch is there it is the user's: they may have checked it out, or added to it.
  const holdsCommit = async (tip: string | null): Promise<boolean> =>
    tip !== null && clone.contains(tip, commit.id);
  if (
    !(await clone.move(branch, null, commit.id)) &&
    !(await holdsCommit(await clone.localTip(branch)))
  ) {
    throw new RepoError(`${repository} has another branch named ${branch}. Rename or delete it.`);
  }
  if (clone.remote === null) return { branch, repository, pushed: false };

  try {
    await clone.pushLfsObjects(store, base, commit);
    await clone.push(branch, commit.id);
  } catch (error) {
    if (!(await holdsCommit(await clone.remoteTip(branch).catch(() => null)))) {
      throw new RepoError(
        `${branch} is in ${repository}, but its push failed: ${messageOf(error)}`,
      );
    }
  }
  return { branch, repository, pushed: true };
}
