import type { FailureOwner, PhaseTask, Result, TaskResult } from '@helix/model';
import type { TaskContext } from './task-context.ts';
import type { Refused } from './workspace.ts';

export function refused(ending: TaskResult): Refused {
  return { kind: 'refused', ending };
}

export function misconfigured(reason: string): Refused {
  return refused({ kind: 'misconfigured', reason });
}

export function rejection(
  task: PhaseTask,
  context: TaskContext,
  {
    message,
    blame,
    result = null,
  }: { message: string; blame: FailureOwner; result?: Result | null },
): TaskResult {
  const feedback = {
    phase: task.phase.id,
    gate: null,
    message,
    details: {},
    logTail: context.log.tail(),
    notes: [],
    advice: [],
  };
  return { kind: 'rejected', feedback, blame, result };
}
