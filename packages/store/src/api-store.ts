import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { type Command, emptyShared, type JobRecord, type Reply } from '@helix/engine';
import type { Redis } from 'ioredis';
import { openRedis, type StoreSettings, subscribe } from './connection.ts';
import { rollCall } from './heartbeats.ts';
import { COMMAND_LIFE_MS, post } from './inbox.ts';
import { CHANNELS, KEYS } from './keys.ts';
import { Queues } from './queues.ts';
import type { ApiStore } from './reader.ts';
import { readEvents, readJob, readMemos, readRecord, readShared } from './records.ts';
import { singleFlight } from './shared-reads.ts';
import { readTally } from './tally.ts';
import { ensureDataId } from './upkeep-store.ts';

const DAY_SECONDS = 24 * 3600;
/** Long enough for a command that was taken at its last moment to be committed. */
const REPLY_GRACE_MS = 5000;

export class NoSchedulerError extends Error {
  constructor() {
    super('No scheduler answered. Start one with "helix serve scheduler" or "helix up".');
  }
}

export async function openApiStore(settings: StoreSettings): Promise<ApiStore> {
  const redis = await openRedis(settings);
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
    send: (command) => send(redis, signals, command),
    async bindKey(key, jobId) {
      await redis.set(KEYS.idempotency(key), jobId, 'EX', DAY_SECONDS, 'NX');
      return (await redis.get(KEYS.idempotency(key))) ?? jobId;
    },
    openJobs: async () => readRecords(redis, await redis.smembers(KEYS.openJobs)),
    listJobs: (limit, offset = 0) => listJobs(redis, KEYS.jobsByTime, limit, offset),
    allJobs: (limit, offset) => listJobs(redis, KEYS.jobsById, limit, offset),
    findJobs: (prefix) =>
      redis.zrangebylex(KEYS.jobsById, `[${prefix}`, `(${prefix}\uffff`, 'LIMIT', 0, 2),
    async latestJob(projectKey) {
      const id = await redis.hget(KEYS.latestJobs, projectKey);
      return id === null ? null : readRecord(redis, id);
    },
    readRecord: (jobId) => readRecord(redis, jobId),
    readJob: singleFlight((jobId) => readJob(redis, jobId)),
    readMemos: (projectKey) => readMemos(redis, projectKey),
    readEvents: (jobId, afterId, limit) => readEvents(redis, jobId, afterId, limit),
    watchJob(jobId, changed) {
      signals.on(`job:${jobId}`, changed);
      return () => signals.off(`job:${jobId}`, changed);
    },
    readShared: async () => (await readShared(redis)) ?? emptyShared(),
    readWorkers: async () => (await rollCall(redis)).workers,
    readTally: () => readTally(redis),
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

async function send(redis: Redis, signals: EventEmitter, command: Command): Promise<Reply> {
  const id = randomUUID();
  const deadline = performance.now() + COMMAND_LIFE_MS + REPLY_GRACE_MS;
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

async function listJobs(
  redis: Redis,
  index: string,
  limit: number,
  offset: number,
): Promise<JobRecord[]> {
  if (limit < 1) return [];
  return readRecords(redis, await redis.zrevrange(index, offset, offset + limit - 1));
}

async function readRecords(redis: Redis, ids: string[]): Promise<JobRecord[]> {
  const records = await Promise.all(ids.map((id) => readRecord(redis, id)));
  return records.filter((record) => record !== null);
}
