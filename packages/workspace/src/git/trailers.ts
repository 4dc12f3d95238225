import type { Commit, Repo } from '@helix/model';
import type { TaskContext } from '../task-context.ts';
import { cachedObjects } from './base-cache.ts';
import { makeGitDir, withTemporaryFolder } from './git-dir.ts';
import { Git } from './git.ts';
import { loadCommit, storeCommit } from './packs.ts';

/** The last lines. A phase's name, which is the subject, may look the same. */
const VERDICT_TRAILERS = /(?<=\n)Helix-Gates: .*\n(?:Helix-(?:Approved|Proof): .*\n)*$/;

/** The same commit, with the same parents and dates, and these `verdictTrailers`. */
export async function rewriteTrailers(
  commit: Commit,
  trailers: string,
  { base }: Repo,
  context: TaskContext,
): Promise<Commit> {
  const borrows = [await cachedObjects(base, context)];
  return withTemporaryFolder(async (folder) => {
    makeGitDir(folder, { base: base.id, borrows });
    const git = Git.isolated(folder, undefined, context.processes);
    await loadCommit(context.files, git, folder, commit);
    const before = await git.run(['cat-file', 'commit', commit.id]);
    const after = before.replace(VERDICT_TRAILERS, () => trailers);
    if (after === before) return commit;
    const id = await git.line(['hash-object', '-t', 'commit', '-w', '--stdin'], after);
    return { ...commit, ...(await storeCommit(context.files, git, { id, base: base.id, folder })) };
  });
}
