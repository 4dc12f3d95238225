import { setTimeout as sleep } from 'node:timers/promises';
import type * as http from '@helix/client';
import * as schemas from '@helix/client/schemas';
import type { BenchRecord, JobRecord } from '@helix/engine';
import type { ApiStore, StoredJob } from '@helix/store';
import { sendCommand } from '../../jobs/commands.ts';
import { isoTime } from '../../jobs/views/format.ts';
import { type Caller, OWNER } from '../../web/access.ts';
import { HttpError } from '../../web/http-error.ts';
import { type Call, route, type Route } from '../../web/route.ts';

/** How many of the newest jobs are searched for phases that wait for a bench. */
const QUEUE_HORIZON = 1000;
const CHECK_POLL_MS = 100;

export const LAB_ROUTES: Route[] = [
  route({
    method: 'get',
    path: '/helix/lab',
    summary: 'List the benches, and the phases that wait for one',
    role: 'viewer',
    output: schemas.Lab,
    handle: showLab,
  }),
  route({
    method: 'post',
    path: '/helix/lab/:bench/reserve',
    summary: 'Keep jobs off a bench for a while',
    role: 'operator',
    input: schemas.ReserveRequest,
    output: schemas.Bench,
    handle: reserveBench,
  }),
  route({
    method: 'post',
    path: '/helix/lab/:bench/release',
    summary: 'End a reservation',
    role: 'operator',
    input: schemas.ReleaseRequest,
    output: schemas.Bench,
    handle: releaseBench,
  }),
  route({
    method: 'post',
    path: '/helix/lab/:bench/check',
    summary: 'Tear a bench down and check its health, also while it is reserved',
    role: 'operator',
    input: schemas.ReleaseRequest,
    output: schemas.Bench,
    handle: checkBench,
  }),
  route({
    method: 'delete',
    path: '/helix/lab/:bench',
    summary: 'Stop waiting for a bench that is offline for good',
    role: 'operator',
    output: schemas.Bench,
    handle: forgetBench,
  }),
];

async function showLab({ api: { store } }: Call): Promise<http.Lab> {
  const unfinished = (await store.listJobs(QUEUE_HORIZON)).filter(({ outcome }) => !outcome);
  const jobs = await Promise.all(unfinished.map(({ id }) => store.readJob(id)));
  const queue = jobs.flatMap((stored) => (stored ? benchWaits(stored) : []));
  queue.sort((a, b) => a.since.localeCompare(b.since));
  return { benches: await readBenches(store), queue };
}

async function reserveBench({
  api,
  caller,
  input,
  param,
}: Call<{ seconds: number; by?: string }>): Promise<http.Bench> {
  const [bench, by] = [param('bench'), holderOf(caller, input.by)];
  await sendCommand(api.store, {
    kind: 'reserve',
    bench,
    by,
    forMs: Math.ceil(input.seconds * 1000),
  });
  return readBench(api.store, bench);
}

async function releaseBench(call: Call<http.ReleaseRequest>): Promise<http.Bench> {
  const [bench, by] = [call.param('bench'), holderOf(call.caller, call.input.by)];
  await sendCommand(call.api.store, { kind: 'release', bench, by, force: call.input.force });
  return readBench(call.api.store, bench);
}

async function checkBench(call: Call<http.ReleaseRequest>): Promise<http.Bench> {
  const { store } = call.api;
  const [bench, by] = [call.param('bench'), holderOf(call.caller, call.input.by)];
  await onlineBench(store, bench);
  await sendCommand(store, { kind: 'check', bench, by, force: call.input.force });
  for (;;) {
    const use = (await store.readShared()).benches[bench]?.use.name;
    const view = await onlineBench(store, bench);
    if (use !== 'dirty' && use !== 'serviced') return view;
    await sleep(CHECK_POLL_MS, null, { signal: call.signal });
  }
}

export async function onlineBench(store: ApiStore, name: string): Promise<http.Bench> {
  const bench = await readBench(store, name);
  if (bench.status !== 'offline') return bench;
  throw new HttpError(409, `"${name}" is offline. Start the worker that offers it.`);
}

/** People who share the API's own token say who they are. A named token says it for them. */
export function holderOf(caller: Caller, claimed: string | null | undefined): string {
  return caller === OWNER ? (claimed ?? caller.name) : caller.name;
}

async function forgetBench({ api, caller, param }: Call): Promise<http.Bench> {
  const bench = await readBench(api.store, param('bench'));
  if (bench.status !== 'offline') {
    const remedy = 'Stop that worker, or take the bench out of its lab.yaml.';
    throw new HttpError(409, `A worker still offers "${bench.name}". ${remedy}`);
  }
  await sendCommand(api.store, { kind: 'forget', bench: bench.name, by: caller.name });
  return bench;
}

export async function readBench(store: ApiStore, name: string): Promise<http.Bench> {
  const bench = (await readBenches(store)).find((candidate) => candidate.name === name);
  if (!bench) throw new HttpError(404, `There is no bench "${name}". See \`helix lab list\`.`);
  return bench;
}

export async function readBenches(store: ApiStore): Promise<http.Bench[]> {
  const [shared, workers] = await Promise.all([store.readShared(), store.readWorkers()]);
  const online = new Set(workers.flatMap(({ offer }) => offer.benches.map(({ name }) => name)));
  const views = Object.values(shared.benches).map(async (record) => {
    const job = record.use.name === 'held' ? await store.readRecord(record.use.jobId) : null;
    return benchView(record, online.has(record.offer.name), job);
  });
  return (await Promise.all(views)).sort((a, b) => a.name.localeCompare(b.name));
}

function benchView(stored: BenchRecord, isOnline: boolean, job: JobRecord | null): http.Bench {
  const hasRunOut = stored.reservation !== null && stored.reservation.until <= Date.now();
  const record = hasRunOut ? { ...stored, reservation: null } : stored;
  const { offer, use, quarantine, reservation } = record;
  return {
    name: offer.name,
    tools: offer.tools,
    tags: offer.tags,
    host: offer.host,
    pool: record.pool,
    status: isOnline ? benchStatus(record) : 'offline',
    holder:
      use.name === 'held'
        ? {
            job_id: use.jobId,
            project: job?.project ?? '',
            title: job?.title ?? job?.project ?? '',
            phase_id: use.phase,
            since: isoTime(use.since),
            log: use.token,
          }
        : null,
    reservation: reservation && { by: reservation.by, until: isoTime(reservation.until) },
    quarantine: quarantine && {
      reason: quarantine.reason,
      next_check_at: isoTime(quarantine.nextCheckAt),
    },
    faults: record.faults,
  };
}

function benchStatus({ use, quarantine, reservation }: BenchRecord): http.Bench['status'] {
  if (use.name === 'held') return 'held';
  if (quarantine) return 'quarantined';
  if (use.name !== 'free') return 'cleaning';
  return reservation ? 'reserved' : 'free';
}

function benchWaits({ job, phases }: StoredJob): http.BenchWait[] {
  return phases.flatMap(({ definition: { id, bench }, record: { stage } }) => {
    if (!bench || stage.name !== 'ready' || stage.step.task !== 'work') return [];
    return {
      job_id: job.id,
      project: job.project,
      phase_id: id,
      since: isoTime(stage.since),
      bench: bench.name,
      tools: bench.tools,
      tags: bench.tags,
      note: job.holds[stage.lane] ?? null,
    };
  });
}
