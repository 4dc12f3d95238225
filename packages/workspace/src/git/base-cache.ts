import path from 'node:path';
import { type Commit, digest } from '@helix/model';
import { CacheFolder } from '../cache-folder.ts';
import type { TaskContext } from '../task-context.ts';
import { makeGitDir } from './git-dir.ts';
import { Git } from './git.ts';
import { loadLfsObjects } from './lfs.ts';
import { loadCommit } from './packs.ts';

/** A checkout reads its base from the cache for as long as its attempt runs. */
const IN_USE_HOURS = 48;

/** The part of a task's context that git needs. With no `processes`, git is run directly. */
export type GitContext = Pick<TaskContext, 'files' | 'cache'> &
  Partial<Pick<TaskContext, 'processes'>>;

/** The folder in which this worker keeps a base's objects. Its LFS objects are beside it. */
export async function cachedObjects(base: Commit, context: GitContext): Promise<string> {
  const cache = new CacheFolder(path.join(context.cache, 'git'), IN_USE_HOURS);
  // Not the commit's id: the same commit comes with other tags and another length of history.
  const key = digest([base.pack, base.lfs]);
  const cached =
    (await cache.find(key)) ??
    (await cache.add(key, async (gitDir) => {
      makeGitDir(gitDir, { base: base.id });
      const git = Git.isolated(gitDir, undefined, context.processes);
      await loadCommit(context.files, git, gitDir, base);
      await loadLfsObjects(context.files, base, path.join(gitDir, 'lfs'));
    }));
  return path.join(cached, 'objects');
}
