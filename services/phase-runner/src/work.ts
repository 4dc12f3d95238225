import { runAttempt } from '@helix/agents';
import { describeGates } from '@helix/gates';
import type { TaskResult, WorkTask } from '@helix/model';
import { judgesEvidence, type ServiceSettings } from '@helix/project';
import type { TaskContext } from '@helix/workspace';

const BRIEFING = { describeGates };

/** The lab's code is loaded only for a phase with a bench or a demo. */
export async function work(
  settings: ServiceSettings,
  task: WorkTask,
  context: TaskContext,
): Promise<TaskResult> {
  const { lease, phase } = task;
  if (lease) {
    const { runOnBench } = await import('./lab/on-bench.ts');
    return runOnBench(settings, { ...task, lease }, context, BRIEFING);
  }
  if (phase.demo === null && !judgesEvidence(phase)) return runAttempt(task, context, BRIEFING);
  const { runWithDemo } = await import('./lab/demo.ts');
  return runWithDemo(task, context, BRIEFING);
}
