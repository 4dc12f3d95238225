import type { Command, JobRecord } from '@helix/engine';
import { didYouMean } from '@helix/project';
import type { ApiStore, StoredJob } from '@helix/store';
import { HttpError } from '../http/http-error.ts';
import type { StoredPhase } from '../views/graph.ts';

const JOB_ID = /^[\w-]+$/;
const REFUSAL_STATUS = { 'not-found': 404, conflict: 409, expired: 503 };

/** The job with this id, or the only one whose id starts so. */
export async function findRecord(store: ApiStore, given: string): Promise<JobRecord> {
  if (!JOB_ID.test(given)) throw noSuchJob(given);
  const exact = await store.readRecord(given);
  if (exact) return exact;
  const [id, other] = await store.findJobs(given);
  if (other) throw new HttpError(422, `Several jobs start with "${given}". Give more of the id.`);
  const record = id ? await store.readRecord(id) : null;
  if (!record) throw noSuchJob(given);
  return record;
}

export async function findJob(store: ApiStore, given: string): Promise<StoredJob> {
  const exact = JOB_ID.test(given) ? await store.readJob(given) : null;
  const stored = exact ?? (await store.readJob((await findRecord(store, given)).id));
  if (!stored) throw noSuchJob(given);
  return stored;
}

export function findPhase({ job, phases }: StoredJob, id: string): StoredPhase {
  const phase = phases.find(({ record }) => record.id === id);
  if (phase) return phase;
  const ids = phases.map(({ record }) => record.id);
  const guess = didYouMean(id, ids);
  const hint = guess ? ` Did you mean "${guess}"?` : '';
  throw new HttpError(404, `Job ${job.id} has no phase "${id}".${hint}`);
}

/** Resolves once the scheduler has applied the command, to whether that changed anything. */
export async function command(store: ApiStore, sent: Command): Promise<boolean> {
  const reply = await store.send(sent);
  if (reply.ok) return reply.changed;
  // The scheduler forgets a job once it has ended.
  const isUnknown = reply.problem === 'not-found' && 'jobId' in sent;
  const record = isUnknown ? await store.readRecord(sent.jobId) : null;
  if (!record?.outcome) throw new HttpError(REFUSAL_STATUS[reply.problem], reply.detail);
  if (sent.kind === 'stop') return false;
  throw new HttpError(409, `Job ${record.id} has ended: ${record.outcome.status}.`);
}

function noSuchJob(given: string): HttpError {
  return new HttpError(404, `There is no job "${given}". \`helix jobs\` lists them.`);
}
