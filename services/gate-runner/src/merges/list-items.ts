import { readItemList } from '@helix/gates';
import { asWritten, type MergeTask, type Phase, type TaskResult } from '@helix/model';
import { compilePhases, globMatcher, itemCopies, itemFieldsOf } from '@helix/project';
import type { TaskContext } from '@helix/workspace';
import { askCondition } from './condition.ts';

/** The opening of a phase with `for_each`. */
export async function listItems(task: MergeTask, context: TaskContext): Promise<TaskResult> {
  const answer = await askCondition(task, context);
  if (answer.kind !== 'opened') return answer;

  const { files, limits } = context;
  const phase = asWritten(task.phase);
  const { forEach = {} } = phase;
  const openWith = (values: readonly unknown[], sees?: Phase['sees']): TaskResult => ({
    kind: 'opened',
    children: compilePhases(itemCopies({ ...phase, forEach }, values, sees)),
  });
  const { file, items = [] } = forEach;
  if (!file) return openWith(items);
  const source = task.upstream.find(({ id }) => id === file.phase);
  if (!source) return { kind: 'skipped', reason: `"${file.phase}" has made no list.` };

  const output = await files.getTree(source.result.tree);
  const entry = output.find(({ path }) => path === file.path);
  const found =
    entry?.kind === 'file' ? { ...entry, read: () => files.readBytes(entry.hash) } : null;
  const list = await readItemList(file.path, found, itemFieldsOf(phase), limits);
  if ('error' in list) {
    return {
      kind: 'misconfigured',
      reason: `The list of "${file.phase}" is not valid. ${list.error}`,
    };
  }
  const asksForList = phase.inputRules.some(
    (rule) => rule.phase === file.phase && globMatcher(rule.globs)(file.path),
  );
  if (asksForList) return openWith(list.items);
  const rest = await files.putTree(output.filter((it) => it !== entry));
  return openWith(list.items, { [file.phase]: rest });
}
