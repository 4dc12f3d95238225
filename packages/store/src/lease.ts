import { failureClocks } from '@helix/model';
import type { Redis } from 'ioredis';
import { connect, type StoreSettings } from './connection.ts';
import { KEYS } from './keys.ts';
import { script } from './script.ts';

/** The holder's id and an epoch that no earlier lease had. */
export type Lease = string;

const acquire = script<string | null>(
  'acquire',
  `local current = redis.call('GET', KEYS[1])
   if current and string.sub(current, 1, #ARGV[1] + 1) ~= ARGV[1] .. '@' then
     redis.call('SET', KEYS[3], '', 'PX', 10 * ARGV[2], 'NX')
     return false
   end
   local lease = ARGV[1] .. '@' .. redis.call('INCR', KEYS[2])
   redis.call('SET', KEYS[1], lease, 'PX', ARGV[2])
   return lease`,
);

/**
 * Ends a script with 0 unless the lease in ARGV[1] holds; its first keys are `LEASE_KEYS`. A lease
 * that ran out holds until someone takes the next, since nothing can have been committed meanwhile.
 * Else a step that takes longer than the lease would be thrown away and tried again for ever.
 */
export const UNLESS_HELD_RETURN = `
  local leader = redis.call('GET', KEYS[1])
  local isUntaken = not leader and redis.call('GET', KEYS[2]) == string.match(ARGV[1], '%d+$')
  if leader ~= ARGV[1] and not isUntaken then return 0 end`;

export const LEASE_KEYS = [KEYS.leader, KEYS.epoch];

// A Redis that is out of memory refuses SET, but not PEXPIRE.
const renew = script<number>(
  'renew',
  `${UNLESS_HELD_RETURN}
   if isUntaken then redis.call('SET', KEYS[1], ARGV[1]) end
   return redis.call('PEXPIRE', KEYS[1], ARGV[2])`,
);

const release = script<number>(
  'release',
  `${UNLESS_HELD_RETURN}
   return redis.call('DEL', KEYS[1])`,
);

/** Taking it again as its holder starts a new epoch, which fences off any commit still under way. */
export function acquireIfFree(
  redis: Redis,
  holder: string,
  leaseMs: number,
): Promise<Lease | null> {
  return acquire(redis, [...LEASE_KEYS, KEYS.standby], [holder, leaseMs]);
}

export async function renewIfHeld(redis: Redis, lease: Lease, leaseMs: number): Promise<boolean> {
  return (await renew(redis, LEASE_KEYS, [lease, leaseMs])) === 1;
}

export async function releaseIfHeld(redis: Redis, lease: Lease): Promise<void> {
  await release(redis, LEASE_KEYS, [lease]);
}

/** For a thread that does nothing else. Its connection lasts as long as the thread. */
export async function openLeaseRenewal(
  settings: StoreSettings,
): Promise<(lease: Lease) => Promise<boolean>> {
  const redis = await connect(settings);
  return (lease) => renewIfHeld(redis, lease, failureClocks(settings.clockScale).leaseMs);
}
