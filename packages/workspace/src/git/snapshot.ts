// `helix gate` inside an attempt has no file store and no services. What it needs to commit the
// checkout as HELIX will is left for it in the lender, which it can read and can't change.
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
import { headOf, type Lender, lfsFoldersOf } from './lender.ts';
import { pointersIn, storeLfsObjects } from './lfs.ts';
import { filesIn } from './own-output.ts';
import { storeCommit } from './packs.ts';

const RECORD_FILE = 'checkout.json';

interface Lenders {
  lender: Lender;
  submodules: [path: string, lenders: Lenders | null][];
}

interface CheckoutRecord extends Lenders {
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
    ...lendersOf(checkout),
    foreign: foreign.toJSON(),
    conflicts: [...checkout.conflicts.values()],
    conflictList,
  };
  writeFileSync(path.join(checkout.lender.gitDir, RECORD_FILE), JSON.stringify(record));
}

/** From inside an attempt: stores its checkout as it is now, with its start for a base. */
export async function snapshotCheckout(
  { repoDir, lenderDir, outputDir }: Record<'repoDir' | 'lenderDir' | 'outputDir', string>,
  context: TaskContext,
): Promise<CommittedWork & { ownOutput: Set<string> }> {
  const { files: store, limits } = context;
  const record = JSON.parse(
    readFileSync(path.join(lenderDir, RECORD_FILE), 'utf8'),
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

function lendersOf({ lender, submodules }: Checkout): Lenders {
  return { lender, submodules: [...submodules].map(([name, it]) => [name, it && lendersOf(it)]) };
}

/** Stores a lender's HEAD as a base. */
async function storeHead(
  store: FileStore,
  { lender, submodules: inner }: Lenders,
  objects: string[] = [],
): Promise<Commit> {
  const submodules: Submodule[] = [];
  for (const [name, lenders] of inner) {
    submodules.push({ path: name, base: lenders && (await storeHead(store, lenders)) });
  }
  const { clone, gitDir } = lender;
  const id = headOf(gitDir);
  const { roots = [lender.base.id] } = lender.base;
  return withTemporaryFolder(async (folder) => {
    makeGitDir(folder, { base: id, roots, borrows: [path.join(gitDir, 'objects')], clone });
    const git = Git.isolated(folder);
    const also = [...objects, ...(clone.tags ?? []).map((tag) => tag.id)];
    const commit = await storeCommit(store, git, { id, base: id, folder, also });
    const pointers = await pointersIn(git, id);
    const lfs = pointers && (await storeLfsObjects(store, pointers, lfsFoldersOf(lender))).objects;
    return {
      ...commit,
      roots,
      ...(await storeCloneState(store, { ...clone, submodules })),
      ...(lfs && { lfs: await store.putTree(lfs) }),
    };
  });
}
