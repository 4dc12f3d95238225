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
  if (heads.length <= groupSize) {
    const alone = { ...task, heads, upstream: [], phase: { ...task.phase, inputRules: [] } };
    return mergeCommits(alone, context, name);
  }
  const groups: Commit[] = [];
  for (let at = 0; at < heads.length; at += groupSize) {
    const group = heads.slice(at, at + groupSize);
    const ending = await joinCommits(group, task, context, { name: `${name}.${at}`, groupSize });
    if (ending.kind !== 'done' || !ending.result.code) return ending;
    groups.push(ending.result.code.commit);
  }
  return joinCommits(groups, task, context, { name: `${name}.all`, groupSize });
}
