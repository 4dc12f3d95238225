import { createHash } from 'node:crypto';
import type { Redis } from 'ioredis';
import { FORMAT, READABLE_FORMATS, RESTORING } from './durability.ts';
import { FIELDS, jobIdOf, KEYS, QUEUE_PREFIX } from './keys.ts';
import { script } from './script.ts';

const MAX_VALUES = 1000;
const JOB_PREFIX = KEYS.job('');

/** Keys that start so are about running processes, or expire by themselves. */
const PASSING = [
  QUEUE_PREFIX,
  'helix:reply:',
  'helix:idempotency:',
  KEYS.leader,
  KEYS.standby,
  KEYS.workers,
];

/**
 * A key as plain text, which unlike Redis's own dump every version of Redis and Valkey can load.
 * A hash has its fields and values in turn, and a sorted set its members and scores. A stream has
 * the value of each entry. The type `none` says that there is no such key.
 */
export type StoredKey = [key: string, type: string, values: string[]];

const READ_KEY = `
  local function read(key)
    local kind, values = redis.call('TYPE', key).ok, {}
    if kind == 'string' then values = { redis.call('GET', key) }
    elseif kind == 'hash' then values = redis.call('HGETALL', key)
    elseif kind == 'list' then values = redis.call('LRANGE', key, 0, -1)
    elseif kind == 'set' then values = redis.call('SMEMBERS', key)
    elseif kind == 'zset' then values = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
    elseif kind == 'stream' then
      for at, entry in ipairs(redis.call('XRANGE', key, '-', '+')) do values[at] = entry[2][2] end
    end
    return { key, kind, values }
  end`;

const readKeysScript = script<StoredKey[]>(
  'readKeys',
  `${READ_KEY}
   local all = {}
   for at, key in ipairs(KEYS) do all[at] = read(key) end
   return all`,
);

// Every commit that touches a job rewrites its record, so an equal record is an unchanged job.
const readRest = script<StoredKey[]>(
  'readRest',
  `${READ_KEY}
   local all, done = {}, {}
   for id, sum in pairs(cjson.decode(ARGV[1])) do
     local job, events = '${JOB_PREFIX}' .. id, '${KEYS.events('')}' .. id
     done[job], done[events] = true, true
     if redis.sha1hex(redis.call('HGET', job, '${FIELDS.job}') or '') ~= sum then
       table.insert(all, read(job))
       table.insert(all, read(events))
     end
   end
   for _, key in ipairs(redis.call('KEYS', 'helix:*')) do
     local wanted = not done[key]
     for at = 2, #ARGV do wanted = wanted and string.sub(key, 1, #ARGV[at]) ~= ARGV[at] end
     if wanted then table.insert(all, read(key)) end
   end
   return all`,
);

const claimIfEmpty = script<number>(
  'claimIfEmpty',
  `local keys = redis.call('KEYS', 'helix:*')
   if #keys > 0 and redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
   for _, key in ipairs(keys) do redis.call('UNLINK', key) end
   redis.call('SET', KEYS[1], ARGV[1])
   return 1`,
);

/** At one instant. */
export function readKeys(redis: Redis, keys: string[]): Promise<StoredKey[]> {
  return readKeysScript(redis, keys, []);
}

/** Each key that exists throughout is among them. */
export async function scanKeys(redis: Redis, prefix: string): Promise<string[]> {
  const keys = new Set<string>();
  for await (const found of redis.scanStream({ match: `${prefix}*`, count: 1000 })) {
    for (const key of found as string[]) keys.add(key);
  }
  return [...keys].filter((key) => !PASSING.some((start) => key.startsWith(start)));
}

export async function storedJobIds(redis: Redis): Promise<string[]> {
  return (await scanKeys(redis, JOB_PREFIX)).flatMap((key) => jobIdOf(key) ?? []);
}

/**
 * All records as they are at the instant of the last read; a later copy of a key replaces an
 * earlier one. One read of everything would stop Redis for seconds. So jobs that have ended go
 * first, one at a time, and the last read has all else, with any of those that has changed since.
 */
export async function* readSnapshot(redis: Redis): AsyncGenerator<StoredKey> {
  const open = new Set(await redis.smembers(KEYS.openJobs));
  const sums: Record<string, string> = {};
  for (const id of await storedJobIds(redis)) {
    if (open.has(id)) continue;
    const batch = await readKeys(redis, [KEYS.job(id), KEYS.events(id)]);
    const record = pairsOf(batch[0]?.[2] ?? []).find(([field]) => field === FIELDS.job)?.[1];
    sums[id] = createHash('sha1')
      .update(record ?? '')
      .digest('hex');
    yield* batch;
  }
  yield* await readRest(redis, [], [JSON.stringify(sums), ...PASSING]);
}

/** Resolves to false, having changed nothing, if Redis holds data of HELIX. */
export async function loadIfEmpty(
  redis: Redis,
  keys: AsyncIterable<StoredKey>,
  beforeOpening: () => Promise<void>,
): Promise<boolean> {
  // No service starts on this mark, and a restore that was cut off may be done again.
  if (!(await claimIfEmpty(redis, [KEYS.format], [RESTORING]))) return false;
  for await (const stored of keys) {
    const writes = commandsFor(stored);
    await Promise.all(writes.map(([name = '', ...args]) => redis.call(name, args)));
  }
  await beforeOpening();
  await redis.set(KEYS.format, FORMAT);
  return true;
}

function commandsFor([key, type, values]: StoredKey): string[][] {
  if (key === KEYS.format && !READABLE_FORMATS.includes(values[0] ?? '')) {
    throw new Error(`The backup's records have format ${values[0]}. Upgrade HELIX.`);
  }
  if (key === KEYS.format || key === KEYS.cursor) return [];
  return [['DEL', key], ...fill(key, type, values)];
}

function fill(key: string, type: string, values: string[]): string[][] {
  // The inbox's ids are times, and this machine's clock may be behind. These ids come before any
  // time. They also make its commands expire, none of which had been acknowledged.
  if (type === 'stream') {
    return values.map((value, at) => ['XADD', key, `0-${at + 1}`, 'message', value]);
  }
  if (type === 'none') return [];
  const name = { string: 'SET', hash: 'HSET', list: 'RPUSH', set: 'SADD', zset: 'ZADD' }[type];
  if (!name) throw new Error(`The backup has a key of the unknown type "${type}".`);
  const args = type === 'zset' ? pairsOf(values).flatMap((pair) => pair.reverse()) : values;
  const commands = [];
  for (let at = 0; at < args.length; at += MAX_VALUES) {
    commands.push([name, key, ...args.slice(at, at + MAX_VALUES)]);
  }
  return commands;
}

function pairsOf(values: string[]): string[][] {
  return Array.from({ length: values.length / 2 }, (_, at) => values.slice(2 * at, 2 * at + 2));
}
