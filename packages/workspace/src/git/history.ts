// How much history travels with a base: as much as is cheap, so that an agent has `git log` and
// `git blame`, and at a higher price all that `git describe` needs to answer as in the user's clone.
import type { Tag } from './clone-state.ts';
import { makeGitDir, withTemporaryFolder } from './git-dir.ts';
import { Git } from './git.ts';
import { fetchMissing, HISTORY_COMMITS, type Source } from './source.ts';

const FEWER_COMMITS = 10;
/** A history with tags is sent whole up to this length, so that any `--match` finds its tag. */
const WHOLE_HISTORY_COMMITS = 2000;
const MAX_TAG_COMMITS = 20_000;
const HISTORY_BYTES = 32 * 1024 * 1024;
const TAG_HISTORY_BYTES = 512 * 1024 * 1024;
/** The ways in which build tools ask for a version. */
const DESCRIPTIONS = [
  [],
  ['--tags'],
  ['--tags', '--first-parent'],
  ['--tags', '--match=*[0-9]*'],
  ['--tags', '--match=v[0-9]*'],
];

/** A commit and its parents. */
type Row = [id: string, ...parents: string[]];

export interface History {
  /** Where it is cut off. No commit at all means that the whole history goes. */
  roots: string[];
  /** The tags of the commits in it. */
  tags: Tag[];
  /** The tags that `git describe` would name, and that are out of reach. */
  lostTags: string[];
}

/** The tags of a commit and of its ancestors. */
export async function tagsBelow(git: Git, base: string): Promise<Tag[]> {
  const format = '--format=%(objectname) %(refname:strip=2)';
  const refs = await git.lines(['for-each-ref', `--merged=${base}`, format, 'refs/tags']);
  if (refs.length === 0) return [];
  const rows = refs.map((ref) => ref.split(' '));
  const commits = await git.lines(
    ['cat-file', '--batch-check=%(objectname)'],
    rows.map(([id]) => `${id}^{commit}\n`).join(''),
  );
  return rows.map(([id = '', name = ''], at) => ({ name, id, commit: commits[at] ?? '' }));
}

export async function cutHistory(source: Source, base: string, tags: Tag[]): Promise<History> {
  // In this order no commit comes before its children, so a cut hides no path to a tag.
  const extent = tags.length > 0 ? '--date-order' : `--max-count=${HISTORY_COMMITS}`;
  const [listing, isShallow, alone] = await Promise.all([
    source.git.lines(['rev-list', '--parents', extent, base, '--']),
    source.git.line(['rev-parse', '--is-shallow-repository']),
    sizeOf(source, base, [base]),
  ]);
  const rows = listing.map((line) => line.split(' ') as Row);
  const needs = await commitsNeeded(source.git, rows, tags);
  const all = Math.max(0, ...needs.values());
  const whole = tags.length > 0 && rows.length <= WHOLE_HISTORY_COMMITS ? [rows.length] : [];
  const forTags = [...needs.values()].filter((count) => count <= MAX_TAG_COMMITS);
  const counts = new Set([...whole, HISTORY_COMMITS, FEWER_COMMITS, ...forTags]);

  for (const count of [...counts].sort((a, b) => b - a)) {
    const kept = rows.slice(0, count);
    const roots = rootsOf(kept, isShallow === 'true');
    const commits = new Set(kept.flat());
    const isForTags = forTags.includes(count);
    if (isForTags && (await fetchMissing(source, [...commits])) !== null) continue;
    const size = (await sizeOf(source, base, roots)) - alone;
    if (!(size <= (isForTags ? TAG_HISTORY_BYTES : HISTORY_BYTES))) continue;
    const lostTags =
      count >= all ? [] : [...needs.keys()].filter((it) => (needs.get(it) ?? 0) > count);
    const reached = tags.filter((tag) => commits.has(tag.commit) && !lostTags.includes(tag.name));
    return { roots, tags: reached, lostTags };
  }
  const own = tags.filter((tag) => tag.commit === base);
  const lostTags = [...needs.keys()].filter((name) => !own.some((tag) => tag.name === name));
  return { roots: [base], tags: own, lostTags };
}

/** For each tag that `git describe` names, how many of the rows it needs to count the same. */
async function commitsNeeded(git: Git, rows: Row[], tags: Tag[]): Promise<Map<string, number>> {
  const needs = new Map<string, number>();
  if (tags.length === 0) return needs;
  const answers = await Promise.all(
    DESCRIPTIONS.map((flags) => git.try(['describe', '--abbrev=0', ...flags, rows[0]?.[0] ?? ''])),
  );
  const named = new Set(answers.map(({ stdout }) => stdout.trim()));
  for (const tag of tags.filter(({ name }) => named.has(name))) {
    const ancestors = new Set([tag.commit]);
    // The commits since the tag, and the ones that they branched off from.
    const wanted = new Set([tag.commit]);
    for (const [at, [id, ...parents]] of rows.entries()) {
      const isSince = !ancestors.has(id);
      for (const parent of parents) (isSince ? wanted : ancestors).add(parent);
      if (isSince || wanted.has(id)) needs.set(tag.name, at + 1);
    }
  }
  return needs;
}

function rootsOf(rows: Row[], isShallow: boolean): string[] {
  const listed = new Set(rows.map(([id]) => id));
  const beyond = rows.flat().filter((id) => !listed.has(id));
  const cutAlready = isShallow ? rows.filter((row) => row.length === 1).flat() : [];
  return [...new Set([...beyond, ...cutAlready])];
}

/** NaN if objects are missing, as in a partial clone, or if git is too old to say. */
function sizeOf({ objects }: Source, base: string, roots: string[]): Promise<number> {
  return withTemporaryFolder(async (folder) => {
    makeGitDir(folder, { base, roots, borrows: objects });
    const answer = await Git.isolated(folder).try(['rev-list', '--objects', '--disk-usage', base]);
    return answer.code === 0 ? Number(answer.stdout) : NaN;
  });
}
