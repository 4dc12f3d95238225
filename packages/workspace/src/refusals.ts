import type { FailureOwner, PhaseTask, Result, TaskResult } from '@helix/model';
import type { TaskContext } from './task-context.ts';
import type { Refused } from './workspace.ts';

const NAMES_SHOWN = 20;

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

/** A list for a message, cut short if it is long. */
export function someOf(names: readonly string[]): string {
  const more = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
