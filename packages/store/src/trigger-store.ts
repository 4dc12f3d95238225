// Triggers, and the BullMQ job schedulers that wake them. The records are the truth, and are in
// backups. A tick only says "look now", so one that is lost or repeated does no harm.
import { Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { connect, type StoreSettings } from './connection.ts';
import { KEYS, QUEUE_PREFIX } from './keys.ts';
import { script } from './script.ts';

/** A tick that is this late will not come. */
const OVERDUE_MS = 20_000;

export type Repeat = { pattern: string; tz: string } | { every: number };

/** Values as JSON, in one Redis hash. */
export interface Table<T> {
  all(): Promise<T[]>;
  get(key: string): Promise<T | null>;
  put(key: string, value: T): Promise<void>;
  addIfAbsent(key: string, value: T): Promise<boolean>;
  replaceIfPresent(key: string, value: T): Promise<void>;
  remove(key: string): Promise<void>;
}

const replaceIfPresent = script<number>(
  'replaceIfPresent',
  `if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
   return redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])`,
);

export class TriggerStore<Trigger, Issue> {
  /** Of every home that shares this Redis. */
  readonly triggers: Table<Trigger>;
  readonly #settings: StoreSettings & { homeId: string };
  readonly #redis: Redis;
  readonly #onTick: (id: string) => void;
  /** Made for the first trigger, since most homes have none. */
  #ticks: { queue: Queue; worker: Worker; patient: Redis } | null = null;

  static async open<Trigger, Issue>(
    settings: StoreSettings & { homeId: string },
    onTick: (id: string) => void,
  ): Promise<TriggerStore<Trigger, Issue>> {
    return new TriggerStore(settings, await connect(settings), onTick);
  }

  private constructor(
    settings: StoreSettings & { homeId: string },
    redis: Redis,
    onTick: (id: string) => void,
  ) {
    this.#settings = settings;
    this.#redis = redis;
    this.#onTick = onTick;
    this.triggers = tableAt(redis, KEYS.triggers);
  }

  /** By number: how far the issues of a repository have got. */
  issues(repository: string): Table<Issue> {
    return tableAt(this.#redis, KEYS.issues(repository));
  }

  /** Gives this home exactly these job schedulers, by id. Calls must not overlap. */
  async keepTicking(wanted: Map<string, Repeat>): Promise<void> {
    if (wanted.size === 0 && !this.#ticks) return;
    try {
      const { queue } = (this.#ticks ??= await this.#listen());
      const present = new Map((await queue.getJobSchedulers()).map((it) => [it.key, it.next ?? 0]));
      for (const id of present.keys()) if (!wanted.has(id)) await queue.removeJobScheduler(id);
      let isStuck = false;
      for (const [id, repeat] of wanted) {
        const next = present.get(id);
        if (next !== undefined && next > Date.now() - OVERDUE_MS) continue;
        isStuck ||= next !== undefined;
        const opts = { removeOnComplete: true, removeOnFail: true };
        await queue.upsertJobScheduler(id, repeat, { name: id, opts });
      }
      // BullMQ's loop can end for good when Redis fails at the wrong moment.
      if (isStuck) {
        await this.#stopListening();
        this.#ticks = await this.#listen();
      }
    } catch (error) {
      // A queue whose first contact with Redis failed never gets over it.
      await this.#stopListening();
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.#stopListening();
    this.#redis.disconnect();
  }

  async #listen(): Promise<{ queue: Queue; worker: Worker; patient: Redis }> {
    const { homeId, logger } = this.#settings;
    const [name, prefix] = [`triggers.${homeId}`, QUEUE_PREFIX];
    const patient = await connect(this.#settings, { maxRetriesPerRequest: null });
    const streams = { events: { maxLen: 100 } };
    const queue = new Queue(name, { connection: this.#redis, prefix, streams });
    const worker = new Worker(name, (tick) => Promise.resolve(this.#onTick(tick.name)), {
      connection: patient,
      prefix,
      runRetryDelay: 1000,
    });
    const note = (err: Error): void => logger.debug({ err }, 'BullMQ had trouble');
    return { queue: queue.on('error', note), worker: worker.on('error', note), patient };
  }

  async #stopListening(): Promise<void> {
    const ticks = this.#ticks;
    this.#ticks = null;
    await Promise.allSettled([ticks?.worker.close(true), ticks?.queue.close()]);
    ticks?.patient.disconnect();
  }
}

function tableAt<T>(redis: Redis, hash: string): Table<T> {
  return {
    all: async () => (await redis.hvals(hash)).map((text) => JSON.parse(text) as T),
    get: async (key) => JSON.parse((await redis.hget(hash, key)) ?? 'null') as T | null,
    put: async (key, value) => void (await redis.hset(hash, key, JSON.stringify(value))),
    addIfAbsent: async (key, value) => (await redis.hsetnx(hash, key, JSON.stringify(value))) === 1,
    replaceIfPresent: async (key, value) =>
      void (await replaceIfPresent(redis, [hash], [key, JSON.stringify(value)])),
    remove: async (key) => void (await redis.hdel(hash, key)),
  };
}
