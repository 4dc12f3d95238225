import { asWritten, type MergeTask, type TaskResult } from '@helix/model';
import { ownCondition } from '@helix/project';
import { truncate } from '@helix/text';
import type { TaskContext } from '@helix/workspace';
import { askCommand, describeAnswer } from './ask-command.ts';

/** The opening of a phase with `when`. */
export async function askCondition(task: MergeTask, context: TaskContext): Promise<TaskResult> {
  const phase = asWritten(task.phase);
  const condition = ownCondition(phase);
  if (condition === undefined) return { kind: 'opened' };

  const answer = await askCommand(condition, { phase, result: null, name: 'when' }, task, context);
  if (answer.kind === 'refused') return answer.ending;
  const shown = `\`${truncate(condition.trim(), 200)}\``;
  if (answer.kind === 'exited' && answer.code === 0) return { kind: 'opened' };
  if (answer.kind === 'exited' && answer.code === 1) {
    return { kind: 'skipped', reason: `Its condition ${shown} is false.` };
  }
  const rule = 'It must exit with 0 to run the phase, or with 1 to skip it.';
  return {
    kind: 'misconfigured',
    reason: `Its condition ${shown} ${describeAnswer(answer)}\n${rule}`,
  };
}
