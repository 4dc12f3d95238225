import type { Report } from '@helix/engine';
import type { Task } from '@helix/model';
import type { Redis } from 'ioredis';
import { KEYS } from './keys.ts';
import { REDIS_NOW, script } from './script.ts';

const claim = script<string | null>(
  'claim',
  `${REDIS_NOW}
   local task = redis.call('HGET', KEYS[1], ARGV[1])
   local pool = ARGV[3] .. '\\n'
   if not task or string.sub(task, 1, #pool) ~= pool then return false end
   if redis.call('HSETNX', KEYS[2], ARGV[1], now .. ' ' .. ARGV[2]) == 0 then return false end
   return string.sub(task, #pool + 1)`,
);

const abandon = script<number>(
  'abandon',
  `if redis.call('HEXISTS', KEYS[2], ARGV[1]) == 1 then return 0 end
   redis.call('XADD', KEYS[3], '*', 'message', ARGV[2])
   redis.call('HDEL', KEYS[1], ARGV[1])
   return 1`,
);

/** The task, for the first worker that asks. A repeated or revoked delivery gets nothing. */
export async function claimIfCurrent(
  redis: Redis,
  token: string,
  worker: string,
  pool: string,
): Promise<Task | null> {
  const text = await claim(redis, [KEYS.tasks, KEYS.claims], [token, worker, pool]);
  return text === null ? null : (JSON.parse(text) as Task);
}

/** Reports for a task that no worker has taken, and sees to it that none will. */
export async function abandonIfUnclaimed(redis: Redis, report: Report): Promise<boolean> {
  const keys = [KEYS.tasks, KEYS.claims, KEYS.inbox];
  return (await abandon(redis, keys, [report.token, JSON.stringify(report)])) === 1;
}
