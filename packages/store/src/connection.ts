import { isIP } from 'node:net';
import { Redis, type RedisOptions } from 'ioredis';
import type { Logger } from 'pino';
import { checkFormat, warnIfNotDurable } from './durability.ts';

export interface StoreSettings {
  redisUrl: string;
  logger: Logger;
  clockScale?: number;
}

class RedisUnreachableError extends Error {}

/**
 * A command fails at once while the link is down, and is never sent again behind its caller's
 * back: only the caller knows whether doing it twice is safe.
 */
const FAIL_FAST: RedisOptions = {
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
  socketTimeout: 10_000,
};

/** Connects to a Redis whose stored data this version can read. */
export async function openRedis(settings: StoreSettings): Promise<Redis> {
  const redis = await connect(settings);
  try {
    await checkFormat(redis);
    await warnIfNotDurable(redis, settings.logger);
  } catch (error) {
    redis.disconnect();
    throw error;
  }
  return redis;
}

/** The connection comes back by itself whenever it is lost. */
export async function connect(
  { redisUrl, logger }: StoreSettings,
  behaviour: RedisOptions = FAIL_FAST,
): Promise<Redis> {
  const options: RedisOptions = {
    ...behaviour,
    lazyConnect: true,
    disableClientInfo: true,
    maintNotifications: 'disabled',
    keepAlive: 5000,
    ...tlsOptions(redisUrl),
    retryStrategy: (tries) => Math.min(tries * 100, 1000),
  };
  const socket = /^unix:\/\/(.+)$/.exec(redisUrl)?.[1];
  const redis = socket
    ? new Redis({ ...options, path: decodeURIComponent(socket) })
    : new Redis(redisUrl, options);

  let trouble: Error | undefined;
  redis.on('ready', () => (trouble = undefined));
  redis.on('error', (error: Error) => {
    if (!trouble) logger.warn({ reason: error.message }, 'Redis is out of reach');
    trouble = error;
  });
  try {
    await redis.connect();
    return redis;
  } catch (error) {
    redis.disconnect();
    const where = redisUrl.replace(/\/\/[^/]*@/, '//');
    const reason = (trouble ?? (error as Error)).message;
    throw new RedisUnreachableError(`Redis at ${where} can't be reached: ${reason}`);
  }
}

/** Hosted services route by the server's name, which Node sends only when it is told to. */
function tlsOptions(redisUrl: string): RedisOptions {
  if (!redisUrl.startsWith('rediss://')) return {};
  const host = new URL(redisUrl).hostname.replace(/^\[|\]$/g, '');
  return { tls: isIP(host) ? {} : { servername: host } };
}

/** Calls `missed` after each reconnect, since what was published meanwhile is gone. */
export async function subscribe(
  settings: StoreSettings,
  listeners: Record<string, (message: string) => void>,
  missed: () => void = () => {},
): Promise<Redis> {
  const redis = await connect(settings, { maxRetriesPerRequest: null });
  redis.on('message', (channel: string, message: string) => listeners[channel]?.(message));
  await redis.subscribe(...Object.keys(listeners));
  redis.on('ready', missed);
  return redis;
}

/** By its words, since a project's loader passes on nothing else of what kept it from reading a base. */
export function isRedisAway(error: unknown): boolean {
  const words =
    /max retries per request limit|Stream isn't writeable|Connection is closed\.|LOADING (Redis|Valkey)/;
  return error instanceof Error && words.test(error.message);
}
