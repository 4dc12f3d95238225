// A worker for one set of benches. It takes `work` and `service` tasks, and answers the agents and the
// people that hold a bench. Its drivers are loaded only when the first of them comes.
import { benchesOf } from '@helix/model';
import type { ServiceSettings, StopService } from '@helix/project';
import { answerBenchCalls, answerHandCalls, type BenchSession, startWorker } from '@helix/worker';
import type { Lab } from './lab.ts';

export interface LabWorker {
  isBusy(): boolean;
  stop: StopService;
}

/** `refresh` brings `lab` up to date with its file, before a bench is used. */
export async function startLabWorker(
  settings: ServiceSettings,
  lab: Lab,
  refresh: () => void,
): Promise<LabWorker> {
  let users = 0;
  async function counted<Value>(use: () => Promise<Value>): Promise<Value> {
    users++;
    refresh();
    return use().finally(() => users--);
  }
  function lazily(open: () => Promise<BenchSession>): BenchSession {
    users++;
    refresh();
    const session = open();
    return {
      answer: async (call) => (await session).answer(call),
      close: async () => (await session).close().finally(() => users--),
    };
  }

  const stops: StopService[] = [];
  const stop = async (): Promise<void> => {
    for (const next of stops.splice(0).reverse()) await next();
  };
  try {
    const link = await answerBenchCalls(settings, lab.pool, (task, signal) =>
      lazily(
        async () =>
          new (await import('./agent-session.ts')).AgentSession(lab, settings, task, signal),
      ),
    );
    stops.push(() => link.close());
    const hands = await answerHandCalls(settings, lab.pool, ({ bench }, signal) =>
      lazily(
        async () =>
          new (await import('./hand-session.ts')).HandSession(lab, settings, bench, signal),
      ),
    );
    stops.push(() => hands.close());
    const stopWorker = await startWorker(settings, {
      service: 'hardware-lab',
      pool: lab.pool,
      // Hosts that a phase names under `ssh` need slots too.
      slots: lab.offers.length + settings.concurrency,
      benches: lab.offers,
      handlers: {
        work: (task, context) =>
          counted(async () => {
            for (const bench of task.lease ? benchesOf(task.lease) : [])
              await link.vacancy(bench, context.signal);
            return (await import('./work.ts')).work(lab, task, context);
          }),
        service: ({ lease }, context) =>
          counted(async () => {
            await link.vacancy(lease.bench, context.signal);
            return (await import('./reset-bench.ts')).resetBench(lab, lease.bench, context);
          }),
      },
    });
    stops.push(stopWorker);
  } catch (error) {
    await stop();
    throw error;
  }
  return { isBusy: () => users > 0, stop };
}
