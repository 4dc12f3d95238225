import type { Commit, MergeTask, TaskResult } from '@helix/model';
import { mergeCommits, type TaskContext } from '@helix/workspace';

/** Each commit that a checkout has taken in makes the next merge there slower. */
const GROUP_SIZE = 32;

/** Joins any number of commits, in groups, so that the cost of each does not grow with their number. */
export async function joinCommits(
  commits: readonly Commit[],
  task: MergeTask,
  context: TaskContext,
  { name = 'merge', groupSize = GROUP_SIZE } = {},
): Promise<TaskResult> {
  const heads = [...new Map(commits.map((commit) => [commit.id, commit])).values()];
  if (heads.length <= groupSize) return mergeCommits(withOnly(heads, task), context, { name });
  const groups: Commit[] = [];
  for (let at = 0; at < heads.length; at += groupSize) {
    const group = heads.slice(at, at + groupSize);
    const ending = await joinCommits(group, task, context, { name: `${name}.${at}`, groupSize });
    if (ending.kind !== 'done' || !ending.result.code) return ending;
    groups.push(ending.result.code.commit);
  }
  return joinCommits(groups, task, context, { name: `${name}.all`, groupSize });
}

/**
 * Joins commits in their order, and leaves out each that conflicts with those before it. A checkout
 * costs as much as has been joined so far, so each one takes a whole group.
 */
export async function joinWithoutConflicts(
  commits: readonly Commit[],
  task: MergeTask,
  context: TaskContext,
  { groupSize = GROUP_SIZE } = {},
): Promise<{ ending: TaskResult; leftOut: Set<string> }> {
  const leftOut = new Set<string>();
  let [soFar, joined]: [Commit[], TaskResult | undefined] = [[], undefined];
  for (let at = 0, singlyUntil = 0, tries = 0; ; tries++) {
    const group = commits.slice(at, at + (at < singlyUntil ? 1 : groupSize));
    const conflicting: Commit[] = [];
    const ending = await mergeCommits(withOnly([...soFar, ...group], task), context, {
      name: `in-order.${tries}`,
      leaveOut: (head) => conflicting.push(head),
    });
    if (ending.kind === 'rejected' && group.length > 1) {
      // Git has merged what can't be committed, such as a file and another's rule that encrypts it.
      singlyUntil = at + group.length;
      continue;
    }
    if (ending.kind === 'rejected') conflicting.push(...group);
    else if (ending.kind !== 'done' || !ending.result.code) return { ending, leftOut };
    else [soFar, joined] = [[ending.result.code.commit], ending];
    for (const { id } of conflicting) leftOut.add(id);
    at += group.length;
    if (at >= commits.length) return { ending: joined ?? ending, leftOut };
  }
}

function withOnly(heads: Commit[], task: MergeTask): MergeTask {
  return { ...task, heads, upstream: [], phase: { ...task.phase, inputRules: [] } };
}
