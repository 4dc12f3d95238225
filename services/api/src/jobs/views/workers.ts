import type * as http from '@helix/client';
import type { ApiStore, Heartbeat } from '@helix/store';
import { isoTime } from './format.ts';

export async function listWorkers(
  store: ApiStore,
  { lost }: http.WorkersQuery,
): Promise<http.Worker[]> {
  const silent = lost ? await store.readLostWorkers() : [];
  const alive = await store.readWorkers();
  const workers = await Promise.all([
    ...alive.map((beat) => workerView(store, beat, statusOf(beat))),
    // One may have been heard again between the two readings.
    ...silent
      .filter(({ offer }) => !alive.some((it) => it.offer.id === offer.id))
      .map((beat) => workerView(store, beat, 'lost')),
  ]);
  return workers.sort((a, b) => a.pool.localeCompare(b.pool) || a.id.localeCompare(b.id));
}

function statusOf({ offer, tokens }: Heartbeat): http.Worker['status'] {
  if (offer.slots === 0) return 'draining';
  return tokens.length > 0 ? 'running' : 'idle';
}

async function workerView(
  store: ApiStore,
  { offer, ageMs, tokens }: Heartbeat,
  status: http.Worker['status'],
): Promise<http.Worker> {
  return {
    id: offer.id,
    status,
    service: offer.service,
    pool: offer.pool,
    hostname: offer.hostname,
    slots: offer.slots,
    running: tokens.length,
    tasks: await Promise.all(tokens.map((token) => taskView(store, token))),
    agents: offer.agents,
    benches: offer.benches.map(({ name }) => name),
    last_seen: isoTime(Date.now() - ageMs),
  };
}

async function taskView(store: ApiStore, token: string): Promise<http.WorkerTask> {
  const { job, run } = (await store.readRun(token)) ?? {};
  return {
    kind: run?.kind ?? 'service',
    job_id: job?.id ?? null,
    title: job ? (job.title ?? job.project) : null,
    phase_id: run?.phase ?? null,
    started_at: isoTime(run?.startedAt ?? null),
  };
}
