import { installedAgents, runAttempt } from '@helix/agents';
import { describeGates } from '@helix/gates';
import type { TaskResult, WorkTask } from '@helix/model';
import { judgesEvidence, type ServiceSettings, type StartService } from '@helix/project';
import { startWorker } from '@helix/worker';
import type { TaskContext } from '@helix/workspace';

const PROMPT_EXTRAS = { describeGates };

/** Runs the attempts of commands and agents. */
export const start: StartService = (settings) => {
  const agents = installedAgents(process.env);
  return startWorker(settings, {
    service: 'phase-runner',
    pool: poolFor(agents),
    agents,
    handlers: { work: (task, context) => work(settings, task, context) },
  });
};

/** The lab's code is loaded only for a phase with a bench or a demo. */
async function work(
  settings: ServiceSettings,
  task: WorkTask,
  context: TaskContext,
): Promise<TaskResult> {
  const { lease, phase } = task;
  if (lease) {
    const { runOnBench } = await import('./lab/on-bench.ts');
    return runOnBench(settings, { ...task, lease }, context, PROMPT_EXTRAS);
  }
  if (phase.demo === null && !judgesEvidence(phase))
    return runAttempt(task, context, PROMPT_EXTRAS);
  const { runWithDemo } = await import('./lab/demo.ts');
  return runWithDemo(task, context, PROMPT_EXTRAS);
}

/** Runners with the same agents share a queue, which Bull Board shows under this name. */
function poolFor(agents: string[]): string {
  return agents.length === 0 ? 'phase-runner' : `phase-runner.${agents.join('+')}`;
}
