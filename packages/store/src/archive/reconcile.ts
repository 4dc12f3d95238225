// After Redis has been set back, it may show a job as unfinished that the archive has whole. Such a
// job must not run, be paid for and be delivered a second time.
import type { Redis } from 'ioredis';
import { connect, type StoreSettings } from '../connection.ts';
import { JobReader } from '../job-reader.ts';
import { KEYS } from '../keys.ts';
import { removeFromRedis } from '../maintenance-store.ts';
import { readRecord, readShared } from '../records.ts';
import type { Archive } from './archive.ts';

export interface Reconciled {
  /** Those of the known jobs that are neither in Redis nor in the archive. */
  lost: string[];
  /** The jobs that go on. */
  open: string[];
}

/** No scheduler may be running. */
export async function reconcileWithArchive(
  settings: StoreSettings,
  archive: Archive,
  known: Iterable<string>,
): Promise<Reconciled> {
  const redis = await connect(settings);
  try {
    await dropCommands(redis);
    // A kill may have come after a job's file was written, and before the index had it.
    await archive.completeIndex();
    for (const id of await redis.zrange(KEYS.jobsById, 0, '-1')) {
      const record = archive.jobs.has(id) ? await readRecord(redis, id) : null;
      if (!record) continue;
      await releaseHoldings(redis, id);
      await removeFromRedis(redis, record);
    }
    const reader = new JobReader(redis, archive);
    const lost: string[] = [];
    for (const id of known) if (!(await reader.has(id))) lost.push(id);
    return { lost: lost.sort(), open: (await redis.smembers(KEYS.openJobs)).sort() };
  } finally {
    redis.disconnect();
  }
}

/** Their senders had their answers long ago, and a submission among them would make its job again. */
async function dropCommands(redis: Redis): Promise<void> {
  for (const [id, [, text = '']] of await redis.xrange(KEYS.inbox, '-', '+')) {
    if (text.startsWith('{"kind":"command"')) await redis.xdel(KEYS.inbox, id);
  }
}

async function releaseHoldings(redis: Redis, jobId: string): Promise<void> {
  for (const key of [KEYS.tasks, KEYS.claims]) {
    const tokens = (await redis.hkeys(key)).filter((token) => token.startsWith(`${jobId}-`));
    if (tokens.length > 0) await redis.hdel(key, ...tokens);
  }
  const shared = await readShared(redis);
  const held = Object.values(shared?.benches ?? {}).filter(
    ({ use }) => use.name === 'held' && use.jobId === jobId,
  );
  for (const bench of held) bench.use = { name: 'dirty' };
  if (held.length > 0) await redis.set(KEYS.shared, JSON.stringify(shared));
}
