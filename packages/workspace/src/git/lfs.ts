// Git LFS. An object is named by its SHA-256, as a blob of the file store is, so `Commit.lfs` is a
// tree in the shape of `.git/lfs/objects`. Git LFS itself turns files into pointers and back; it
// also looks for objects beside each object folder that a repository borrows.
import { statSync } from 'node:fs';
import path from 'node:path';
import { type Entry, type FileStore, layOut, type Tree, forEachConcurrent } from '@helix/files';
import type { Commit } from '@helix/model';
import { findProgram } from '../process/programs.ts';
import { filtersOf, LFS } from './filters.ts';
import { type Git, RepoError } from './git.ts';
import { listIndex } from './listing.ts';

const MAX_POINTER_BYTES = 1024;
const POINTER =
  /([0-9a-f]+) blob \d+\nversion \S+\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\nsize (\d+)/g;

export interface Pointer {
  path: string;
  oid: string;
  size: number;
}

export function requireLfs(): void {
  if (findProgram('git-lfs', process.env.PATH ?? '', '/')) return;
  throw new RepoError('The repository uses Git LFS, and git-lfs was not found. Install it.');
}

/** Those of these files whose blobs are pointers. */
export async function readPointers(
  git: Git,
  files: { path: string; id: string }[],
): Promise<Pointer[]> {
  if (files.length === 0) return [];
  const sizes = await git.lines(
    ['cat-file', '--batch-check=%(objectname) %(objectsize)'],
    files.map(({ id }) => `${id}\n`).join(''),
  );
  const small = sizes.flatMap((line) => {
    const [id, size] = line.split(' ');
    return Number(size) < MAX_POINTER_BYTES ? `${id}\n` : [];
  });
  const blobs = await git.run(['cat-file', '--batch'], small.join(''));
  const byId = new Map(
    [...blobs.matchAll(POINTER)].map(([, id, oid = '', size]) => [id, { oid, size: Number(size) }]),
  );
  return files.flatMap(({ path, id }) => {
    const pointer = byId.get(id);
    return pointer ? { path, ...pointer } : [];
  });
}

/** The pointers among a commit's files, which it reads into the index. Null if none is under LFS. */
export async function pointersIn(git: Git, commit: string): Promise<Pointer[] | null> {
  await git.run(['read-tree', commit]);
  const entries = await listIndex(git);
  const filters = await filtersOf(git, entries);
  const tracked = entries.filter((entry) => filters.get(entry.path) === LFS);
  return tracked.length > 0 ? readPointers(git, tracked) : null;
}

/** Stores the objects that are in one of these `lfs` folders, and says which are in none. */
export async function storeLfsObjects(
  store: FileStore,
  pointers: readonly Pointer[],
  folders: string[],
): Promise<{ objects: Entry[]; missing: Pointer[] }> {
  const objects = new Map<string, Entry>();
  const missing: Pointer[] = [];
  await forEachConcurrent(pointers, async (pointer) => {
    const { oid: hash, size } = pointer;
    const name = `${hash.slice(0, 2)}/${hash.slice(2, 4)}/${hash}`;
    const file = folders.map((it) => path.join(it, 'objects', name)).find((it) => has(it, size));
    if (file && ((await store.has(hash)) || (await store.putFile(file)).hash === hash)) {
      objects.set(hash, { kind: 'file', path: name, hash, size, executable: false });
    } else {
      missing.push(pointer);
    }
  });
  return { objects: [...objects.values()], missing };
}

export async function lfsObjectsOf(store: FileStore, { lfs }: Pick<Commit, 'lfs'>): Promise<Tree> {
  return lfs ? store.getTree(lfs) : [];
}

/** Brings a commit's objects into an `lfs` folder, unless they are there. */
export async function loadLfsObjects(
  store: FileStore,
  commit: Pick<Commit, 'lfs'>,
  folder: string,
): Promise<void> {
  const objects = path.join(folder, 'objects');
  const lacking = (await lfsObjectsOf(store, commit)).filter(
    (entry) => entry.kind === 'file' && !has(path.join(objects, entry.path), entry.size),
  );
  if (lacking.length > 0) await layOut(store, lacking, objects);
}

function has(file: string, size: number): boolean {
  return statSync(file, { throwIfNoEntry: false })?.size === size;
}
