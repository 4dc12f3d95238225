import { Bench, Question } from '@helix/client/schemas';
import type { ApiStore } from '@helix/store';
import { Gauge, Registry } from 'prom-client';
import type { Call } from '../http/route.ts';
import { readBenches } from '../routes/lab.ts';
import { registerTotals } from './totals.ts';

type MakeGauge = (name: string, help: string, ...labelNames: string[]) => Gauge;

/** All of it is read from Redis at each scrape, so one API speaks for every service. */
export async function sendMetrics({ api: { store }, response }: Call): Promise<void> {
  const registry = new Registry();
  const gauge: MakeGauge = (name, help, ...labelNames) =>
    new Gauge({ name: `helix_${name}`, help, labelNames, registers: [registry] });
  gauge('scheduler_leading', 'Whether a scheduler leads').set(Number(await store.hasLeader()));
  await measureJobs(store, gauge);
  await measurePools(store, gauge);
  await measureBenches(store, gauge);
  registerTotals(registry, await store.readCounters());
  response.set('content-type', registry.contentType).end(await registry.metrics());
}

async function measureJobs(store: ApiStore, gauge: MakeGauge): Promise<void> {
  const jobs = gauge('jobs', 'Jobs that have not ended', 'status');
  const depth = gauge('queue_depth', 'Tasks that are ready and have not started', 'task');
  const oldest = gauge('queue_oldest_seconds', 'The longest wait among those');
  const waiting = gauge('phases_waiting', 'Phases that wait for a person', 'reason');
  // A series that is absent while it is zero can't be alerted on.
  for (const status of ['pending', 'running', 'waiting', 'paused']) jobs.set({ status }, 0);
  for (const task of ['work', 'merge', 'check']) depth.set({ task }, 0);
  for (const reason of Question.shape.kind.options) waiting.set({ reason }, 0);

  let earliest = Infinity;
  for (const { id, status, completedAt, paused } of await store.openJobs()) {
    if (completedAt !== null) continue;
    jobs.inc({ status });
    for (const { record } of (await store.readJob(id))?.phases ?? []) {
      const { stage } = record;
      if (stage.name === 'waiting') waiting.inc({ reason: stage.question.kind });
      if (stage.name !== 'ready' || paused) continue;
      depth.inc({ task: stage.step.task });
      earliest = Math.min(earliest, stage.since);
    }
  }
  oldest.set(Math.max(0, Date.now() - earliest) / 1000);
}

async function measurePools(store: ApiStore, gauge: MakeGauge): Promise<void> {
  const workers = gauge('workers', 'Workers that are alive', 'pool');
  const slots = gauge('worker_slots', 'Tasks that they can run at once', 'pool');
  const tasks = gauge('worker_tasks', 'Tasks that they held at their last heartbeat', 'pool');
  const deliveries = gauge('deliveries_waiting', 'Deliveries that no worker has taken', 'pool');
  for (const queue of await store.queues()) {
    const pool = queue.name;
    for (const each of [workers, slots, tasks]) each.set({ pool }, 0);
    deliveries.set({ pool }, await queue.getWaitingCount());
  }
  for (const { offer, tokens } of await store.readWorkers()) {
    const { pool } = offer;
    workers.inc({ pool });
    slots.inc({ pool }, offer.slots);
    tasks.inc({ pool }, tokens.length);
  }
}

async function measureBenches(store: ApiStore, gauge: MakeGauge): Promise<void> {
  const benches = gauge('bench_status', 'One for the status that a bench has', 'bench', 'status');
  for (const bench of await readBenches(store)) {
    for (const status of Bench.shape.status.options) {
      benches.set({ bench: bench.name, status }, Number(status === bench.status));
    }
  }
}
