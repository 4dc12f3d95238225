// A checkout's draft is the list of files that differ from what was checked out. A commit would not do:
// each has a pack with all of the change, and making one changes the index under a running agent.
import { type FileStore, layOut } from '@helix/files';
import type { Draft } from '@helix/model';
import type { Limits } from '@helix/project';
import type { DraftRequest, DraftStore } from '../collect/draft-store.ts';
import { editFolder } from '../write-below.ts';
import type { Checkout } from './checkout.ts';
import { isInBase } from './commit-work.ts';
import type { ForeignFiles } from './foreign-files.ts';
import { findDifferences, stageFiles } from './stage.ts';

type Code = NonNullable<Draft['code']>;

/** Lays the draft over the checkout. */
export async function restoreDraft(
  checkout: Checkout,
  code: Code,
  { files, limits }: { files: FileStore; limits: Limits },
): Promise<void> {
  const names = await namesOf(code, files);
  await editFolder(
    checkout.folder,
    names.map((path) => ({ path, content: null, executable: false })),
  );
  await layOut(files, code.changed, checkout.folder);
  await stageFiles(checkout, names, limits);
  await checkout.takeIndexAsCurrent();
}

/** `restored` is the draft that the attempt started from. The index has its files, so they no longer differ. */
export async function saveDraft(
  checkout: Checkout,
  {
    foreign,
    drafts,
    files,
    restored,
  }: { foreign: ForeignFiles; drafts: DraftStore; files: FileStore; restored: Code | undefined },
  request: DraftRequest,
): Promise<{ code: Code; names: Set<string>; notes: string[] }> {
  const { work } = await findDifferences(checkout, foreign);
  const names = new Set([...work, ...(restored ? await namesOf(restored, files) : [])]);
  const isKnown = (value: string): Promise<boolean> => isInBase(value, checkout);
  const { entries, gone, notes } = await drafts.store(checkout.folder, [...names], {
    ...request,
    isKnown,
  });
  const [changed, removed] = [
    await files.putTree(entries),
    await files.putBytes(Buffer.from(gone.map((name) => `${name}\0`).join(''))),
  ];
  return { code: { changed, removed }, names, notes };
}

async function namesOf({ changed, removed }: Code, files: FileStore): Promise<string[]> {
  const gone = String(await files.readBytes(removed))
    .split('\0')
    .slice(0, -1);
  return [...gone, ...(await files.getTree(changed)).map(({ path }) => path)];
}
