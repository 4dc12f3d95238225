import type { Task } from '@helix/model';

/** The fields that tie a line of the service's log to its task. */
export function logFields(task: Task): Record<string, string | number | undefined> {
  return {
    job: 'jobId' in task ? task.jobId : undefined,
    ...('phase' in task && { phase: task.phase.id, attempt: task.attempt }),
    task: task.kind,
    delivery: task.token,
  };
}
