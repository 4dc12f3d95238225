import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { type FileStore, storeFolder } from '@helix/files';
import type { Commit } from '@helix/model';
import type { FrozenRepo } from '@helix/project';
import { NO_LIMITS, withCommits } from './deliver.ts';
import { Git } from './git.ts';
import { storeCommit } from './packs.ts';
import { type IsHidden, retell } from './retell.ts';

/**
 * Stores the base's hidden files as a tree, so that gates can keep their text out of feedback, and
 * the base without them, for attempts.
 */
export function storeHidden(
  store: FileStore,
  base: Commit,
  isHidden: IsHidden,
): Promise<Pick<FrozenRepo, 'hidden'>> {
  return withCommits(store, [base], async (_bare, gitDir) => {
    const folder = path.join(gitDir, 'files');
    mkdirSync(folder);
    const git = Git.isolated(gitDir, folder);
    // A hidden file that was taken out of the repository is still in its history.
    if (!(await pathsEverUsed(git, base.id)).some(isHidden)) return {};

    await git.run(['read-tree', base.id]);
    const paths = (await git.list(['ls-files', '-z'])).filter(isHidden);
    await git.run(['checkout-index', '-z', '--stdin'], paths.join('\0'));
    const tree = await storeFolder(store, folder, NO_LIMITS);
    const id = await retell(git, { tip: base.id, isHidden });
    const visible = await storeCommit(store, git, { id, base: id, folder: gitDir });
    return { hidden: { tree, paths, visibleBase: { ...visible, roots: [] } } };
  });
}

async function pathsEverUsed(git: Git, tip: string): Promise<string[]> {
  const shape = ['-z', '--name-only', '--no-renames', '--format='];
  return (await git.list(['log', '-c', '--root', ...shape, tip, '--'])).filter(Boolean);
}
