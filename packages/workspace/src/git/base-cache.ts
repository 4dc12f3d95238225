import path from 'node:path';
import type { Commit } from '@helix/model';
import { CacheFolder } from '../cache-folder.ts';
import type { TaskContext } from '../task-context.ts';
import { makeGitDir } from './git-dir.ts';
import { Git } from './git.ts';
import { loadCommit } from './packs.ts';

/** A checkout reads its base from the cache for as long as its attempt runs. */
const IN_USE_HOURS = 48;

/** The folder in which this worker keeps a base's objects. */
export async function cachedObjects(base: Commit, context: TaskContext): Promise<string> {
  const cache = new CacheFolder(path.join(context.cache, 'git'), IN_USE_HOURS);
  const cached =
    (await cache.find(base.id)) ??
    (await cache.add(base.id, async (gitDir) => {
      makeGitDir(gitDir, { base: base.id });
      const git = Git.isolated(gitDir, undefined, context.processes);
      await loadCommit(context.files, git, gitDir, base);
    }));
  return path.join(cached, 'objects');
}
