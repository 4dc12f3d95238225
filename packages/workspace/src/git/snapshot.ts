// `helix gate` inside an attempt has no file store and no services. What it needs to commit the
// checkout as HELIX will is left for it in the reference repository, which it can read and can't change.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { FileStore } from '@helix/files';
import type { Commit, Conflict } from '@helix/model';
import type { TaskContext } from '../task-context.ts';
import { Checkout } from './checkout.ts';
import { storeCloneState, type Submodule } from './clone-state.ts';
import { type CommittedWork, commitWork } from './commit-work.ts';
import { type ConflictList, objectsOf } from './conflicts.ts';
import { ForeignFiles, type ForeignFilesRecord } from './foreign-files.ts';
import { makeGitDir, withTemporaryFolder } from './git-dir.ts';
import { Git } from './git.ts';
import { pointersIn, storeLfsObjects } from './lfs.ts';
import { filesIn } from './own-output.ts';
import { storeCommit } from './packs.ts';
import { headOf, lfsFoldersOf, type ReferenceRepo } from './reference-repo.ts';

const RECORD_FILE = 'checkout.json';

interface ReferenceRepos {
  reference: ReferenceRepo;
  submodules: [path: string, references: ReferenceRepos | null][];
}

interface CheckoutRecord extends ReferenceRepos {
  foreign: ForeignFilesRecord;
  conflicts: Conflict[];
  conflictList: ConflictList;
}

export function recordCheckout(
  checkout: Checkout,
  foreign: ForeignFiles,
  conflictList: ConflictList,
): void {
  const record: CheckoutRecord = {
    ...referencesOf(checkout),
    foreign: foreign.toJSON(),
    conflicts: [...checkout.conflicts.values()],
    conflictList,
  };
  writeFileSync(path.join(checkout.reference.gitDir, RECORD_FILE), JSON.stringify(record));
}

/** From inside an attempt: stores its checkout as it is now, with its start for a base. */
export async function snapshotCheckout(
  { repoDir, referenceDir, outputDir }: Record<'repoDir' | 'referenceDir' | 'outputDir', string>,
  context: TaskContext,
): Promise<CommittedWork & { ownOutput: Set<string> }> {
  const { files: store, limits } = context;
  const record = JSON.parse(
    readFileSync(path.join(referenceDir, RECORD_FILE), 'utf8'),
  ) as CheckoutRecord;
  const start = await storeHead(store, record, objectsOf(record.conflicts));
  return withTemporaryFolder(async (gitDir) => {
    const checkout = await Checkout.create(
      { folder: repoDir, gitDir, holds: 'all' },
      start,
      context,
    );
    await checkout.mergeHeads([]);
    checkout.addConflicts(record.conflicts);
    const foreign = new ForeignFiles(repoDir, record.foreign);
    const { conflictList } = record;
    const work = await commitWork(checkout, {
      store,
      foreign,
      limits,
      message: 'Work so far',
      conflictList,
    });
    return { ...work, ownOutput: await filesIn(checkout, path.relative(repoDir, outputDir)) };
  });
}

function referencesOf({ reference, submodules }: Checkout): ReferenceRepos {
  return {
    reference,
    submodules: [...submodules].map(([name, it]) => [name, it && referencesOf(it)]),
  };
}

/** Stores a reference repository's HEAD as a base. */
async function storeHead(
  store: FileStore,
  { reference, submodules: inner }: ReferenceRepos,
  objects: string[] = [],
): Promise<Commit> {
  const submodules: Submodule[] = [];
  for (const [name, references] of inner) {
    submodules.push({ path: name, base: references && (await storeHead(store, references)) });
  }
  const { clone, gitDir } = reference;
  const id = headOf(gitDir);
  const { roots = [reference.base.id] } = reference.base;
  return withTemporaryFolder(async (folder) => {
    makeGitDir(folder, { base: id, roots, borrows: [path.join(gitDir, 'objects')], clone });
    const git = Git.isolated(folder);
    const also = [...objects, ...(clone.tags ?? []).map((tag) => tag.id)];
    const commit = await storeCommit(store, git, { id, base: id, folder, also });
    const pointers = await pointersIn(git, id);
    const lfs =
      pointers && (await storeLfsObjects(store, pointers, lfsFoldersOf(reference))).objects;
    return {
      ...commit,
      roots,
      ...(await storeCloneState(store, { ...clone, submodules })),
      ...(lfs && { lfs: await store.putTree(lfs) }),
    };
  });
}
