// A verdict on an item holds only for the code that its gates saw, so they run again on any code
// that its commit is merged into.
import {
  childPhase,
  type GateSpec,
  type Hash,
  isInternal,
  localId,
  type MergeTask,
  type Phase,
  type Result,
  type TaskResult,
} from '@helix/model';
import { mergeCommits, type TaskContext } from '@helix/workspace';

/** A phase that does nothing but run `gates` as the item's own ran, with its output. */
export function recheckOf(item: Phase, { tree }: Result, gates: GateSpec[], parent: Phase): Phase {
  return childPhase(item, {
    id: `${parent.id}/.joined-${localId(item.id)}`,
    name: `${item.name}, joined with the other items`,
    folder: item.folder,
    judges: tree,
    gates,
    escalation: parent.escalation,
  });
}

/** Whether the merge is back from its rechecks. Had one failed, it would not be. */
export function isRechecked(task: MergeTask): task is MergeTask & { result: Result } {
  return task.result !== null && task.children.some(({ phase }) => isInternal(phase.id));
}

/** They are kept as a blob, since a result is sent to every task after it. */
export function storeRechecks(phases: Phase[], { files }: TaskContext): Promise<Hash> {
  return files.putBytes(Buffer.from(JSON.stringify(phases)));
}

/** Joins the last phases' commits. Its own gates can't ask what needs an item, so children do. */
export async function lastMerge(task: MergeTask, context: TaskContext): Promise<TaskResult> {
  if (isRechecked(task)) return { kind: 'done', result: task.result };
  const joined = await mergeCommits(task, context);
  if (joined.kind !== 'done' || task.heads.length < 2) return joined;

  const { id, escalation } = task.phase;
  const isSibling = (other: string): boolean => scopeOf(other) === scopeOf(id);
  const children: Phase[] = [];
  for (const { id: owner, result } of task.upstream) {
    const isTested = result.code?.commit.treeId === joined.result.code?.commit.treeId;
    if (!result.rechecks || isTested || !isSibling(owner)) continue;
    const stored = JSON.parse(String(await context.files.readBytes(result.rechecks))) as Phase[];
    for (const recheck of stored) {
      children.push({
        ...recheck,
        // No phase's id has a `~`, so no two phases' items can be taken for one another.
        id: `${id}/${localId(recheck.id).replace('.joined-', () => `.${localId(owner)}~`)}`,
        name: `${recheck.name} and phases`,
        escalation,
      });
    }
  }
  return { ...joined, children };
}

function scopeOf(id: string): string {
  return id.slice(0, -localId(id).length);
}
