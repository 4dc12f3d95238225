// `/metrics`, in the format of Prometheus.
import { Bench, Question } from '@helix/client/schemas';
import { type ApiStore, type Count, HISTOGRAM_BUCKETS } from '@helix/store';
import { Counter, Gauge, type Metric, Registry } from 'prom-client';
import type { Call } from '../../web/route.ts';
import { readBenches } from './lab.ts';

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

/** By their name in the store: the metric's name, its help and its labels. */
const COUNTERS: Record<string, [string, string, string[]]> = {
  jobs: ['helix_jobs_ended_total', 'Jobs that have ended', ['status']],
  tasks: ['helix_tasks_ended_total', 'Tasks that have ended', ['task', 'ending']],
  gates: ['helix_gate_results_total', 'Verdicts of gates', ['gate', 'result']],
  usd: ['helix_spend_usd_total', 'Dollars spent, as far as prices are known', ['agent']],
  tokens: ['helix_spend_tokens_total', 'Input and output tokens spent', ['agent']],
  bench: [
    'helix_bench_busy_seconds_total',
    'Time for which ended attempts held a bench',
    ['bench'],
  ],
};

const HISTOGRAMS: Record<string, [string, string]> = {
  wait: ['helix_task_wait_seconds', 'Time from being ready to getting a slot, of ended tasks'],
  duration: ['helix_task_duration_seconds', 'Time from getting a slot to the end'],
};

interface Sample {
  metricName: string;
  labels: Record<string, string | number>;
  value: number;
}

/** The sums that the scheduler keeps in Redis. */
function registerTotals(registry: Registry, tally: Count[]): void {
  const named = (wanted: string): Count[] => tally.filter(({ name }) => name === wanted);
  for (const [stored, [name, help, labelNames]] of Object.entries(COUNTERS)) {
    const counter = new Counter({ name, help, labelNames, registers: [registry] });
    for (const { labels, value } of named(stored)) counter.inc(labels, value);
  }
  for (const [stored, [name, help]] of Object.entries(HISTOGRAMS)) {
    const values = histogramSamples(name, named(stored), named(`${stored}.sum`));
    // The library's own histogram can only be given single observations.
    const histogram = { name, get: () => ({ name, help, type: 'histogram', values }) };
    registry.registerMetric(histogram as unknown as Metric);
  }
}

function histogramSamples(name: string, buckets: Count[], sums: Count[]): Sample[] {
  return [...new Set(buckets.map(({ labels }) => labels.task ?? ''))].flatMap((task) => {
    const total = (counts: Count[], bound?: number): number =>
      counts
        .filter(({ labels }) => labels.task === task && !(Number(labels.le) > (bound ?? Infinity)))
        .reduce((sum, { value }) => sum + value, 0);
    return [
      ...[...HISTOGRAM_BUCKETS, Infinity].map((bound) => ({
        metricName: `${name}_bucket`,
        labels: { task, le: bound === Infinity ? '+Inf' : bound },
        value: total(buckets, bound),
      })),
      { metricName: `${name}_sum`, labels: { task }, value: total(sums) },
      { metricName: `${name}_count`, labels: { task }, value: total(buckets) },
    ];
  });
}
