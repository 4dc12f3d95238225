// Turns a checkout into a commit. An attempt, a fix by hand and `helix gate` all go through here.
import path from 'node:path';
import { type FileStore, namesIn, type Tree } from '@helix/files';
import type { Author, Result } from '@helix/model';
import type { Limits } from '@helix/project';
import { listSome } from '@helix/text';
import { removeSecrets, type Secrets } from '../collect/secret-files.ts';
import type { Checkout } from './checkout.ts';
import { type ConflictList, resolveConflicts } from './conflicts.ts';
import { filtersAround, findFiltered, LFS, nameFiltered } from './filters.ts';
import type { ForeignFiles } from './foreign-files.ts';
import { readPointers, storeLfsObjects } from './lfs.ts';
import { idOf, isRegular, type RawChange, rawChanges } from './listing.ts';
import { lfsFoldersOf } from './reference-repo.ts';
import { findDifferences, hasFolder, ignoredFiles, stageFiles } from './stage.ts';

export interface CommitRequest {
  store: FileStore;
  foreign: ForeignFiles;
  limits: Limits;
  message: string;
  author?: Author;
  conflictList: ConflictList;
  secrets?: Secrets;
}

export interface CommittedWork {
  /** It lacks whatever a problem is about, so the rest of the work can be kept for a retry. */
  code: NonNullable<Result['code']>;
  /** Each is a reason to reject the work. */
  problems: string[];
  /** Files that no commit can hold, each with the reason. */
  lost: string[];
  skipped: Skipped[];
}

/** A file or a folder that is left out by rule. */
export interface Skipped {
  path: string;
  reason: string;
}

export function describeSkipped({ path: name, reason }: Skipped): string {
  return `${name} (${reason})`;
}

/** Throws `LimitError` if the change is too large. */
export async function commitWork(
  checkout: Checkout,
  request: CommitRequest,
): Promise<CommittedWork> {
  const { foreign } = request;
  const [differences, ignored, inSubmodules] = await Promise.all([
    findDifferences(checkout, foreign),
    ignoredFiles(checkout, foreign),
    findSubmoduleEdits(checkout, foreign),
  ]);
  const leaks = await removeSecrets(
    checkout.folder,
    differences.work,
    request.secrets ?? new Map(),
    (value) => isInBase(value, checkout),
  );
  const lost = await stageFiles(checkout, differences.work, request.limits);
  const { open, problems } = await resolveConflicts({
    git: checkout.git,
    folder: checkout.folder,
    start: checkout.start.id,
    laidOut: checkout.handedOver,
    open: [...checkout.conflicts.values()],
    conflicted: [...checkout.conflicted],
    list: request.conflictList,
  });
  await checkout.view.restoreConcealed();
  const filtered = await enforceFilters(checkout, request.store);
  const { message, author } = request;
  const code = await checkout.commit(message, { lfsObjects: filtered.lfsObjects, open, author });
  const because = (names: string[], reason: string): Skipped[] =>
    names.map((name) => ({ path: name, reason }));
  return {
    code,
    problems: [...leaks, ...problems, ...inSubmodules, ...filtered.problems],
    lost,
    skipped: [
      ...because(ignored, 'git ignores it'),
      ...because(differences.installed, 'it is a dependency or a cache'),
      ...because(differences.bySetup, 'the set-up wrote it'),
    ],
  };
}

/** A password that the repository itself has, for its tests, is no news in another file. */
export async function isInBase(value: string, { git, base }: Checkout): Promise<boolean> {
  // Git would take each line of it as a pattern.
  if (value.includes('\n')) return false;
  return (
    (await git.try(['grep', '--quiet', '--fixed-strings', '-f', '-', base.id], value)).code === 0
  );
}

async function findSubmoduleEdits(outer: Checkout, foreign: ForeignFiles): Promise<string[]> {
  const problems: string[] = [];
  for (const [name, inner] of outer.submodules) {
    // Removing a whole submodule is a change to the repository around it.
    if (!hasFolder(outer.folder, name)) continue;
    const edited = inner
      ? (await findDifferences(inner, foreign)).work
      : (await namesIn(path.join(outer.folder, name))).filter((file) => file !== '.git');
    const place = outer.prefix + name;
    if (edited.length > 0) {
      problems.push(
        `${listSome(edited.map((file) => `${place}/${file}`))} ${edited.length > 1 ? 'are' : 'is'} ` +
          `inside the submodule ${place}, which is another repository, so the change was not ` +
          'kept. Leave the submodule as it is, or run a job on its own repository.',
      );
    }
    if (inner) problems.push(...(await findSubmoduleEdits(inner, foreign)));
  }
  return problems;
}

/**
 * Takes back what was staged under a filter that can't be run here, and stores the objects of the
 * files that went to Git LFS. It compares with the base, since a merge can bring a rule and a file together.
 */
async function enforceFilters(
  { git, gitDir, base, reference }: Checkout,
  store: FileStore,
): Promise<{ lfsObjects: Tree; problems: string[] }> {
  const changes = await rawChanges(git, ['diff-index', '--cached', '--find-renames', base.id]);
  const filters = await filtersAround(git, changes, { commit: base.id, scratch: gitDir });
  const refused = findFiltered(changes, filters);
  const undone = new Set(refused.flatMap(({ change }) => change ?? []));
  const inLfs = changes.flatMap((change) =>
    isRegular(change.after) && filters.after.get(change.path) === LFS && !undone.has(change)
      ? { path: change.path, id: idOf(change.after) }
      : [],
  );
  const folders = [path.join(gitDir, 'lfs'), ...lfsFoldersOf(reference)];
  const { objects, missing } = await storeLfsObjects(
    store,
    await readPointers(git, inLfs),
    folders,
  );
  const dangling = missing.map((pointer) => pointer.path).sort();
  await undo([...undone, ...changes.filter((change) => dangling.includes(change.path))]);

  const problems: string[] = [];
  if (refused.length > 0) {
    problems.push(
      `${listSome(refused.map(nameFiltered))} can't be committed: the filter may encrypt, and it ` +
        "can't be run here, so the change was not kept. Don't write or move such files, and don't " +
        'put files under such a filter.',
    );
  }
  if (dangling.length > 0) {
    problems.push(
      `The Git LFS pointer in ${listSome(dangling)} names content that is not here, so the change ` +
        'was not kept. Write the content itself into the file.',
    );
  }
  return { lfsObjects: objects, problems };

  function undo(some: RawChange[]): Promise<void> {
    return git.setEntries(
      some.flatMap((change): [string, string | null][] => [
        [change.path, null],
        [change.formerPath, change.before],
      ]),
    );
  }
}
