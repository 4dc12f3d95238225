import type { Commit, Join, Repo } from '@helix/model';
import { authorship } from './authorship.ts';
import type { Clone } from './clone.ts';

/**
 * The commit that has exactly the files of `checked`, and follows the base and the join's head. Where
 * one of those has the files already, it is that one. `first` is the one that a merge names first.
 */
export async function joinCommit(
  clone: Clone,
  { base, author }: Repo,
  { head, squash, message, at }: Join,
  checked: Commit,
  first: 'base' | 'head' = 'base',
): Promise<string> {
  const parents = await parentsOf(clone, base.id, squash ? base.id : head);
  const [only = '', other] = parents;
  if (other === undefined && (await clone.treeOf(only)) === checked.treeId) return only;

  // An agent's commit has its closing words and its trailers. The merge's own has no body.
  const show = async (format: string): Promise<string> =>
    (
      await clone.git.run(['log', '-1', '--no-show-signature', `--format=${format}`, checked.id])
    ).trim();
  const parts =
    squash || other !== undefined ? [message.trim(), await show('%b')] : [await show('%B')];
  const date = `@${Math.floor(at / 1000)} +0000`;
  const ordered = first === 'base' ? parents : parents.toReversed();
  return clone.git
    .with({ ...authorship(author), GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date })
    .line(
      ['commit-tree', '--no-gpg-sign', ...ordered.flatMap((id) => ['-p', id]), checked.treeId],
      `${parts.filter(Boolean).join('\n\n')}\n`,
    );
}

async function parentsOf(clone: Clone, base: string, head: string): Promise<string[]> {
  if (await clone.contains(base, head)) return [base];
  return (await clone.contains(head, base)) ? [head] : [base, head];
}
