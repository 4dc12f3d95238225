// Moves finished jobs from Redis to the archive. A job leaves Redis only once the archive has it
// on disk, and only if it has not changed since. So after a kill it is at worst in both places,
// where readers take it once, and the next pass does the same steps again.
import type { JobRecord } from '@helix/engine';
import { forEachConcurrent } from '@helix/files';
import type { Redis } from 'ioredis';
import { digestOf, type JobDigest, newestFirst } from '../job-digest.ts';
import { FIELDS, KEYS } from '../keys.ts';
import { mergeMemos, readRecord } from '../records.ts';
import { script } from '../script.ts';
import { type Archive, nullIfDamaged } from './archive.ts';
import type { JobTexts } from './job-files.ts';

const BATCH_JOBS = 200;
const FIELDS_AT_ONCE = 500;
/** After this many jobs at once, Redis is asked to give back the room that they took. */
const COMPACT_AFTER_JOBS = 1000;

export interface ArchiveRequest {
  /** Jobs that another home's API took stay, since their files are on that one's disk. */
  homeId: string;
  endedBy: number;
  signal: AbortSignal;
}

interface Copied {
  digest: JobDigest;
  recordText: string;
}

// Every commit that touches a job rewrites its record, so an equal record is an unchanged job.
const removeIfArchived = script<number>(
  'removeIfArchived',
  `if redis.call('HGET', KEYS[5], '${FIELDS.job}') ~= ARGV[3] then return 0 end
   if redis.call('SISMEMBER', KEYS[1], ARGV[1]) == 1 then return 0 end
   redis.call('UNLINK', KEYS[5], KEYS[6])
   if redis.call('HGET', KEYS[2], ARGV[2]) == ARGV[1] then redis.call('HDEL', KEYS[2], ARGV[2]) end
   redis.call('ZREM', KEYS[3], ARGV[1])
   redis.call('ZREM', KEYS[4], ARGV[1])
   return 1`,
);

export const removeFieldsIfUnchanged = script<number>(
  'removeFieldsIfUnchanged',
  `local removed = 0
   for at = 1, #ARGV, 2 do
     if redis.call('HGET', KEYS[1], ARGV[at]) == ARGV[at + 1] then
       removed = removed + redis.call('HDEL', KEYS[1], ARGV[at])
     end
   end
   return removed`,
);

/** The keys that name or hold a job, in the order that the scripts which remove it expect. */
export function keysOfJob(id: string): string[] {
  const indexes = [KEYS.openJobs, KEYS.latestJobs, KEYS.jobsByTime, KEYS.jobsById];
  return [...indexes, KEYS.job(id), KEYS.events(id)];
}

/** Resolves to how many jobs left Redis. */
export async function archiveFinished(
  redis: Redis,
  archive: Archive,
  { homeId, endedBy, signal }: ArchiveRequest,
): Promise<number> {
  const due: JobRecord[] = [];
  await forEachConcurrent(await redis.zdiff(2, KEYS.jobsById, KEYS.openJobs), async (id) => {
    const record = await readRecord(redis, id);
    const isDue = record?.origin.homeId === homeId && (record.completedAt ?? Infinity) <= endedBy;
    if (isDue) due.push(record);
  });
  // Oldest first, which fills each page of the index before the next is begun.
  due.sort((a, b) => newestFirst(b, a));

  let moved = 0;
  for (let at = 0; at < due.length; at += BATCH_JOBS) {
    signal.throwIfAborted();
    moved += await moveJobs(redis, archive, due.slice(at, at + BATCH_JOBS));
  }
  // Hosted services often refuse these, and look after their servers themselves.
  if (moved >= COMPACT_AFTER_JOBS) {
    await Promise.allSettled([redis.bgrewriteaof(), redis.memory('PURGE')]);
  }
  return moved;
}

async function moveJobs(redis: Redis, archive: Archive, records: JobRecord[]): Promise<number> {
  const copied: Copied[] = [];
  await forEachConcurrent(records, async ({ id }) => {
    const job = await copyJob(redis, archive, id);
    if (job) copied.push(job);
  });
  await archive.index.put(copied.map(({ digest }) => digest));
  const ids = new Set(copied.map(({ digest }) => digest.job.id));
  const projectKeys = new Set(records.map(({ origin }) => origin.projectKey));
  await forEachConcurrent([...projectKeys], (key) => moveProject(redis, archive, key, ids));

  const removals = copied.map(({ digest: { job }, recordText }) =>
    removeIfArchived(redis, keysOfJob(job.id), [job.id, job.origin.projectKey, recordText]),
  );
  return (await Promise.all(removals)).filter(Boolean).length;
}

async function copyJob(redis: Redis, archive: Archive, id: string): Promise<Copied | null> {
  const [fields, events] = await Promise.all([
    redis.hgetall(KEYS.job(id)),
    redis.lrange(KEYS.events(id), 0, -1),
  ]);
  // After a late report, Redis may have no more of an archived job than what that changed.
  const earlier = await archive.jobs.read(id).catch(nullIfDamaged);
  const job: JobTexts = {
    fields: { ...earlier?.fields, ...fields },
    events: events.length > 0 ? events : (earlier?.events ?? []),
  };
  const recordText = fields[FIELDS.job];
  if (recordText === undefined || !(FIELDS.plan in job.fields)) return null;
  await archive.jobs.write(id, job);
  return { digest: digestOf(job.fields), recordText };
}

async function moveProject(
  redis: Redis,
  archive: Archive,
  projectKey: string,
  leaving: Set<string>,
): Promise<void> {
  const [latest, memos] = await Promise.all([
    redis.hget(KEYS.latestJobs, projectKey),
    redis.hgetall(KEYS.memos(projectKey)),
  ]);
  const fields = Object.entries(memos);
  const isLatestLeaving = latest !== null && leaving.has(latest);
  if (!isLatestLeaving && fields.length === 0) return;
  const earlier = await archive.projects.read(projectKey);
  await archive.projects.write(projectKey, {
    latest: isLatestLeaving ? latest : earlier.latest,
    memos: mergeMemos(earlier.memos, memos),
  });
  for (let at = 0; at < fields.length; at += FIELDS_AT_ONCE) {
    const some = fields.slice(at, at + FIELDS_AT_ONCE).flat();
    await removeFieldsIfUnchanged(redis, [KEYS.memos(projectKey)], some);
  }
}
