import { randomBytes } from 'node:crypto';
import type { CacheEntry, JobRecord } from '@helix/engine';
import type { Redis } from 'ioredis';
import { type Archive, nullIfDamaged } from './archive/archive.ts';
import {
  archiveFinished,
  type ArchiveRequest,
  keysOfJob,
  removeFieldsIfUnchanged,
} from './archive/archiver.ts';
import { repostLateReports } from './archive/late-reports.ts';
import { connect, type StoreSettings } from './connection.ts';
import { raiseFormat } from './durability.ts';
import { JobReader } from './job-reader.ts';
import { KEYS } from './keys.ts';
import { readRecord } from './records.ts';
import { script } from './script.ts';
import {
  loadIfEmpty,
  readKeys,
  readSnapshot,
  scanKeys,
  storedJobIds,
  type StoredKey,
} from './snapshot.ts';

export interface RetentionInfo {
  record: JobRecord;
  /** The scheduler still has something to do for it. */
  isOpen: boolean;
}

/** What archiving, retention, backup and restore need. Their long reads get a connection of their own. */
export interface MaintenanceStore {
  /** Resolves to how many jobs left Redis. */
  archiveFinished(request: ArchiveRequest): Promise<number>;
  /** Unlisted ones too, and what a late report wrote of one that was being removed. */
  jobs(): AsyncGenerator<RetentionInfo>;
  /** If the file that names a project's latest job is damaged or gone, any of its jobs may be. */
  mayBeLatest(record: JobRecord): Promise<boolean>;
  /** Every value that a job holds. */
  textsOf(jobId: string): Promise<string[]>;
  /** Every value that is stored, key by key and file by file. */
  allTexts(onDamaged: (file: string) => void): AsyncGenerator<string[]>;
  /** Removes jobs that are not open. */
  removeJobs(records: JobRecord[]): Promise<void>;
  /** Resolves to how many of the project's memos were unwanted. */
  dropCacheEntries(
    projectKey: string,
    unwanted: (entry: CacheEntry) => boolean,
    dryRun: boolean,
  ): Promise<number>;
  snapshot(): AsyncGenerator<StoredKey>;
  loadIfEmpty(keys: AsyncIterable<StoredKey>, beforeOpening: () => Promise<void>): Promise<boolean>;
  close(): void;
}

const removeJob = script<number>(
  'removeJob',
  `redis.call('UNLINK', KEYS[5], KEYS[6])
   if redis.call('HGET', KEYS[2], ARGV[2]) == ARGV[1] then redis.call('HDEL', KEYS[2], ARGV[2]) end
   redis.call('SREM', KEYS[1], ARGV[1])
   redis.call('ZREM', KEYS[3], ARGV[1])
   return redis.call('ZREM', KEYS[4], ARGV[1])`,
);

export async function openMaintenanceStore(
  settings: StoreSettings,
  archive: Archive,
): Promise<MaintenanceStore> {
  const redis = await connect(settings);
  const reader = new JobReader(redis, archive);
  const textsOf = async (...keys: string[]): Promise<string[]> =>
    (await readKeys(redis, keys)).flatMap(([, , values]) => values);
  return {
    async archiveFinished(request) {
      await raiseFormat(redis);
      const moved = await archiveFinished(redis, archive, request);
      await repostLateReports(redis, archive);
      return moved;
    },
    jobs: () => retentionInfos(redis, archive),
    async mayBeLatest({ id, origin }) {
      const latest = await reader.latestId(origin.projectKey);
      return latest === null ? origin.listed : latest === id;
    },
    async textsOf(id) {
      const live = await textsOf(KEYS.job(id), KEYS.events(id));
      const archived = await archive.jobs.read(id).catch(nullIfDamaged);
      return live.concat(Object.values(archived?.fields ?? {}), archived?.events ?? []);
    },
    async *allTexts(onDamaged) {
      // A hash travels from the archive and from memos through the inbox to a job. Read in that
      // order, it can't slip by, as long as no job is archived meanwhile.
      for await (const { file, texts } of archive.files()) {
        if (texts) yield texts;
        else onDamaged(file);
      }
      const first = new Set([...(await scanKeys(redis, 'helix:memos:')), KEYS.inbox]);
      for (const key of first) yield await textsOf(key);
      for (const key of await scanKeys(redis, 'helix:')) {
        if (!first.has(key)) yield await textsOf(key);
      }
    },
    removeJobs: (records) => removeJobs(redis, archive, records),
    async dropCacheEntries(projectKey, unwanted, dryRun) {
      const key = KEYS.memos(projectKey);
      const project = await archive.projects.read(projectKey);
      const kept = Object.entries(project.memos).filter(([, entry]) => !unwanted(entry));
      let dropped = Object.keys(project.memos).length - kept.length;
      if (dropped > 0 && !dryRun) {
        await archive.projects.write(projectKey, { ...project, memos: Object.fromEntries(kept) });
      }
      for (const [field, text] of Object.entries(await redis.hgetall(key))) {
        const entry = JSON.parse(text) as CacheEntry | null;
        if (!entry || !unwanted(entry)) continue;
        dropped += dryRun ? 1 : await removeFieldsIfUnchanged(redis, [key], [field, text]);
      }
      return dropped;
    },
    snapshot: () => readSnapshot(redis),
    loadIfEmpty: (keys, beforeOpening) => loadIfEmpty(redis, keys, beforeOpening),
    close: () => redis.disconnect(),
  };
}

/** A name for the data in this Redis. It moves with a backup, and is gone if Redis is emptied. */
export async function ensureDataId(redis: Redis): Promise<string> {
  const known = await redis.get(KEYS.dataId);
  if (known !== null) return known;
  const fresh = randomBytes(8).toString('hex');
  await redis.set(KEYS.dataId, fresh, 'NX');
  return (await redis.get(KEYS.dataId)) ?? fresh;
}

export async function removeFromRedis(redis: Redis, { id, origin }: JobRecord): Promise<void> {
  await removeJob(redis, keysOfJob(id), [id, origin.projectKey]);
}

/** Files go first, which makes room for the rest. The index is last, so a cut-off removal is redone. */
async function removeJobs(redis: Redis, archive: Archive, records: JobRecord[]): Promise<void> {
  for (const { id } of records) await archive.jobs.remove(id);
  for (const { id, origin } of records) {
    const project = await archive.projects.read(origin.projectKey);
    if (project.latest !== id) continue;
    await archive.projects.write(origin.projectKey, { ...project, latest: null });
  }
  await archive.index.remove(records);
  for (const record of records) {
    if (await redis.exists(KEYS.job(record.id))) await removeFromRedis(redis, record);
  }
}

async function* retentionInfos(redis: Redis, archive: Archive): AsyncGenerator<RetentionInfo> {
  const inRedis = new Set(await storedJobIds(redis));
  for (const page of await archive.index.pages()) {
    for (const { job } of await page.read()) {
      if (!inRedis.has(job.id)) yield { record: job, isOpen: false };
    }
  }
  for (const id of inRedis) {
    const record = await readRecord(redis, id);
    if (record) yield { record, isOpen: (await redis.sismember(KEYS.openJobs, id)) === 1 };
  }
}
