// What comes before all else in a phase that has `when`, `for_each` or `candidates`.
import { readItemList } from '@helix/gates';
import {
  candidateCopies,
  EMPTY_TREE,
  type ForEach,
  itemCopies,
  type MergeTask,
  ownCondition,
  type Phase,
  type TaskResult,
} from '@helix/model';
import { globMatcher, itemFieldsOf } from '@helix/project';
import { truncate } from '@helix/text';
import type { TaskContext } from '@helix/workspace';
import { askCommand, describeAnswer } from './ask-command.ts';

/** Asks the phase's condition, and makes its copies. Each item has candidates of its own. */
export async function prepare(task: MergeTask, context: TaskContext): Promise<TaskResult> {
  const { subject: phase } = task;
  if (!phase) throw new Error(`Phase "${task.phase.id}" came without its definition.`);
  const condition = ownCondition(phase);
  const objection = condition === undefined ? null : await ask(condition, phase, task, context);
  if (objection) return objection;

  const { forEach, candidates } = phase;
  if (forEach) return listItems({ ...phase, forEach }, task, context);
  return goOn(candidates && candidateCopies({ ...phase, candidates }));
}

/** Null if the phase is to run. */
async function ask(
  condition: string,
  phase: Phase,
  task: MergeTask,
  context: TaskContext,
): Promise<TaskResult | null> {
  const answer = await askCommand(condition, { phase, result: null, name: 'when' }, task, context);
  if (answer.kind === 'refused') return answer.ending;
  const shown = `\`${truncate(condition.trim(), 200)}\``;
  if (answer.kind === 'exited' && answer.code === 0) return null;
  if (answer.kind === 'exited' && answer.code === 1) {
    return { kind: 'skipped', reason: `Its condition ${shown} is false.` };
  }
  const rule = 'It must exit with 0 to run the phase, or with 1 to skip it.';
  return {
    kind: 'misconfigured',
    reason: `Its condition ${shown} ${describeAnswer(answer)}\n${rule}`,
  };
}

async function listItems(
  phase: Phase & { forEach: ForEach },
  { upstream }: MergeTask,
  { files, limits }: TaskContext,
): Promise<TaskResult> {
  const { file, items = [] } = phase.forEach;
  if (!file) return goOn(itemCopies(phase, items));
  const source = upstream.find(({ id }) => id === file.phase);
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
  if (asksForList) return goOn(itemCopies(phase, list.items));
  const rest = await files.putTree(output.filter((it) => it !== entry));
  return goOn(itemCopies(phase, list.items, { [file.phase]: rest }));
}

function goOn(copies: Phase[] | undefined): TaskResult {
  return { kind: 'done', result: { tree: EMPTY_TREE }, children: copies };
}
