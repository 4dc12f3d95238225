import { lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Git } from './git.ts';

/** `conflict-marker-size` can make them longer. */
const FENCE = /^(?:<{7,}|>{7,}) /m;
const OPENING = /^<{7} /gm;
const DIVIDER = /^={7}\r?$/gm;

export interface Resolution {
  /** Its index is up to date with `folder`. */
  git: Git;
  folder: string;
  /** The commit that holds the conflicts, as markers. */
  start: string;
  conflicts: readonly string[];
}

/** The files in which a conflict's markers are left, under their old names or new ones. */
export async function withMarkers({
  git,
  folder,
  start,
  conflicts,
}: Resolution): Promise<string[]> {
  if (conflicts.length === 0) return [];
  const added = await git.list([
    'diff-index',
    '--cached',
    '--name-only',
    '--diff-filter=A',
    '-z',
    start,
  ]);
  const left = new Set(added.filter((name) => hasMarkers(folder, name)));
  for (const name of conflicts) {
    const text = textAt(folder, name);
    if (FENCE.test(text) || (await hasStrayDivider(text, git, `${start}:${name}`))) left.add(name);
  }
  return [...left];
}

export function hasMarkers(folder: string, name: string): boolean {
  return FENCE.test(textAt(folder, name));
}

/** Seven equals signs also underline a heading, so those that divided no conflict may stay. */
async function hasStrayDivider(text: string, git: Git, conflicted: string): Promise<boolean> {
  const dividers = count(text, DIVIDER);
  if (dividers === 0) return false;
  const { stdout: before } = await git.try(['cat-file', 'blob', conflicted]);
  const openings = count(before, OPENING);
  return openings > 0 && dividers > count(before, DIVIDER) - openings;
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

export function textAt(folder: string, name: string): string {
  const file = path.join(folder, name);
  try {
    return lstatSync(file).isFile() ? readFileSync(file, 'latin1') : '';
  } catch {
    return '';
  }
}
