// The counters behind the metrics. They are stored under the key `helix:tally`.
import type { ChangeSet, JobChanges, RunRecord } from '@helix/engine';
import type { JobEvent } from '@helix/model';
import type { Redis } from 'ioredis';
import { KEYS } from './keys.ts';

/** The upper bounds of the histograms' buckets, in seconds. Stored counts depend on them. */
export const HISTOGRAM_BUCKETS = [0.1, 1, 10, 60, 300, 900, 3600, 4 * 3600];

const MAX_LABEL_LENGTH = 100;
const JOB_ENDS: JobEvent['name'][] = ['job_completed', 'job_failed', 'job_cancelled'];

/** A sum over all time. A histogram's observations are counted under their own bucket alone. */
export interface Count {
  name: string;
  labels: Record<string, string>;
  value: number;
}

type Add = (name: string, labels: Count['labels'], amount?: number) => void;

/**
 * What a commit adds to each sum, by its field. Sums are part of the commit, so they count each
 * thing once, whichever scheduler leads, and retention does not lower them.
 */
export function countersOf({ jobs, ended }: ChangeSet): Map<string, number> {
  const sums = new Map<string, number>();
  const add: Add = (name, labels, amount = 1) => {
    const field = JSON.stringify([name, labels]);
    const sum = (sums.get(field) ?? 0) + amount;
    // Redis would refuse anything else in the middle of the commit.
    if (amount > 0 && Number.isFinite(sum)) sums.set(field, sum);
  };
  const endedNow = new Set(ended);
  for (const changes of jobs.values()) {
    countJob(add, changes);
    for (const run of changes.runs) if (endedNow.has(run.token)) countRun(add, run);
  }
  return sums;
}

export async function readCounters(redis: Redis): Promise<Count[]> {
  return Object.entries(await redis.hgetall(KEYS.tally)).map(([field, value]) => {
    const [name, labels] = JSON.parse(field) as [string, Count['labels']];
    return { name, labels, value: Number(value) };
  });
}

function countJob(add: Add, { events, spent = [] }: JobChanges): void {
  for (const { name, data } of events) {
    if (JOB_ENDS.includes(name)) add('jobs', { status: name.slice('job_'.length) });
    if (!('gate' in data)) continue;
    add('gates', { gate: label(data.gate), result: name.slice('gate_'.length) });
  }
  for (const { agent, growth } of spent) {
    add('usd', { agent: label(agent ?? '') }, growth.usd);
    add('tokens', { agent: label(agent ?? '') }, growth.tokens);
  }
}

function countRun(add: Add, { kind: task, bench, readyAt, startedAt, end }: RunRecord): void {
  if (!end) return;
  const seconds = (end.at - startedAt) / 1000;
  add('tasks', { task, ending: end.kind });
  observe(add, 'wait', { task }, (startedAt - readyAt) / 1000);
  observe(add, 'duration', { task }, seconds);
  if (bench !== null) add('bench', { bench }, seconds);
}

function observe(add: Add, name: string, labels: Count['labels'], seconds: number): void {
  const le = String(HISTOGRAM_BUCKETS.find((bound) => seconds <= bound) ?? Infinity);
  add(name, { ...labels, le });
  add(`${name}.sum`, labels, seconds);
}

function label(text: string): string {
  return text.slice(0, MAX_LABEL_LENGTH);
}
