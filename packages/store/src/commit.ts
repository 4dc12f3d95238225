import type { ChangeSet, JobChanges } from '@helix/engine';
import type { Redis } from 'ioredis';
import { countersOf } from './counters.ts';
import { idAfter } from './inbox.ts';
import { CHANNELS, FIELDS, KEYS } from './keys.ts';
import { type Lease, LEASE_KEYS, UNLESS_HELD_RETURN } from './lease.ts';
import { script } from './script.ts';

const REPLY_LIFE_SECONDS = 120;
/** Lua can't pass more than a few thousand values to one call. Even, so that pairs stay whole. */
const MAX_VALUES = 1000;

// Redis does not roll a script back, and refuses for lack of memory only at its first write.
// So the first write is one that it would refuse, and after that nothing can fail.
const applyIfLeader = script<number>(
  'applyIfLeader',
  `${UNLESS_HELD_RETURN}
   redis.call('SET', KEYS[3], ARGV[2])
   local at = 3
   while at <= #ARGV do
     local length = tonumber(ARGV[at])
     redis.call(unpack(ARGV, at + 1, at + length))
     at = at + length + 1
   end
   return 1`,
);

/** Commands, each after its length. */
class Writes {
  readonly flat: (string | number)[] = [];

  add(...command: (string | number)[]): void {
    this.flat.push(command.length, ...command);
  }

  addAll(name: string, key: string, values: readonly string[]): void {
    for (let at = 0; at < values.length; at += MAX_VALUES) {
      this.add(name, key, ...values.slice(at, at + MAX_VALUES));
    }
  }

  /** Sets each field to its value as JSON, or removes it if that is null. */
  update(key: string, fields: Iterable<[string, unknown]>): void {
    const set: string[] = [];
    const removed: string[] = [];
    for (const [field, value] of fields) {
      if (value === null) removed.push(field);
      else set.push(field, JSON.stringify(value));
    }
    this.addAll('HSET', key, set);
    this.addAll('HDEL', key, removed);
  }
}

/** Stores records, events, spend, tasks, replies and the inbox's cursor in one atomic step. */
export async function commitIfLeader(
  redis: Redis,
  lease: Lease,
  cursor: string,
  changeSet: ChangeSet,
): Promise<'applied' | 'deposed'> {
  const writes = new Writes();
  writes.add('XTRIM', KEYS.inbox, 'MINID', idAfter(cursor));
  for (const changes of changeSet.jobs.values()) writeJob(writes, changes);
  if (changeSet.shared) writes.add('SET', KEYS.shared, JSON.stringify(changeSet.shared));
  writeTasks(writes, changeSet);
  for (const [field, sum] of countersOf(changeSet))
    writes.add('HINCRBYFLOAT', KEYS.tally, field, sum);
  for (const [id, reply] of changeSet.replies) {
    writes.add('SET', KEYS.reply(id), JSON.stringify(reply), 'EX', REPLY_LIFE_SECONDS);
    writes.add('PUBLISH', CHANNELS.replied, id);
  }
  // The deliveries that follow in this turn of the event loop leave in one write with it, and share its flush.
  const { stream } = redis;
  stream.cork();
  process.nextTick(() => stream.uncork());
  const args = ([lease, cursor] as Writes['flat']).concat(writes.flat);
  return (await applyIfLeader(redis, [...LEASE_KEYS, KEYS.cursor], args)) ? 'applied' : 'deposed';
}

function writeJob(writes: Writes, changes: JobChanges): void {
  const { id, origin, createdAt } = changes.record;
  writes.update(KEYS.job(id), fieldsOf(changes));
  // A withdrawn result is stored as null, which hides the copy that the archive may have.
  const memos = [...changes.cacheEntries].flatMap(([name, entry]) => [name, JSON.stringify(entry)]);
  writes.addAll('HSET', KEYS.memos(origin.projectKey), memos);
  const events = changes.events.map((event) => JSON.stringify(event));
  writes.addAll('RPUSH', KEYS.events(id), events);
  if (changes.created) {
    writes.add('SADD', KEYS.openJobs, id);
    writes.add('ZADD', KEYS.jobsById, 0, id);
    if (origin.listed) {
      writes.add('ZADD', KEYS.jobsByTime, createdAt, id);
      writes.add('HSET', KEYS.latestJobs, origin.projectKey, id);
    }
  }
  if (changes.retired) {
    writes.add('SREM', KEYS.openJobs, id);
    // It may have been archived while a late report was being decided.
    writes.add('ZADD', KEYS.jobsById, 0, id);
    writes.add('HDEL', KEYS.job(id), FIELDS.reuse);
  }
  writes.add('PUBLISH', CHANNELS.changed, id);
}

function* fieldsOf(changes: JobChanges): Iterable<[string, unknown]> {
  yield [FIELDS.job, changes.record];
  if (changes.plan) yield [FIELDS.plan, changes.plan];
  if (changes.created?.reuse) yield [FIELDS.reuse, changes.created.reuse];
  for (const [id, definition] of changes.definitions) yield [FIELDS.definition + id, definition];
  for (const [id, record] of changes.phases) yield [FIELDS.phase + id, record];
  for (const run of changes.runs) yield [FIELDS.run + run.token, run];
}

function writeTasks(writes: Writes, { deliveries, revoked, ended }: ChangeSet): void {
  const tasks = deliveries.flatMap(({ pool, task }) => [
    task.token,
    `${pool}\n${JSON.stringify(task)}`,
  ]);
  writes.addAll('HSET', KEYS.tasks, tasks);
  writes.addAll('HDEL', KEYS.tasks, revoked.concat(ended));
  writes.addAll('HDEL', KEYS.claims, ended);
  for (const token of revoked) writes.add('PUBLISH', CHANNELS.revoked, token);
}
