import type { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { KEYS } from './keys.ts';

/**
 * Format 2 lets finished jobs be in the archive, and a cached result be null. So all data of
 * format 1 is valid as it is, and only has to be marked before the first use of either.
 */
export const FORMAT = 2;
export const READABLE_FORMATS = ['1', String(FORMAT)];
/** Stands in for the format until a restore is complete. */
export const RESTORING = 'restoring';

const DURABLE = { appendonly: 'yes', appendfsync: 'always', 'maxmemory-policy': 'noeviction' };

/** Marks an empty store with this version's format, and refuses one that a newer version wrote. */
export async function checkFormat(redis: Redis): Promise<void> {
  const found = await redis.get(KEYS.format);
  if (found === null) {
    await redis.set(KEYS.format, FORMAT, 'NX');
  } else if (found === RESTORING) {
    throw new Error('A restore into this Redis has not finished. Run it again, with a new home.');
  } else if (!READABLE_FORMATS.includes(found)) {
    throw new Error(
      `The data in Redis has format ${found}, and this HELIX knows format ${FORMAT}. ` +
        'Nothing was changed. Upgrade HELIX.',
    );
  }
}

/** From here on, a HELIX that knows no archive refuses the data rather than show a part of it. */
export async function raiseFormat(redis: Redis): Promise<void> {
  if ((await redis.get(KEYS.format)) === '1') await redis.set(KEYS.format, FORMAT);
}

export async function warnIfNotDurable(redis: Redis, logger: Logger): Promise<void> {
  for (const [name, wanted] of Object.entries(DURABLE)) {
    // Hosted services often refuse CONFIG.
    const reply: unknown = await redis.config('GET', name).catch(() => []);
    const actual = Object.values(reply as object).at(-1) as string | undefined;
    if (actual === wanted) continue;
    logger.warn(
      `Redis's ${name} is ${actual ?? 'unknown'}. Unless it is ${wanted}, a crash can lose jobs.`,
    );
  }
}
