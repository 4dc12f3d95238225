import type { Commit, Repo } from '@helix/model';
import type { TaskContext } from '../task-context.ts';
import { cachedObjects } from './base-cache.ts';
import { makeGitDir, withTemporaryFolder } from './git-dir.ts';
import { Git } from './git.ts';
import { loadCommit, storeCommit } from './packs.ts';

/** The last line. A phase's name, which is the subject, may look the same. */
const GATES_TRAILER = /(?<=\n)Helix-Gates: .*(?=\n$)/;

/** The same commit, with the same parents and dates, whose `Helix-Gates` names only these gates. */
export async function rewriteGatesTrailer(
  commit: Commit,
  gates: readonly string[],
  { base }: Repo,
  context: TaskContext,
): Promise<Commit> {
  const borrows = [await cachedObjects(base, context)];
  return withTemporaryFolder(async (folder) => {
    makeGitDir(folder, { base: base.id, borrows });
    const git = Git.isolated(folder, undefined, context.processes);
    await loadCommit(context.files, git, folder, commit);
    const before = await git.run(['cat-file', 'commit', commit.id]);
    const trailer = `Helix-Gates: ${gates.join(', ').replace(/[\s\0]+/g, ' ') || 'none'}`;
    const after = before.replace(GATES_TRAILER, () => trailer);
    if (after === before) return commit;
    const id = await git.line(['hash-object', '-t', 'commit', '-w', '--stdin'], after);
    return { ...commit, ...(await storeCommit(context.files, git, { id, base: base.id, folder })) };
  });
}
