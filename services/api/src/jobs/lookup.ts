// Finds a job or a phase by what a person typed.
import type { JobRecord } from '@helix/engine';
import { didYouMean } from '@helix/project';
import type { ApiStore, StoredJob } from '@helix/store';
import type { StoredPhase } from './graph.ts';
import { JobError } from './job-error.ts';

const JOB_ID = /^[\w-]+$/;

/** The job with this id, or the only one whose id starts so. */
export async function findRecord(store: ApiStore, given: string): Promise<JobRecord> {
  if (!JOB_ID.test(given)) throw noSuchJob(given);
  const exact = await store.readRecord(given);
  if (exact) return exact;
  const [id, other] = await store.findJobs(given);
  if (other)
    throw new JobError('invalid', `Several jobs start with "${given}". Give more of the id.`);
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
  throw new JobError('not-found', `Job ${job.id} has no phase "${id}".${hint}`);
}

function noSuchJob(given: string): JobError {
  return new JobError('not-found', `There is no job "${given}". \`helix jobs\` lists them.`);
}
