import { existsSync } from 'node:fs';
import path from 'node:path';
import type { FileStore } from '@helix/files';
import type { Commit } from '@helix/model';
import type { Git } from './git.ts';

interface PackRequest {
  id: string;
  base: string;
  folder: string;
  /** Further objects, such as tags. */
  also?: readonly string[];
}

/**
 * Stores a commit with the objects that `base` lacks. If it is itself the base, that is all that
 * the repository has of it and its history. The pack is written in `folder`, on the repository's own disk.
 */
export async function storeCommit(
  store: FileStore,
  git: Git,
  { id, base, folder, also = [] }: PackRequest,
): Promise<Commit> {
  const revisions = [id, ...also, ...(id === base ? [] : [`^${base}`]), ''].join('\n');
  const prefix = path.join(folder, 'outgoing');
  // Deltas that exist are reused. Looking for more among one commit's files is slow and gains little.
  const flags = [
    '--revs',
    '--quiet',
    '--window=0',
    '--compression=1',
    '--delta-base-offset',
    '--no-use-bitmap-index',
  ];
  const [name, treeId] = await Promise.all([
    git.line(['pack-objects', ...flags, prefix], revisions),
    git.line(['rev-parse', `${id}^{tree}`]),
  ]);
  return { id, treeId, pack: (await store.putFile(`${prefix}-${name}.pack`)).hash };
}

/** Brings a stored commit's objects into the repository at `gitDir`. */
export async function loadCommit(
  store: FileStore,
  git: Git,
  gitDir: string,
  { pack }: Pick<Commit, 'pack'>,
): Promise<void> {
  const name = path.join(gitDir, 'objects', 'pack', `pack-${pack}`);
  if (existsSync(`${name}.idx`)) return;
  await store.copyTo(pack, `${name}.pack`, false);
  await git.run(['index-pack', `${name}.pack`]);
}
