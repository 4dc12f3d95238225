// A conflict is settled by an act: its file is changed or removed, it is named to `git add` or
// `git rm`, or a side is chosen for it in the list of conflicts. The list serves those who have no
// git to run: an agent that may only edit, and a person who sends files.
import { lstatSync } from 'node:fs';
import path from 'node:path';
import type { Conflict } from '@helix/model';
import { listSome } from '@helix/text';
import { stampOf } from '../collect/stamps.ts';
import { hasMarkers, textAt, withMarkers } from './conflict-markers.ts';
import type { Git } from './git.ts';
import { changesBetween, idOf, listIndex, rawChanges } from './listing.ts';

export const CONFLICTS_FILE = 'MERGE_CONFLICTS.txt';
/** Names the list of conflicts, in an attempt that has any. */
export const CONFLICTS_VARIABLE = 'HELIX_CONFLICTS_FILE';

const CONFLICTED = 1;
const ATTEMPTS_INDEX = '.git/index';
/** Where git puts a file whose path the other side has made a folder, or a link. */
const SET_ASIDE = /~(?:HEAD|[0-9a-f]{7,}(?: \(Work\))?)(?:_\d+)?$/;
const CHOICE = /^(ours|theirs|keep|delete)[ \t]+(.+?)[ \t\r]*$/gm;
const INSTRUCTIONS = `# Settle each conflict: change its file, or replace "open" with one of these words.
#   ours, theirs  take that side's version; if that side has none, delete the file
#   keep          take the file as it is in the checkout
#   delete        delete the file
# This list is never committed.
`;

export type Sides = Pick<Conflict, 'ours' | 'theirs'>;

/** The list of conflicts in a checkout. */
export interface ConflictList {
  path: string;
  /** The stamp of each conflict's file, from before the attempt began. */
  stamps: Record<string, string>;
}

/** Runs a merge or a cherry-pick, and stages its conflicts with their markers. Returns them. */
export async function combine(
  { git, folder }: { git: Git; folder: string },
  command: string[],
  nameSides: () => Promise<Sides>,
): Promise<Conflict[]> {
  const { code, stdout, stderr } = await git.try(command);
  if (code === 0) return [];
  const sides = await nameSides();
  const conflicts = await readConflicts(git, folder, sides);
  if (conflicts.length === 0 && code === CONFLICTED) {
    // Git marks no path if one side added to a folder that the other has split up.
    const added = ['diff-index', '--cached', '--diff-filter=A', 'HEAD'];
    for (const { path: name, after } of await rawChanges(git, added)) {
      conflicts.push({ ...newConflict(folder, name, sides), stages: [null, null, after] });
    }
  }
  if (conflicts.length === 0) throw new Error(`git ${command[0]} failed: ${stderr || stdout}`);
  // Only these paths, since `git add --update` would also rewrite files with other line ends.
  const unmerged = new Set((await listIndex(git, '--unmerged')).map((entry) => entry.path));
  const names = [...unmerged].map((name) => `${name}\0`).join('');
  await git.run(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], names);
  return conflicts;
}

/** The conflicts that a merge has just left in the index. */
async function readConflicts(git: Git, folder: string, sides: Sides): Promise<Conflict[]> {
  const conflicts = new Map<string, Conflict>();
  for (const { path: name, mode, id, stage } of await listIndex(git, '--unmerged')) {
    const conflict = conflicts.get(name) ?? newConflict(folder, name, sides);
    conflict.stages[stage - 1] = `${mode} ${id}`;
    conflicts.set(name, conflict);
  }
  // Where both sides renamed a file, there is nothing to decide about its old name.
  return [...conflicts.values()].filter(({ stages: [, ours, theirs] }) => ours ?? theirs);
}

function newConflict(folder: string, name: string, sides: Sides): Conflict {
  return { path: name, stages: [null, null, null], ...sides, markers: hasMarkers(folder, name) };
}

/** The blobs of all sides. */
export function objectsOf(conflicts: readonly Conflict[]): string[] {
  return conflicts.flatMap(({ stages }) => stages.flatMap((it) => (it === null ? [] : idOf(it))));
}

/** Makes them unmerged entries, so that `git status` and `git checkout --theirs` work as usual. */
export async function unmerge(git: Git, conflicts: readonly Conflict[]): Promise<void> {
  if (conflicts.length === 0) return;
  // The index is a copy of HELIX's own, which staged these paths to commit the merge. That record
  // would pass for the attempt's `git add`.
  await git.run(['update-index', '--clear-resolve-undo']);
  await git.setEntries(conflicts.map((conflict) => [conflict.path, null]));
  await git.setEntries(
    conflicts.flatMap(({ path: name, stages }) =>
      stages.flatMap((entry, at): [string, string][] =>
        entry ? [[name, `${entry} ${at + 1}`]] : [],
      ),
    ),
  );
}

/**
 * Git records `git add --all` and `git commit --all` just as it does `git add PATH`, though they say
 * nothing about any one conflict. So the list goes into the attempt's index without its content,
 * and gives such a command away by being staged.
 */
export async function trackList(
  { git, folder }: { git: Git; folder: string },
  list: string,
  conflicts: readonly Conflict[],
): Promise<ConflictList> {
  await withAttemptsIndex(git, folder).run(['add', '--intent-to-add', '--force', '--', list]);
  const stamps = conflicts.map((it) => [it.path, stampOf(path.join(folder, it.path))] as const);
  return { path: list, stamps: Object.fromEntries(stamps) };
}

