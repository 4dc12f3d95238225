// A worker that was given up may report days later, and what it spent still counts. The scheduler
// can't read the archive, so it parks such a report. The API then puts the job back into Redis, and
// posts the report again.
import type { Progress, Report } from '@helix/engine';
import type { Redis } from 'ioredis';
import { KEYS } from '../keys.ts';
import { script } from '../script.ts';
import { type Archive, nullIfDamaged } from './archive.ts';

const recall = script<number>(
  'recall',
  `for at = 3, #ARGV, 2 do redis.call('HSETNX', KEYS[1], ARGV[at], ARGV[at + 1]) end
   redis.call('ZADD', KEYS[2], 0, ARGV[1])
   redis.call('XADD', KEYS[3], '*', 'message', ARGV[2])
   return redis.call('LREM', KEYS[4], 1, ARGV[2])`,
);

export async function parkReport(redis: Redis, report: Progress | Report): Promise<void> {
  await redis.rpush(KEYS.lateReports, JSON.stringify(report));
}

export async function repostLateReports(redis: Redis, archive: Archive): Promise<void> {
  for (const text of await redis.lrange(KEYS.lateReports, 0, -1)) {
    const id = (JSON.parse(text) as Report).jobId ?? '';
    const job = await archive.jobs.read(id).catch(nullIfDamaged);
    const keys = [KEYS.job(id), KEYS.jobsById, KEYS.inbox, KEYS.lateReports];
    if (job) await recall(redis, keys, [id, text].concat(Object.entries(job.fields).flat()));
    else await redis.lrem(KEYS.lateReports, 1, text);
  }
}
