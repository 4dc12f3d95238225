import { localId, type MergeTask, type TaskResult } from '@helix/model';
import {
  below,
  findOverlaps,
  type Layer,
  mergeCommits,
  overlay,
  type TaskContext,
  warningOf,
} from '@helix/workspace';

/**
 * Overlays the outputs of the children that no sibling depends on. Runs on several benches have
 * the same file names, so each keeps a folder of its own.
 */
export async function gather(task: MergeTask, context: TaskContext): Promise<TaskResult> {
  const needed = new Set(task.children.flatMap(({ phase }) => phase.dependsOn));
  const layers: Layer[] = [];
  for (const { phase, result } of task.children) {
    if (!result || needed.has(phase.id)) continue;
    const output = await context.files.getTree(result.tree);
    const folder = task.phase.bench?.each ? localId(phase.id) : '';
    layers.push({ id: phase.id, tree: below(folder, output) });
  }
  const tree = await context.files.putTree(overlay(...layers.map((layer) => layer.tree)));
  const overlaps = findOverlaps(layers, []);
  const result = { tree, ...(overlaps.length > 0 && { warnings: [warningOf(overlaps)] }) };
  if (!task.project.repo) return { kind: 'done', result };

  // Its gates need the children's code as one commit.
  const joined = await mergeCommits(task, context);
  return joined.kind === 'done'
    ? { kind: 'done', result: { ...joined.result, ...result } }
    : joined;
}
