import type * as http from '@helix/client';
import type { BenchRecord } from '@helix/engine';
import type { ApiStore, StoredJob } from '@helix/store';
import { sendCommand } from '../../jobs/commands.ts';
import { isoTime } from '../../jobs/views/format.ts';
import { type Caller, OWNER } from '../../web/access.ts';
import { HttpError } from '../../web/http-error.ts';
import type { Call } from '../../web/route.ts';

/** How many of the newest jobs are searched for phases that wait for a bench. */
const QUEUE_HORIZON = 1000;

export async function showLab({ api: { store } }: Call): Promise<http.Lab> {
  const unfinished = (await store.listJobs(QUEUE_HORIZON)).filter(({ outcome }) => !outcome);
  const jobs = await Promise.all(unfinished.map(({ id }) => store.readJob(id)));
  const queue = jobs.flatMap((stored) => (stored ? benchWaits(stored) : []));
  queue.sort((a, b) => a.since.localeCompare(b.since));
  return { benches: await readBenches(store), queue };
}

export async function reserveBench({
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

export async function releaseBench(call: Call<http.ReleaseRequest>): Promise<http.Bench> {
  const [bench, by] = [call.param('bench'), holderOf(call.caller, call.input.by)];
  await sendCommand(call.api.store, { kind: 'release', bench, by });
  return readBench(call.api.store, bench);
}

/** People who share the API's own token say who they are. A named token says it for them. */
function holderOf(caller: Caller, claimed: string | undefined): string {
  return caller === OWNER ? (claimed ?? caller.name) : caller.name;
}

export async function forgetBench({ api, caller, param }: Call): Promise<http.Bench> {
  const bench = await readBench(api.store, param('bench'));
  if (bench.status !== 'offline') {
    const remedy = 'Stop that worker, or take the bench out of its lab.yaml.';
    throw new HttpError(409, `A worker still offers "${bench.name}". ${remedy}`);
  }
  await sendCommand(api.store, { kind: 'forget', bench: bench.name, by: caller.name });
  return bench;
}

async function readBench(store: ApiStore, name: string): Promise<http.Bench> {
  const bench = (await readBenches(store)).find((candidate) => candidate.name === name);
  if (!bench) throw new HttpError(404, `There is no bench "${name}". See \`helix lab list\`.`);
  return bench;
}

export async function readBenches(store: ApiStore): Promise<http.Bench[]> {
  const [shared, workers] = await Promise.all([store.readShared(), store.readWorkers()]);
  const online = new Set(workers.flatMap(({ offer }) => offer.benches.map(({ name }) => name)));
  return Object.values(shared.benches)
    .map((record) => benchView(record, online.has(record.offer.name)))
    .sort((a, b) => a.name.localeCompare(b.name));
}

function benchView(record: BenchRecord, isOnline: boolean): http.Bench {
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
        ? { job_id: use.jobId, phase_id: use.phase, since: isoTime(use.since), log: use.token }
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
