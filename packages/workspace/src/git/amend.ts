import type { FileStore } from '@helix/files';
import type { Repo, Result } from '@helix/model';
import type { Limits } from '@helix/project';
import { someOf } from '../refusals.ts';
import { withCommits } from './deliver.ts';
import { Git, RepoError } from './git.ts';
import { changesBetween } from './listing.ts';
import { withMarkers } from './markers.ts';
import { storeCommit } from './packs.ts';
import { stageChanges } from './stage.ts';

type Code = NonNullable<Result['code']>;

const GUESTS = new Set(['output', 'RETRY_CONTEXT.md']);

export interface Amendment {
  /** Files that take the place of the commit's. It is filled up to a whole checkout. */
  folder: string;
  message: string;
  limits: Limits;
}

/** Makes the commit that takes the place of a rejected one. */
export function amendCommit(
  store: FileStore,
  { base }: Repo,
  { commit, start }: Code,
  { folder, message, limits }: Amendment,
): Promise<Code> {
  return withCommits(store, [base, start, commit], async (_bare, gitDir) => {
    const git = Git.isolated(gitDir, folder);
    await git.run(['read-tree', commit.id]);
    // It leaves the files that are there alone, and exits with 1 because of them.
    await git.try(['checkout-index', '--all', '--quiet']);
    await stageChanges({ git, folder, limits, foreign: GUESTS });

    // An attempt that changed nothing made no commit of its own.
    const parents =
      commit.id === start.id
        ? [start.id]
        : (await git.line(['rev-parse', `${commit.id}^@`])).split('\n');
    const merged = parents.length > 1 ? await changesBetween(git, base.id, start.id) : [];
    const conflicts = merged.map(({ path }) => path);
    const unsettled = await withMarkers({ git, folder, start: start.id, conflicts });
    if (unsettled.length > 0) {
      throw new RepoError(
        `Conflict markers are left in ${someOf(unsettled)}. Settle each conflict.`,
      );
    }
    const tree = await git.line(['write-tree']);
    const flags = parents.flatMap((parent) => ['-p', parent]);
    const id = await git.line(['commit-tree', ...flags, tree], message);
    return { start, commit: await storeCommit(store, git, { id, base: base.id, folder: gitDir }) };
  });
}