/** The text of the list. */
export function listConflicts(conflicts: readonly Conflict[]): string {
  const entries = conflicts.map((conflict) => {
    const sides = `ours: ${conflict.ours}; theirs: ${conflict.theirs}`;
    return `\n# ${explain(conflict)} (${sides})\nopen ${labelOf(conflict)}\n`;
  });
  return INSTRUCTIONS + entries.join('');
}

export interface Resolution {
  /** Its index is up to date with `folder`. */
  git: Git;
  folder: string;
  /** The commit that holds the merge, with its markers. */
  start: string;
  /** The tree that was laid out. */
  laidOut: string;
  open: readonly Conflict[];
  /** Every path that was in conflict, in an earlier attempt too. */
  conflicted: readonly string[];
  list: ConflictList;
}

/** Takes the chosen sides into the index. Returns the conflicts that stay open, and why. */
export async function resolveConflicts(
  resolution: Resolution,
): Promise<{ open: Conflict[]; problems: string[] }> {
  const { git, folder, start, laidOut, conflicted, list } = resolution;
  if (conflicted.length === 0) return { open: [], problems: [] };
  const choices = new Map(
    [...Buffer.from(textAt(folder, list.path), 'latin1').toString().matchAll(CHOICE)].map(
      ([, word, label]) => [label, word],
    ),
  );
  const replaced = new Map<string, string | null>();
  for (const conflict of resolution.open) {
    const [, ours, theirs] = conflict.stages;
    const choice = choices.get(labelOf(conflict));
    if (choice === 'ours') replaced.set(conflict.path, ours);
    if (choice === 'theirs') replaced.set(conflict.path, theirs);
    if (choice === 'delete') replaced.set(conflict.path, null);
  }
  await git.setEntries([...replaced]);

  const changes = await changesBetween(git, laidOut, await git.line(['write-tree']));
  const handled = new Set([
    ...changes.map((it) => it.path),
    ...(await markedResolved(git, folder, list)),
  ]);
  const present = new Set((await listIndex(git)).map((entry) => entry.path));
  const marked = (await withMarkers({ git, folder, start, conflicts: conflicted })).filter(
    (name) => !replaced.has(name),
  );
  const ignored = resolution.open.filter((conflict) => {
    if (marked.includes(conflict.path)) return false;
    if (SET_ASIDE.test(conflict.path)) return present.has(conflict.path);
    return !handled.has(conflict.path) && !choices.has(labelOf(conflict));
  });

  const problems = [];
  if (marked.length > 0) {
    problems.push(`Conflict markers are left in ${listSome(marked)}. Settle each conflict.`);
  }
  if (ignored.length > 0) {
    problems.push(
      `These conflicts are not settled: ${listSome(ignored.map((it) => `${it.path} (${explain(it)})`))}. ` +
        `Change each file, or write ours, theirs, keep or delete before its name in ${list.path}.`,
    );
  }
  const open = resolution.open.filter((it) => ignored.includes(it) || marked.includes(it.path));
  return { open, problems };
}

/** Git keeps a record of what `git add` and `git rm` resolved. A reset leaves none. */
async function markedResolved(git: Git, folder: string, list: ConflictList): Promise<string[]> {
  const attempts = withAttemptsIndex(git, folder);
  try {
    if (!lstatSync(path.join(folder, ATTEMPTS_INDEX)).isFile()) return [];
    const marked = (await listIndex(attempts, '--resolve-undo')).map((entry) => entry.path);
    const listed = (await listIndex(attempts)).find((entry) => entry.path === list.path);
    if (!listed || listed.id === (await git.line(['hash-object', '--stdin'], ''))) return marked;
    // All was staged at once. That counts only after an act such as `git checkout --ours PATH`.
    return marked.filter((name) => stampOf(path.join(folder, name)) !== list.stamps[name]);
  } catch {
    // The attempt may have done anything to its `.git`.
    return [];
  }
}

/** Only the attempt's index is used, never its configuration. */
export function withAttemptsIndex(git: Git, folder: string): Git {
  return git.with({ GIT_INDEX_FILE: path.join(folder, ATTEMPTS_INDEX) });
}

function explain({ path: name, stages: [ancestor, ours, theirs], markers }: Conflict): string {
  const [has, lacks] = ours ? ['ours', 'theirs'] : ['theirs', 'ours'];
  if (SET_ASIDE.test(name)) {
    const wanted = JSON.stringify(name.replace(SET_ASIDE, ''));
    return `${has} has this at ${wanted}, where ${lacks} has a folder or another kind of file; move it or delete it`;
  }
  if (ours && theirs) {
    return markers
      ? 'both sides changed it; both versions are in the file, between markers'
      : "both sides changed it, and git can't merge such a file; the checkout has ours";
  }
  return ancestor
    ? `${has} changed or renamed it, and ${lacks} deleted it; the checkout has it`
    : `${has} has it here, and ${lacks} renamed it or its folder; the checkout has it`;
}

function labelOf({ path: name }: Conflict): string {
  return /^[\s"]|\s$|\p{Cc}/u.test(name) ? JSON.stringify(name) : name;
}
