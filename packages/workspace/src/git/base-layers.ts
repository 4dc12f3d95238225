// Stores a base as a stack of packs, so that a new commit costs only what it adds. The lower packs
// are those of an earlier base, which is always an ancestor: a worker never gets a commit that came
// after the job's base, or that was rewritten away.
//
// The store's notes say which packs a commit has, and which objects a pack has. Without them, the
// base is simply stored whole.
import path from 'node:path';
import type { FileStore } from '@helix/files';
import type { Commit, Hash } from '@helix/model';
import type { IsHidden } from './filter-history.ts';
import type { Git } from './git.ts';
import { packObjects } from './packs.ts';

/** Each pack makes git a little slower. Past this, the next layer goes straight on the lowest. */
const MAX_LAYERS = 32;
const SEARCHED_ANCESTORS = 1000;

interface BaseRequest {
  id: string;
  /** The repository's own folder, in which the pack is written. */
  folder: string;
  /** Further objects, such as tags. */
  also: readonly string[];
  /** The commit and its ancestors, nearest first. For a filtered history, their originals. */
  lineage: readonly string[];
  /** Only bases of one family share packs. */
  family: string;
  /** An earlier base is not built on if it has such a file. */
  isHidden?: IsHidden;
}

export function lineageOf(git: Git, id: string): Promise<string[]> {
  return git.lines(['rev-list', `--max-count=${SEARCHED_ANCESTORS}`, id, '--']);
}

/** Stores a commit with all that the repository has of it and its history. */
export async function storeLayered(
  store: FileStore,
  git: Git,
  { id, folder, also, lineage, family, isHidden }: BaseRequest,
): Promise<Commit> {
  const [wanted, treeId, earlier] = await Promise.all([
    git.lines(['rev-list', '--objects', '--stdin'], [id, ...also, ''].join('\n')),
    git.line(['rev-parse', `${id}^{tree}`]),
    earlierPacks(store, family, lineage),
  ]);
  const lower = await objectsIn(store, earlier);
  const stored = new Set(lower?.map(idOf));
  let added = wanted.filter((line) => !stored.has(idOf(line)));
  // Layers that mostly hold what is no longer wanted are not worth sending.
  const isWorthIt = 2 * (wanted.length - added.length) >= stored.size;
  const packs = lower && isWorthIt && !(isHidden && namesAny(lower, isHidden)) ? earlier : [];
  if (packs.length === 0) added = wanted;

  if (added.length > 0) {
    const list = `${added.join('\n')}\n`;
    const pack = await packObjects(store, git, path.join(folder, 'outgoing'), list);
    await store.notes?.write(`pack-${pack}`, list);
    packs.push(pack);
  }
  await store.notes?.write(`${family}-${lineage[0]}`, packs.join('\n'));
  const under = packs.slice(0, -1);
  return { id, treeId, pack: packs.at(-1) as Hash, ...(under.length > 0 && { under }) };
}

/** Whether the packs below a base may hold a hidden file, which its own history no longer has. */
export async function mayHaveLeftovers(
  store: FileStore,
  { under = [] }: Commit,
  isHidden: IsHidden,
): Promise<boolean> {
  const objects = await objectsIn(store, under);
  return !objects || namesAny(objects, isHidden);
}

/** Those of the nearest ancestor that is still stored. */
async function earlierPacks(
  store: FileStore,
  family: string,
  lineage: readonly string[],
): Promise<Hash[]> {
  for (const ancestor of lineage) {
    const packs = (await store.notes?.read(`${family}-${ancestor}`))?.split('\n');
    if (!packs || (await Promise.all(packs.map((it) => store.has(it)))).includes(false)) continue;
    return packs.length < MAX_LAYERS || ancestor === lineage[0] ? packs : packs.slice(0, 1);
  }
  return [];
}

/** A line for each object: its id, and its path if it has one. Null if a pack's note is gone. */
async function objectsIn(store: FileStore, packs: Hash[]): Promise<string[] | null> {
  const lists = await Promise.all(packs.map(async (pack) => store.notes?.read(`pack-${pack}`)));
  const found = lists.filter((list) => typeof list === 'string');
  return found.length < packs.length
    ? null
    : found.flatMap((list) => list.slice(0, -1).split('\n'));
}

function idOf(line: string): string {
  return line.split(' ', 1)[0] as string;
}

function namesAny(objects: string[], isHidden: IsHidden): boolean {
  const paths = new Set(objects.map((line) => line.slice(idOf(line).length + 1)));
  return [...paths].some((file) => file !== '' && isHidden(file));
}
