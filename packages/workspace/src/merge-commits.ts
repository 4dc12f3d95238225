import { overlay } from '@helix/files';
import type { Hash, MergeTask, TaskResult } from '@helix/model';
import { rejection } from './failures.ts';
import type { WorkspaceOptions } from './layout/workspace-spec.ts';
import { openWorkspace } from './open-workspace.ts';
import type { TaskContext } from './task-context.ts';

/** Joins the task's `heads` in one commit. A conflict is a rejection that names the files. */
export async function mergeCommits(
  task: MergeTask,
  context: TaskContext,
  { name = 'merge', leaveOut }: Pick<WorkspaceOptions, 'name' | 'leaveOut'> = {},
): Promise<TaskResult> {
  const opened = await openWorkspace(task, context, { result: null, name, leaveOut });
  if (opened.kind === 'refused') return opened.ending;
  const collected = await opened.workspace.collect();
  if (collected.kind === 'rejected') {
    return rejection(task, context, { message: collected.message, blame: 'final' });
  }
  return { kind: 'done', result: { ...collected.result, tree: await allOutputs(task, context) } };
}

/** The gates that run again on the merge may read what their phases left in `output/`. */
async function allOutputs({ upstream }: MergeTask, { files }: TaskContext): Promise<Hash> {
  const layers = upstream.filter(({ inTree }) => inTree);
  const trees = await Promise.all(layers.map(({ result }) => files.getTree(result.tree)));
  return files.putTree(overlay(...trees));
}
