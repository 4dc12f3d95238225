import type { Tag } from './clone-state.ts';
import type { Git } from './git.ts';
import { tagsBelow } from './history.ts';
import { type LoggedCommit, readLog } from './log.ts';

export type IsHidden = (file: string) => boolean;

export interface FilterOptions {
  tip: string;
  isHidden: IsHidden;
  /** A commit that was filtered before, and what it became. Without it, the whole history is. */
  after?: { original: string; filtered: string };
}

/** Writes a history once more, as if it had never had hidden files. Returns its new tip. */
export async function filterHistory(
  git: Git,
  { tip, isHidden, after }: FilterOptions,
): Promise<string> {
  if (after?.original === tip) return after.filtered;
  const commits = await readLog(git, after ? `${after.original}..${tip}` : tip);
  const secrets = secretBlobs(commits, isHidden);
  if (secrets.size > 0) {
    // What a file that is in plain sight holds too is no secret: an empty file, for one.
    for (const entry of await git.list(['ls-tree', '-r', '-z', tip])) {
      const [, id = '', file = ''] = /^\d+ \w+ (\w+)\t(.*)$/s.exec(entry) ?? [];
      if (!isHidden(file)) secrets.delete(id);
    }
  }
  const isSecret = (file: string, id: string): boolean => isHidden(file) || secrets.has(id);
  const stream = [
    'reset refs/filtered',
    ...(after ? [`from ${after.filtered}`] : []),
    ...commits.reverse().flatMap((commit) => importLines(commit, isSecret)),
    'get-mark :1\n',
  ];
  return git.line(['fast-import', '--quiet', '--date-format=raw'], stream.join('\n'));
}

/** Gives a filtered history the tags of the commits that it has a copy of. */
export async function filterTags(
  git: Git,
  tags: Tag[],
  { original, filtered }: { original: string; filtered: string },
): Promise<Tag[]> {
  if (tags.length === 0) return [];
  const lineOf = (tip: string): Promise<string[]> => git.lines(['rev-list', '--first-parent', tip]);
  const [originals, copies] = await Promise.all([lineOf(original), lineOf(filtered)]);
  const copyOf = new Map(originals.map((id, at) => [id, copies[at]]));
  const stream = tags.flatMap(({ name, id, commit }) => {
    const from = copyOf.get(commit);
    if (from === undefined) return [];
    if (id === commit) return `reset refs/tags/${name}\nfrom ${from}\n\n`;
    return `tag ${name}\nfrom ${from}\ntagger HELIX <helix@localhost> 0 +0000\ndata 0\n`;
  });
  await git.run(['fast-import', '--quiet', '--force'], stream.join(''));
  return tagsBelow(git, filtered);
}

/** Each version of each hidden file, including those from before it was moved into hiding. */
function secretBlobs(newestFirst: LoggedCommit[], isHidden: IsHidden): Set<string> {
  const formerNames = new Set<string>();
  const blobs = new Set<string>();
  for (const { changes } of newestFirst) {
    const written = changes.filter(
      (it) => it.file && (isHidden(it.path) || formerNames.has(it.path)),
    );
    for (const { file, renamedFrom } of written) {
      if (file) blobs.add(file.id);
      if (renamedFrom !== null) formerNames.add(renamedFrom);
    }
    if (written.length === 0) continue;
    // To git, a file that was moved and mostly rewritten was removed, and another one added.
    for (const { path, file } of changes) if (!file) formerNames.add(path);
  }
  return blobs;
}

/** A commit in the language of `git fast-import`. */
function importLines(
  { people, message, changes }: LoggedCommit,
  isSecret: (file: string, id: string) => boolean,
): string[] {
  const removals: string[] = [];
  const files: string[] = [];
  for (const { path, file, renamedFrom } of changes) {
    if (renamedFrom !== null) removals.push(`D ${quoted(renamedFrom)}`);
    if (!file || isSecret(path, file.id)) removals.push(`D ${quoted(path)}`);
    else files.push(`M ${file.mode} ${file.id} ${quoted(path)}`);
  }
  const header = ['commit refs/filtered', 'mark :1', people, `data ${Buffer.byteLength(message)}`];
  // Removals go first, since a file may take the place of a folder.
  return [...header, message, ...removals, ...files, ''];
}

function quoted(file: string): string {
  return `"${file.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}
