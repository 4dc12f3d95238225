import { existsSync } from 'node:fs';
import path from 'node:path';
import type { FileStore } from '@helix/files';
import type { Commit, Hash } from '@helix/model';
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
  const [pack, treeId] = await Promise.all([
    packObjects(store, git, path.join(folder, 'outgoing'), revisions, ['--revs']),
    git.line(['rev-parse', `${id}^{tree}`]),
  ]);
  return { id, treeId, pack };
}

/** Stores a pack of the objects that `input` lists. Its file's name begins with `prefix`. */
export async function packObjects(
  store: FileStore,
  git: Git,
  prefix: string,
  input: string,
  moreFlags: string[] = [],
): Promise<Hash> {
  // Deltas that exist are reused. Looking for more among one commit's files is slow and gains little.
  const flags = [
    '--quiet',
    '--window=0',
    '--compression=1',
    '--delta-base-offset',
    '--no-use-bitmap-index',
  ];
  const name = await git.line(['pack-objects', ...flags, ...moreFlags, prefix], input);
  return (await store.putFile(`${prefix}-${name}.pack`)).hash;
}

export function packsOf({ pack, under = [] }: Pick<Commit, 'pack' | 'under'>): Hash[] {
  return [...under, pack];
}

/** Where a repository keeps a stored pack, without the ending `.pack` or `.idx`. */
export function placeOfPack(gitDir: string, pack: Hash): string {
  return path.join(gitDir, 'objects', 'pack', `pack-${pack}`);
}

/** Brings a stored commit's objects into the repository at `gitDir`. */
export async function loadCommit(
  store: FileStore,
  git: Git,
  gitDir: string,
  commit: Pick<Commit, 'pack' | 'under'>,
): Promise<void> {
  for (const pack of packsOf(commit)) {
    const name = placeOfPack(gitDir, pack);
    if (existsSync(`${name}.idx`)) continue;
    await store.copyTo(pack, `${name}.pack`, false);
    await git.run(['index-pack', `${name}.pack`]);
  }
}
