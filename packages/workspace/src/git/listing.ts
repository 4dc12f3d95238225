import type { Entry, Tree } from '@helix/files';
import type { Change } from '../workspace.ts';
import type { Git } from './git.ts';

const LINK = '120000';
export const SUBMODULE = '160000';
const PROGRAM = '100755';
const STATUSES: Record<string, Change['status']> = { A: 'added', D: 'removed' };

export interface IndexEntry {
  path: string;
  mode: string;
  id: string;
  /** 0, or 1 to 3 in a conflict. */
  stage: number;
}

/** A path's `MODE ID` before and after a change. Null where there is no file. */
export interface RawChange {
  path: string;
  /** The same as `path`, unless the file was renamed. */
  formerPath: string;
  before: string | null;
  after: string | null;
}

/** What `git ls-files` says with `--stage`, `--unmerged` or `--resolve-undo`. */
export async function listIndex(git: Git, flag = '--stage'): Promise<IndexEntry[]> {
  return (await git.list(['ls-files', '-z', flag])).map((row) => {
    const tab = row.indexOf('\t');
    const [mode = '', id = '', stage] = row.slice(0, tab).split(' ');
    return { path: row.slice(tab + 1), mode, id, stage: Number(stage) };
  });
}

/** What one of git's diff commands says. */
export async function rawChanges(
  git: Git,
  [command = '', ...args]: string[],
): Promise<RawChange[]> {
  const fields = await git.list([command, '--raw', '-z', '--no-abbrev', ...args]);
  const entry = (mode = '', id = ''): string | null => (Number(mode) ? `${mode} ${id}` : null);
  const changes: RawChange[] = [];
  for (let at = 0; at < fields.length; at++) {
    const [oldMode, newMode, oldId, newId, status] = (fields[at] ?? '').slice(1).split(' ');
    const formerPath = fields[++at] ?? '';
    const path = status?.startsWith('R') ? (fields[++at] ?? '') : formerPath;
    changes.push({ path, formerPath, before: entry(oldMode, oldId), after: entry(newMode, newId) });
  }
  return changes;
}

export function idOf(entry: string): string {
  return entry.slice(entry.indexOf(' ') + 1);
}

/** Whether `MODE ID` is neither a link nor a submodule. */
export function isRegular(entry: string | null): entry is string {
  return entry?.startsWith('100') ?? false;
}

/** The files of a commit or a git tree, with git's ids for hashes. A submodule has its commit's. */
export async function listCommit(git: Git, id: string): Promise<Tree> {
  const rows = (await git.list(['ls-tree', '-r', '-l', '-z', id])).map((row) => {
    const tab = row.indexOf('\t');
    const [mode, , hash = '', size] = row.slice(0, tab).split(/ +/);
    return { mode, hash, size: Number(size) || 0, path: row.slice(tab + 1) };
  });
  const links = rows.filter((row) => row.mode === LINK).map((row) => `${row.hash}\n`);
  const batch = links.length > 0 ? await git.run(['cat-file', '--batch'], links.join('')) : '';
  const targets = batch.split(/(?:^|\n)[0-9a-f]+ blob \d+\n|\n$/).slice(1);
  return rows.map(({ mode, hash, size, path }): Entry => {
    if (mode === LINK) return { kind: 'link', path, target: targets.shift() ?? '' };
    return { kind: 'file', path, hash, size, executable: mode === PROGRAM };
  });
}

export async function changesBetween(git: Git, from: string, to: string): Promise<Change[]> {
  const fields = await git.list([
    'diff-tree',
    '-r',
    '-z',
    '--name-status',
    '--no-renames',
    from,
    to,
  ]);
  const changes: Change[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    const [letter = '', path = ''] = fields.slice(index, index + 2);
    changes.push({ path, status: STATUSES[letter] ?? 'changed' });
  }
  return changes;
}

export function patchBetween(git: Git, from: string, to: string): Promise<string> {
  return git.run(['diff-tree', '-r', '--patch', '--find-renames', from, to]);
}
