import { copyFileSync } from 'node:fs';
import path from 'node:path';
import type { Result } from '@helix/model';
import type { TaskContext } from '../task-context.ts';
import { makeGitDir, withTemporaryFolder } from './git-dir.ts';
import { Git } from './git.ts';
import { headOf } from './lender.ts';
import { storeCommit } from './packs.ts';
import { stageChanges } from './stage.ts';

/** From inside an attempt: stores its checkout as it is now, with its start for a base. */
export function snapshotCheckout(
  checkout: string,
  lender: string,
  { files, limits, processes }: TaskContext,
): Promise<NonNullable<Result['code']>> {
  const start = headOf(lender);
  return withTemporaryFolder(async (folder) => {
    makeGitDir(folder, { base: start, borrows: [path.join(lender, 'objects')] });
    copyFileSync(path.join(lender, 'info', 'exclude'), path.join(folder, 'info', 'exclude'));
    const git = Git.isolated(folder, checkout, processes);
    await git.run(['read-tree', start]);
    await stageChanges({ git, folder: checkout, limits, foreign: new Set() });
    const tree = await git.line(['write-tree']);
    const id = await git.line(['commit-tree', '-p', start, '-m', 'Work so far', tree]);
    return {
      start: await storeCommit(files, git, { id: start, base: start, folder }),
      commit: await storeCommit(files, git, { id, base: start, folder }),
    };
  });
}
