import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import {
  type CacheEntry,
  type Command,
  emptyShared,
  type JobRecord,
  type Reply,
  type RunRecord,
  type SharedRecord,
  type StoredJob,
} from '@helix/engine';
import { type Clocks, failureClocks, type JobEvent } from '@helix/model';
import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { Archive, nullIfDamaged } from './archive/archive.ts';
import { openRedis, type StoreSettings, subscribe } from './connection.ts';
import { type Count, readCounters } from './counters.ts';
import { type Heartbeat, listWorkers } from './heartbeats.ts';
import { post } from './inbox.ts';
import { type JobPage, JobReader } from './job-reader.ts';
import { CHANNELS, KEYS } from './keys.ts';
import { ensureDataId } from './maintenance-store.ts';
import { Queues } from './queues.ts';
import { readRun, readShared } from './records.ts';
import { singleFlight } from './single-flight.ts';

const DAY_SECONDS = 24 * 3600;

/** What the API needs of Redis and of the archive. Each call rejects soon if Redis is out of reach. */
export interface ApiStore {
  archive: Archive;
  /** Resolves once the scheduler has committed the command; throws `NoSchedulerError` if none does. */
  send(command: Command): Promise<Reply>;
  /** Binds a client's idempotency key to a job id for a day. Returns the id that it is bound to. */
  bindKey(key: string, jobId: string): Promise<string>;
  /** Newest first; only listed jobs. */
  listJobs(limit: number, offset?: number): Promise<JobRecord[]>;
  /** Every job that has not ended, in no order. */
  openJobs(): Promise<JobRecord[]>;
  /** The listed jobs, newest first, read only as far as the caller goes. */
  walkJobs(): AsyncIterable<JobRecord>;
  /** Every job that has spent, with those that only served a chat turn; newest first. */
  ledgerPages(): Promise<JobPage[]>;
  hasJob(jobId: string): Promise<boolean>;
  /** Ids that start with the prefix; at most two. */
  findJobs(prefix: string): Promise<string[]>;
  latestJob(projectKey: string): Promise<JobRecord | null>;
  readRecord(jobId: string): Promise<JobRecord | null>;
  /** Other callers may get the same object, so none may change it. */
  readJob(jobId: string): Promise<StoredJob | null>;
  /** The task with this token, and its job. Null for one that belongs to no job. */
  readRun(token: string): Promise<{ job: JobRecord; run: RunRecord } | null>;
  readCacheEntries(projectKey: string): Promise<Record<string, CacheEntry[]>>;
  readEvents(jobId: string, afterId: number, limit: number): Promise<JobEvent[]>;
  /** Calls back after each commit that touched the job, and after a reconnect. Returns the undo. */
  watchJob(jobId: string, changed: () => void): () => void;
  readShared(): Promise<SharedRecord>;
  /** Workers that are alive. */
  readWorkers(): Promise<Heartbeat[]>;
  readLostWorkers(): Promise<Heartbeat[]>;
  /** The sums over all time. */
  readCounters(): Promise<Count[]>;
  /** Tells the data in this Redis from that in any other. */
  dataId(): Promise<string>;
  hasLeader(): Promise<boolean>;
  /** The queue of every pool that there has been. */
  queues(): Promise<Queue[]>;
  ping(): Promise<boolean>;
  close(): Promise<void>;
}

export class NoSchedulerError extends Error {
  constructor() {
    super('No scheduler answered. Start one with "helix serve scheduler" or "helix up".');
  }
}

export async function openApiStore(settings: StoreSettings & { home: string }): Promise<ApiStore> {
  const archive = new Archive(settings.home);
  const redis = await openRedis(settings);
  const jobs = new JobReader(redis, archive);
  const clocks = failureClocks(settings.clockScale);
  const queues = new Queues(redis);
  const signals = new EventEmitter().setMaxListeners(0);
  const subscriber = await subscribe(
    settings,
    {
      [CHANNELS.changed]: (jobId) => signals.emit(`job:${jobId}`),
      [CHANNELS.replied]: (commandId) => signals.emit(`reply:${commandId}`),
    },
    () => signals.eventNames().forEach((name) => signals.emit(name)),
  );

  return {
    archive,
    send: (command) => send(redis, signals, command, clocks),
    async bindKey(key, jobId) {
      await redis.set(KEYS.idempotency(key), jobId, 'EX', DAY_SECONDS, 'NX');
      return (await redis.get(KEYS.idempotency(key))) ?? jobId;
    },
    openJobs: async () => jobs.records(await redis.smembers(KEYS.openJobs)),
    listJobs: (limit, offset = 0) => jobs.list(limit, offset),
    walkJobs: () => jobs.walk(),
    ledgerPages: () => jobs.ledgerPages(),
    hasJob: (jobId) => jobs.has(jobId),
    findJobs: (prefix) => jobs.idsStartingWith(prefix, 2),
    async latestJob(projectKey) {
      const id = await jobs.latestId(projectKey);
      return id === null ? null : jobs.record(id).catch(nullIfDamaged);
    },
    readRecord: (jobId) => jobs.record(jobId),
    readJob: singleFlight((jobId) => jobs.job(jobId)),
    readRun: (token) => readRun(redis, token),
    readCacheEntries: (projectKey) => jobs.cacheEntries(projectKey),
    readEvents: (jobId, afterId, limit) => jobs.events(jobId, afterId, limit),
    watchJob(jobId, changed) {
      signals.on(`job:${jobId}`, changed);
      return () => signals.off(`job:${jobId}`, changed);
    },
    readShared: async () => (await readShared(redis)) ?? emptyShared(),
    readWorkers: async () => (await listWorkers(redis, clocks)).workers,
    readLostWorkers: async () => (await listWorkers(redis, clocks)).lost,
    readCounters: () => readCounters(redis),
    dataId: () => ensureDataId(redis),
    hasLeader: async () => (await redis.exists(KEYS.leader)) === 1,
    queues: () => queues.all(),
    ping: () => redis.ping().then(Boolean, () => false),
    async close() {
      await queues.close();
      subscriber.disconnect();
      redis.disconnect();
    },
  };
}

async function send(
  redis: Redis,
  signals: EventEmitter,
  command: Command,
  clocks: Clocks,
): Promise<Reply> {
  const id = randomUUID();
  const deadline = performance.now() + clocks.commandLifeMs + clocks.replyGraceMs;
  // The message only saves waiting: it can be lost, and the stored reply can't.
  const nudge = (): Promise<unknown> =>
    once(signals, `reply:${id}`, { signal: AbortSignal.timeout(1000) }).catch(() => {});

  let nudged = nudge();
  await post(redis, { kind: 'command', id, command });
  while (performance.now() < deadline) {
    await nudged;
    nudged = nudge();
    const text = await redis.get(KEYS.reply(id)).catch(() => null);
    if (text === null) continue;
    const reply = JSON.parse(text) as Reply;
    if (reply.ok || reply.problem !== 'expired') return reply;
    break;
  }
  throw new NoSchedulerError();
}
