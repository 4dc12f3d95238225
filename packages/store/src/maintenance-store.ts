import { randomBytes } from 'node:crypto';
import type { CacheEntry, JobRecord } from '@helix/engine';
import type { Redis } from 'ioredis';
import { connect, type StoreSettings } from './connection.ts';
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
  isLatest: boolean;
}

/** What retention, backup and restore need of Redis. Their long reads get a connection of their own. */
export interface MaintenanceStore {
  /** Unlisted ones too, and what a late report wrote of one that was being removed. */
  jobs(): AsyncGenerator<RetentionInfo>;
  /** Every value that a job's keys hold. */
  textsOf(jobId: string): Promise<string[]>;
  /** Every value that is stored, key by key. */
  allTexts(): AsyncGenerator<string[]>;
  /** Leaves an open job alone, and its project's latest one unless `evenLatest`. */
  removeIfRetired(record: JobRecord, evenLatest: boolean): Promise<boolean>;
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
  'removeIfRetired',
  `if redis.call('SISMEMBER', KEYS[1], ARGV[1]) == 1 then return 0 end
   if redis.call('HGET', KEYS[2], ARGV[2]) == ARGV[1] then
     if ARGV[3] ~= '1' then return 0 end
     redis.call('HDEL', KEYS[2], ARGV[2])
   end
   redis.call('ZREM', KEYS[3], ARGV[1])
   redis.call('ZREM', KEYS[4], ARGV[1])
   redis.call('UNLINK', KEYS[5], KEYS[6])
   return 1`,
);

const removeIfUnchanged = script<number>(
  'removeIfUnchanged',
  `if redis.call('HGET', KEYS[1], ARGV[1]) ~= ARGV[2] then return 0 end
   return redis.call('HDEL', KEYS[1], ARGV[1])`,
);

export async function openMaintenanceStore(settings: StoreSettings): Promise<MaintenanceStore> {
  const redis = await connect(settings);
  const textsOf = async (...keys: string[]): Promise<string[]> =>
    (await readKeys(redis, keys)).flatMap(([, , values]) => values);
  return {
    jobs: () => retentionInfos(redis),
    textsOf: (id) => textsOf(KEYS.job(id), KEYS.events(id)),
    async *allTexts() {
      // A hash travels from memos through the inbox to a job. Read in that order, it can't slip by.
      const first = new Set([...(await scanKeys(redis, 'helix:memos:')), KEYS.inbox]);
      for (const key of first) yield await textsOf(key);
      for (const key of await scanKeys(redis, 'helix:')) {
        if (!first.has(key)) yield await textsOf(key);
      }
    },
    async removeIfRetired({ id, origin }, evenLatest) {
      const indexes = [KEYS.openJobs, KEYS.latestJobs, KEYS.jobsByTime, KEYS.jobsById];
      const keys = [...indexes, KEYS.job(id), KEYS.events(id)];
      return (await removeJob(redis, keys, [id, origin.projectKey, Number(evenLatest)])) === 1;
    },
    async dropCacheEntries(projectKey, unwanted, dryRun) {
      const key = KEYS.memos(projectKey);
      let dropped = 0;
      for (const [field, text] of Object.entries(await redis.hgetall(key))) {
        if (!unwanted(JSON.parse(text) as CacheEntry)) continue;
        dropped += dryRun ? 1 : await removeIfUnchanged(redis, [key], [field, text]);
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
  const fresh = randomBytes(8).toString('hex');
  await redis.set(KEYS.dataId, fresh, 'NX');
  return (await redis.get(KEYS.dataId)) ?? fresh;
}

async function* retentionInfos(redis: Redis): AsyncGenerator<RetentionInfo> {
  for (const id of await storedJobIds(redis)) {
    const record = await readRecord(redis, id);
    if (!record) continue;
    const [open, latest] = await Promise.all([
      redis.sismember(KEYS.openJobs, id),
      redis.hget(KEYS.latestJobs, record.origin.projectKey),
    ]);
    yield { record, isOpen: open === 1, isLatest: latest === id };
  }
}
