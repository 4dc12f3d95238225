import { type Count, HISTOGRAM_BUCKETS } from '@helix/store';
import { Counter, type Metric, type Registry } from 'prom-client';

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
export function registerTotals(registry: Registry, tally: Count[]): void {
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
