import type { WorkerOffer } from '@helix/engine';
import type { Clocks } from '@helix/model';
import type { Redis } from 'ioredis';
import { CHANNELS, KEYS } from './keys.ts';
import { REDIS_NOW, script } from './script.ts';

export interface Claim {
  worker: string;
  ageMs: number;
}

export interface Heartbeat {
  offer: WorkerOffer;
  ageMs: number;
  tokens: string[];
}

/** Who is alive and who holds what, at one instant. */
export interface WorkerList {
  /** By Redis's clock. */
  now: number;
  workers: Heartbeat[];
  /** The last heartbeats of those that fell silent, until they are forgotten. */
  lost: Heartbeat[];
  claims: Map<string, Claim>;
  /** The ids of those among `workers` that have no connection to Redis. */
  unlinked: string[];
}

const beatScript = script<string[]>(
  'beat',
  `${REDIS_NOW}
   redis.call('HSET', KEYS[1], ARGV[1], now .. ' ' .. ARGV[2])
   local revoked = {}
   for at = 3, #ARGV do
     if redis.call('HEXISTS', KEYS[2], ARGV[at]) == 0 then table.insert(revoked, ARGV[at]) end
   end
   return revoked`,
);

const readWorkers = script<[string, string[], string[]]>(
  'list_workers',
  `${REDIS_NOW}
   return { now, redis.call('HVALS', KEYS[1]), redis.call('HGETALL', KEYS[2]) }`,
);

/** Says that the worker is alive and holds these tokens. Returns those that are no longer current. */
export function beat(redis: Redis, offer: WorkerOffer, tokens: string[]): Promise<string[]> {
  const message = JSON.stringify({ offer, tokens });
  return beatScript(redis, [KEYS.workers, KEYS.tasks], [offer.id, message, ...tokens]);
}

export async function listWorkers(redis: Redis, clocks: Clocks): Promise<WorkerList> {
  const [time, beats, claimed] = await readWorkers(redis, [KEYS.workers, KEYS.claims], []);
  const now = Number(time);
  const aged = (stamped: string): { ageMs: number; text: string } => ({
    ageMs: now - parseInt(stamped),
    text: stamped.slice(stamped.indexOf(' ') + 1),
  });

  const all = beats
    .map(aged)
    .map(({ ageMs, text }) => ({ ...(JSON.parse(text) as Omit<Heartbeat, 'ageMs'>), ageMs }));
  const forgotten = all.filter(({ ageMs }) => ageMs > clocks.workerForgottenMs);
  if (forgotten.length > 0) await redis.hdel(KEYS.workers, ...forgotten.map((it) => it.offer.id));

  const claims = new Map<string, Claim>();
  for (let at = 0; at < claimed.length; at += 2) {
    const { ageMs, text: worker } = aged(claimed[at + 1] ?? '');
    claims.set(claimed[at] ?? '', { worker, ageMs });
  }
  const workers = all
    .filter(({ ageMs }) => ageMs < clocks.workerLostMs)
    .sort((a, b) => (a.offer.id < b.offer.id ? -1 : 1));
  const lost = all.filter((it) => !workers.includes(it) && !forgotten.includes(it));
  const ids = workers.map(({ offer }) => offer.id);
  return { now, workers, lost, claims, unlinked: await unlinkedAmong(redis, ids) };
}

async function unlinkedAmong(redis: Redis, ids: string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  // A Redis that refuses this leaves only silence to go by.
  const counts = await redis.pubsub('NUMSUB', ...ids.map(CHANNELS.presence)).catch(() => []);
  return ids.filter((_, at) => counts[2 * at + 1] === 0);
}
