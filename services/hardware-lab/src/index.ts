// The hardware-lab worker. It takes `work` and `service` tasks, and answers agents that hold a
// bench.
import type { StartService } from '@helix/project';
import { answerBenchCalls, startWorker } from '@helix/worker';
import { readLab } from './lab.ts';

/** Runs work on benches. Its drivers are loaded only when the first task comes. */
export const start: StartService = async (settings) => {
  const lab = readLab(settings, process.env.HELIX_LAB_HOST ?? null);
  const link = await answerBenchCalls(settings, lab.pool, (task, signal) => {
    const session = import('./agent-session.ts').then(
      ({ AgentSession }) => new AgentSession(lab, settings, task, signal),
    );
    return {
      answer: async (call) => (await session).answer(call),
      close: async () => (await session).close(),
    };
  });
  const stopWorker = await startWorker(settings, {
    service: 'hardware-lab',
    pool: lab.pool,
    // Hosts that a phase names under `ssh` need slots too.
    slots: lab.offers.length + settings.concurrency,
    benches: lab.offers,
    handlers: {
      work: async (task, context) => (await import('./work.ts')).work(lab, task, context),
      async service({ lease }, context) {
        await link.vacancy(lease.bench, context.signal);
        return (await import('./reset-bench.ts')).resetBench(lab, lease.bench, context);
      },
    },
  }).catch(async (error: unknown) => {
    await link.close();
    throw error;
  });
  return async () => {
    await stopWorker();
    await link.close();
  };
};
