// `repo.since`: what a job's base has changed since it left another branch. It is worked out where
// the whole history is, because only a part of that travels with the base.
import type { FileStore } from '@helix/files';
import type { Hash } from '@helix/model';
import type { Change } from '../workspace.ts';
import { type Git, RepoError } from './git.ts';
import { changesBetween } from './listing.ts';
import type { Source } from './source.ts';

const MAIN_BRANCHES = ['origin/HEAD', 'main', 'master', 'origin/main', 'origin/master'];

export interface BranchChanges {
  changes: Change[];
  patch: string;
}

/** An empty `since` means the repository's main branch. Hidden files are left out. */
export async function storeBranchChanges(
  store: FileStore,
  { git, name }: Source,
  { base, since }: { base: string; since: string },
  isHidden: (file: string) => boolean,
): Promise<Hash> {
  const fork = await findFork(git, base, since === '' ? MAIN_BRANCHES : [since]);
  if (!fork) {
    const wanted = since === '' ? 'main branch' : `branch "${since}"`;
    throw new RepoError(`${name} has no ${wanted} that shares history with the base. Name one.`);
  }
  const all = await changesBetween(git, fork.id, base);
  const changes = all.filter(({ path }) => !isHidden(path));
  if (changes.length === 0) {
    throw new RepoError(
      `Nothing has changed since "${fork.branch}". Check out the branch that has the changes.`,
    );
  }
  const hidden = all.flatMap(({ path }) => (isHidden(path) ? `:(top,exclude,literal)${path}` : []));
  const patch = await git.run([
    'diff-tree',
    '-r',
    '--patch',
    '--find-renames',
    fork.id,
    base,
    '--',
    ...hidden,
  ]);
  return store.putBytes(Buffer.from(JSON.stringify({ changes, patch } satisfies BranchChanges)));
}

export async function readBranchChanges(
  store: FileStore,
  since: Hash | undefined,
): Promise<BranchChanges> {
  if (since === undefined) return { changes: [], patch: '' };
  return JSON.parse((await store.readBytes(since)).toString()) as BranchChanges;
}

async function findFork(
  git: Git,
  base: string,
  branches: string[],
): Promise<{ branch: string; id: string } | null> {
  for (const branch of branches) {
    const { code, stdout } = await git.try(['merge-base', '--end-of-options', branch, base]);
    if (code === 0) return { branch, id: stdout.trim() };
  }
  return null;
}
