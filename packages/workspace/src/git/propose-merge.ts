// Merges on the API's machine, which has the history, and hands workers the result as one commit on
// top of their base. Nothing is written to the user's repository, and none of its merge drivers runs.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { FileStore } from '@helix/files';
import type { Commit, Conflict } from '@helix/model';
import { listSome } from '@helix/text';
import type { Clone } from './clone.ts';
import { combine, objectsOf, type Sides } from './conflicts.ts';
import { makeGitDir, withTemporaryFolder } from './git-dir.ts';
import { Git, RepoError } from './git.ts';
import { type Pointer, pointersIn, requireLfs, storeLfsObjects } from './lfs.ts';
import { rawChanges, SUBMODULE } from './listing.ts';
import { storeCommit } from './packs.ts';
import { fetchMissing, lfsFolderOf, readRules } from './source.ts';

/** Merges a commit; with `since`, applies only what it has changed since that one. */
export interface MergeStep {
  commit: string;
  since?: string;
}

export interface MergeRequest {
  base: string;
  steps: MergeStep[];
  sides: Sides;
}

/** Conflicts are left in its files and in its `conflicts`. The same request gives the same commit. */
export async function proposeMerge(
  store: FileStore,
  clone: Clone,
  request: MergeRequest,
): Promise<Commit> {
  const { base, steps } = request;
  const { source } = clone;
  await fetchFiles(clone, request);
  const shallow = path.join(source.commonDir, 'shallow');
  const roots = existsSync(shallow)
    ? readFileSync(shallow, 'utf8').split('\n').filter(Boolean)
    : [];
  const rules = await readRules(source);
  return withTemporaryFolder(async (root) => {
    const [gitDir, folder] = [path.join(root, 'git'), path.join(root, 'tree')];
    mkdirSync(folder);
    makeGitDir(gitDir, { base, roots, borrows: source.objects, clone: rules });
    const git = Git.isolated(gitDir, folder).timeless().with({ GIT_LFS_SKIP_SMUDGE: '1' });
    const conflicts = await applySteps(git, folder, request);
    const id = await git.line(['commit-tree', '-p', base, '-m', 'Merge', 'HEAD^{tree}']);
    await refuseSubmoduleChanges(git, base, id);
    const also = objectsOf(conflicts);
    const commit = await storeCommit(store, git, { id, base, folder: gitDir, also });
    const tips = [id, ...steps.map((step) => step.commit)];
    return {
      ...commit,
      ...(await storeNewLfsObjects(store, clone, git, base, tips)),
      ...(conflicts.length > 0 && { conflicts }),
    };
  });
}

/** A partial clone has the commits, and may lack their files. */
async function fetchFiles({ git, source }: Clone, { base, steps }: MergeRequest): Promise<void> {
  const commits = [base];
  for (const { commit, since } of steps) {
    const ancestors = since ?? (await git.try(['merge-base', '--all', base, commit])).stdout.trim();
    if (ancestors === '') {
      throw new RepoError(
        `${source.name} has no commit that both branches descend from. If it is a shallow clone: git fetch --unshallow`,
      );
    }
    commits.push(commit, ...ancestors.split('\n'));
  }
  const failure = await fetchMissing(source, commits);
  if (failure !== null) throw new RepoError(`git can't fetch the files to merge: ${failure}`);
}

async function applySteps(
  git: Git,
  folder: string,
  { base, steps, sides }: MergeRequest,
): Promise<Conflict[]> {
  await git.run(['read-tree', '--reset', '-u', base]);
  const conflicts = new Map<string, Conflict>();
  for (const { commit, since } of steps) {
    const change =
      since && (await git.line(['commit-tree', '-p', since, '-m', 'Work', `${commit}^{tree}`]));
    const command = change
      ? ['cherry-pick', '--no-commit', change]
      : ['merge', '--no-commit', '--no-ff', commit];
    const found = await combine({ git, folder }, command, () => Promise.resolve(sides));
    for (const conflict of found) conflicts.set(conflict.path, conflict);
    await git.run(['commit', '--quiet', '--allow-empty', '--message=Merge']);
  }
  return [...conflicts.values()];
}

/** Workers have only the base's submodules, so the gates would judge other files than are landed. */
async function refuseSubmoduleChanges(git: Git, base: string, merged: string): Promise<void> {
  const changes = await rawChanges(git, ['diff-tree', '-r', base, merged]);
  const moved = changes.filter(({ after }) => after?.startsWith(SUBMODULE));
  if (moved.length === 0) return;
  throw new RepoError(
    `The merge changes the submodule ${listSome(moved.map((change) => change.path))}, which HELIX ` +
      "can't check. Put that change on the target branch first.",
  );
}

/** Those of all sides, since a conflict may be settled for either. */
async function storeNewLfsObjects(
  store: FileStore,
  { source, remote }: Clone,
  git: Git,
  base: string,
  tips: string[],
): Promise<Pick<Commit, 'lfs'>> {
  const known = new Set((await pointersIn(git, base))?.map(({ oid }) => oid));
  const pointers: Pointer[] = [];
  for (const tip of tips) pointers.push(...((await pointersIn(git, tip)) ?? []));
  const added = pointers.filter(({ oid }) => !known.has(oid));
  if (added.length === 0) return {};
  requireLfs();
  const collect = (): ReturnType<typeof storeLfsObjects> =>
    storeLfsObjects(store, added, [lfsFolderOf(source)]);
  let { objects, missing } = await collect();
  if (missing.length > 0) {
    await source.git.try(['lfs', 'fetch', '--', remote ?? 'origin', ...tips.slice(1)]);
    ({ objects, missing } = await collect());
  }
  if (missing.length === 0) return { lfs: await store.putTree(objects) };
  const names = listSome([...new Set(missing.map((pointer) => pointer.path))]);
  throw new RepoError(`${source.name} lacks the Git LFS objects of ${names}. Fetch them.`);
}
