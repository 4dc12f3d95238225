import { LRUCache } from 'lru-cache';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { FileStore } from '@helix/files';
import { type Commit, digest } from '@helix/model';
import { listSome } from '@helix/text';
import { lineageOf, storeLayered } from './base-layers.ts';
import { type CloneState, storeCloneState, type Submodule, type Tag } from './clone-state.ts';
import { makeGitDir, withTemporaryFolder } from './git-dir.ts';
import { Git, RepoError } from './git.ts';
import { cutHistory, type History, tagsBelow } from './history.ts';
import { pointersIn, requireLfs, storeLfsObjects } from './lfs.ts';
import { SUBMODULE } from './listing.ts';
import { packsOf } from './packs.ts';
import { fetchMissing, lfsFolderOf, readRules, type Source } from './source.ts';
import {
  findSubmodules,
  type SubmoduleAccess,
  type SubmoduleLink,
  withSubmodule,
} from './submodules.ts';

const REMEMBERED_BASES = 64;
const NAMES_LFS = 'filter=lfs';

export interface FreezeContext extends SubmoduleAccess {
  store: FileStore;
}

/** All that follows from a commit and its tags. */
interface Packed extends Omit<History, 'roots'> {
  commit: Commit;
  links: SubmoduleLink[];
  namesLfs: boolean;
}

/** Packing a large repository takes seconds, and most jobs share their base. */
const remembered = new LRUCache<string, Packed>({ max: REMEMBERED_BASES });

/** Stores a commit with all that a checkout of it needs, submodules included. */
export async function storeBase(
  freezing: FreezeContext,
  source: Source,
  id: string,
): Promise<Commit> {
  const { store, notices } = freezing;
  const [packed, rules] = await Promise.all([packOnce(store, source, id), readRules(source)]);
  const { commit, tags, lostTags } = packed;
  if (lostTags.length > 0) {
    notices.push(
      `git describe won't find ${listSome(lostTags)} of ${source.name}: the history since then is ` +
        'too large or could not be fetched. Tag a newer commit.',
    );
  }
  const submodules: Submodule[] = [];
  for (const found of await findSubmodules(source, id, packed.links)) {
    const base = await withSubmodule(source, found, freezing, (inner) =>
      storeBase(freezing, inner, found.id),
    );
    submodules.push({ path: found.path, base });
  }
  const state: CloneState = { ...rules, tags, submodules };
  if (tags.length > 0) state.abbrev = (await source.git.line(['rev-parse', '--short', id])).length;
  const attributes = [...(rules.attributes ?? []), ...(rules.globalAttributes ?? [])];
  const mayUseLfs = packed.namesLfs || attributes.some((line) => line.includes(NAMES_LFS));
  return {
    ...commit,
    ...(await storeCloneState(store, state)),
    ...(mayUseLfs && (await storeLfs(freezing, source, id, rules))),
  };
}

export async function completeFiles(source: Source, id: string): Promise<void> {
  const failure = await fetchMissing(source, [id]);
  if (failure === null) return;
  throw new RepoError(
    `${source.name} is a partial clone that lacks files of the base, and git can't fetch them: ${failure}`,
  );
}

async function packOnce(store: FileStore, source: Source, id: string): Promise<Packed> {
  const tags = await tagsBelow(source.git, id);
  const shallow = await readFile(path.join(source.commonDir, 'shallow'), 'utf8').catch(() => '');
  const key = digest([id, tags, shallow]);
  const known = remembered.get(key);
  const present = known && (await Promise.all(packsOf(known.commit).map((it) => store.has(it))));
  if (present?.every(Boolean)) return known as Packed;
  const packed = await pack(store, source, id, tags);
  // A fetch that failed may work the next time.
  if (packed.lostTags.length === 0) remembered.set(key, packed);
  return packed;
}

/** Packs from a repository of its own, since git writes beside the objects that it packs. */
async function pack(store: FileStore, source: Source, id: string, tags: Tag[]): Promise<Packed> {
  await completeFiles(source, id);
  const [{ roots, ...history }, lineage] = await Promise.all([
    cutHistory(source, id, tags),
    lineageOf(source.git, id),
  ]);
  return withTemporaryFolder(async (folder) => {
    makeGitDir(folder, { base: id, roots, borrows: source.objects });
    const git = Git.isolated(folder);
    const also = history.tags.map((tag) => tag.id);
    const [commit, entries, search] = await Promise.all([
      storeLayered(store, git, { id, folder, also, lineage, family: 'base' }),
      git.list(['ls-tree', '-r', '-z', id]),
      git.try(['grep', '--quiet', '-F', NAMES_LFS, id, '--', ':(glob)**/.gitattributes']),
    ]);
    const links = entries.flatMap((entry) => {
      const [, mode, linked = '', name = ''] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(entry) ?? [];
      return mode === SUBMODULE ? { path: name, id: linked } : [];
    });
    return { ...history, commit: { ...commit, roots }, links, namesLfs: search.code === 0 };
  });
}

async function storeLfs(
  { store, notices }: FreezeContext,
  source: Source,
  id: string,
  clone: CloneState,
): Promise<Pick<Commit, 'lfs'>> {
  const pointers = await withTemporaryFolder((folder) => {
    makeGitDir(folder, { base: id, borrows: source.objects, clone });
    return pointersIn(Git.isolated(folder), id);
  });
  if (pointers === null) return {};
  requireLfs();
  const folders = [lfsFolderOf(source)];
  let { objects, missing } = await storeLfsObjects(store, pointers, folders);
  const names = (): string => listSome(missing.map((pointer) => pointer.path).sort());
  if (missing.length > 0) {
    const fetched = await source.git.try(['lfs', 'fetch', await lfsRemoteOf(source), id]);
    ({ objects, missing } = await storeLfsObjects(store, pointers, folders));
    if (fetched.code !== 0 && missing.length > 0) {
      throw new RepoError(
        `${source.name} lacks the Git LFS objects of ${names()}, and git lfs fetch failed: ` +
          `${fetched.stderr.trim()}\nFetch them, or name them in lfs.fetchexclude to do without.`,
      );
    }
  }
  if (missing.length > 0) {
    notices.push(`git lfs fetch leaves out ${names()}, so checkouts have only the pointers.`);
  }
  return { lfs: await store.putTree(objects) };
}

async function lfsRemoteOf({ git }: Source): Promise<string> {
  const remotes = await git.lines(['remote']);
  return remotes.includes('origin') ? 'origin' : (remotes[0] ?? 'origin');
}
