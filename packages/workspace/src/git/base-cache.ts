import { existsSync, linkSync, mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { type Commit, digest } from '@helix/model';
import { CacheFolder } from '../cache-folder.ts';
import type { TaskContext } from '../task-context.ts';
import { makeGitDir } from './git-dir.ts';
import { Git } from './git.ts';
import { lfsObjectsOf, loadLfsObjects } from './lfs.ts';
import { loadCommit, packsOf, placeOfPack } from './packs.ts';

/** A checkout reads its base from the cache for as long as its attempt runs. */
const IN_USE_HOURS = 48;

/** The part of a task's context that git needs. With no `processes`, git is run directly. */
export type GitContext = Pick<TaskContext, 'files' | 'cache'> &
  Partial<Pick<TaskContext, 'processes'>>;

/** The folder in which this worker keeps a base's objects. Its LFS objects are beside it. */
export async function cachedObjects(base: Commit, context: GitContext): Promise<string> {
  const root = path.join(context.cache, 'git');
  const cache = new CacheFolder(root, IN_USE_HOURS);
  // Not the commit's id: the same commit comes with other tags and another length of history.
  const key = digest([...packsOf(base), base.lfs]);
  const cached =
    (await cache.find(key)) ??
    (await cache.add(key, async (gitDir) => {
      makeGitDir(gitDir, { base: base.id });
      const others = (await cache.keysStartingWith(''))
        .filter((name) => !name.startsWith('draft-'))
        .map((name) => path.join(root, name));
      for (const pack of packsOf(base)) {
        const name = placeOfPack('', pack);
        share([`${name}.pack`, `${name}.idx`], others, gitDir);
      }
      for (const { path: name } of await lfsObjectsOf(context.files, base)) {
        share([path.join('lfs', 'objects', name)], others, gitDir);
      }
      const git = Git.isolated(gitDir, undefined, context.processes);
      await loadCommit(context.files, git, gitDir, base);
      await loadLfsObjects(context.files, base, path.join(gitDir, 'lfs'));
    }));
  return path.join(cached, 'objects');
}

/** Links files that another base has already. Where that fails, they are loaded from the store. */
function share(names: string[], others: string[], gitDir: string): void {
  const donor = others.find((other) => names.every((name) => existsSync(path.join(other, name))));
  if (donor === undefined) return;
  try {
    for (const name of names) {
      mkdirSync(path.dirname(path.join(gitDir, name)), { recursive: true });
      linkSync(path.join(donor, name), path.join(gitDir, name));
    }
  } catch {
    for (const name of names) rmSync(path.join(gitDir, name), { force: true });
  }
}
