// Clean and smudge filters, such as git-crypt's. Their programs and keys are on the user's machine,
// so a checkout has such a file as it is stored, and a commit must leave it that way.
import { rmSync } from 'node:fs';
import path from 'node:path';
import type { Git } from './git.ts';
import { isRegular, listIndex, type RawChange } from './listing.ts';

export const LFS = 'lfs';
const NO_FILTER = new Set(['unspecified', 'unset', 'set', '']);

/** By path. A file that has none is left out. */
export type Filters = Map<string, string>;

export interface FilteredFile {
  path: string;
  filter: string;
  /** Null if the file is as it was, and only a new rule puts it under the filter. */
  change: RawChange | null;
}

/** By the attributes in the index. */
export async function filtersOf(git: Git, files: readonly { path: string }[]): Promise<Filters> {
  const filters: Filters = new Map();
  if (files.length === 0) return filters;
  const input = files.map((file) => `${file.path}\0`).join('');
  const fields = await git.list(['check-attr', '--cached', '-z', '--stdin', 'filter'], input);
  for (let at = 0; at < fields.length; at += 3) {
    const [name = '', , filter = ''] = fields.slice(at, at + 3);
    if (!NO_FILTER.has(filter)) filters.set(name, filter);
  }
  return filters;
}

/**
 * The filters of the changed files, by the attributes of `commit` and by those of the index. If a
 * `.gitattributes` has changed, every file is looked at. `scratch` is a folder for a second index.
 */
export async function filtersAround(
  git: Git,
  changes: RawChange[],
  { commit, scratch }: { commit: string; scratch: string },
): Promise<{ before: Filters; after: Filters }> {
  const names = changes.flatMap((it) => [it.path, it.formerPath]);
  const changed = [...new Set(names)].map((name) => ({ path: name }));
  if (!names.some((name) => path.posix.basename(name) === '.gitattributes')) {
    const filters = await filtersOf(git, changed);
    return { before: filters, after: filters };
  }
  const regular = (await listIndex(git)).filter(({ mode }) => isRegular(mode));
  const files = [...changed, ...regular];
  const index = path.join(scratch, 'former-index');
  const former = git.with({ GIT_INDEX_FILE: index });
  await former.run(['read-tree', commit]);
  const [before, after] = await Promise.all([filtersOf(former, files), filtersOf(git, files)]);
  rmSync(index);
  return { before, after };
}

/** The files that are written under a filter other than LFS, or moved into or out of its reach. */
export function findFiltered(
  changes: RawChange[],
  { before, after }: { before: Filters; after: Filters },
): FilteredFile[] {
  const unlessLfs = (filter?: string): string | undefined => (filter === LFS ? undefined : filter);
  // Git does not see that a file was moved if it was decrypted on the way.
  const removed = new Map(
    changes
      .filter((change) => change.after === null && unlessLfs(before.get(change.path)))
      .map((change) => [path.posix.basename(change.path), before.get(change.path)]),
  );
  const found: FilteredFile[] = [];
  for (const change of changes.filter((it) => isRegular(it.after))) {
    const filter = [
      after.get(change.path),
      before.get(change.path),
      before.get(change.formerPath),
      change.before === null ? removed.get(path.posix.basename(change.path)) : undefined,
    ].find(unlessLfs);
    if (filter) found.push({ path: change.path, filter, change });
  }
  const changed = new Set(changes.flatMap((it) => [it.path, it.formerPath]));
  for (const [name, filter] of after) {
    if (filter === LFS || changed.has(name) || before.get(name) === filter) continue;
    found.push({ path: name, filter, change: null });
  }
  return found;
}

export function nameFiltered({ path: name, filter }: FilteredFile): string {
  return `${name} (filter "${filter}")`;
}
