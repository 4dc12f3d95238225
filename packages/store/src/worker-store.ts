import type { Progress, Report, WorkerOffer } from '@helix/engine';
import { failureClocks, type Task } from '@helix/model';
import { claimIfCurrent } from './claims.ts';
import { connect, openRedis, type StoreSettings, subscribe } from './connection.ts';
import { Consumer, type ConsumerOptions } from './consumer.ts';
import { beat } from './heartbeats.ts';
import { post } from './inbox.ts';
import { CHANNELS, KEYS } from './keys.ts';
import { Queues } from './queues.ts';

/** What a worker needs of Redis. */
export interface WorkerStore {
  /** Returns the tokens that are no longer current. */
  beat(offer: WorkerOffer, tokens: string[]): Promise<string[]>;
  /** Like `beat`, and has the scheduler take note at once. */
  announce(offer: WorkerOffer, tokens: string[]): Promise<void>;
  /** For how long its connection has been closed; zero while it is open. */
  unlinkedMs(): number;
  leave(offer: WorkerOffer): Promise<void>;
  claimIfCurrent(token: string, offer: WorkerOffer): Promise<Task | null>;
  post(message: Progress | Report): Promise<void>;
  consume(offer: WorkerOffer, take: ConsumerOptions['take']): Consumer;
  close(): Promise<void>;
}

export async function openWorkerStore(
  settings: StoreSettings,
  onRevoked: (token: string) => void,
): Promise<WorkerStore> {
  const redis = await openRedis(settings);
  const [subscriber, patient] = await Promise.all([
    subscribe(settings, { [CHANNELS.revoked]: onRevoked }),
    connect(settings, { maxRetriesPerRequest: null }),
  ]);
  const { stallCheckMs } = failureClocks(settings.clockScale);
  const queues = new Queues(redis);
  const askForListing = (): Promise<void> => post(redis, { kind: 'roll-call' });
  let closedAt: number | null = null;
  subscriber.on('close', () => (closedAt ??= performance.now()));
  subscriber.on('ready', () => (closedAt = null));
  return {
    unlinkedMs: () => (closedAt === null ? 0 : performance.now() - closedAt),
    beat: (offer, tokens) => beat(redis, offer, tokens),
    async announce(offer, tokens) {
      // Not awaited, since this connection waits for a Redis that is away.
      subscriber.subscribe(CHANNELS.presence(offer.id)).catch(() => {});
      await Promise.all([
        redis.sadd(KEYS.pools, offer.pool),
        beat(redis, offer, tokens),
        askForListing(),
      ]);
    },
    async leave({ id }) {
      await Promise.all([redis.hdel(KEYS.workers, id), askForListing()]);
    },
    claimIfCurrent: (token, { id, pool }) => claimIfCurrent(redis, token, id, pool),
    post: (message) => post(redis, message),
    consume: ({ pool, slots }, take) =>
      new Consumer({
        pool,
        slots,
        take,
        connection: patient,
        queues,
        logger: settings.logger,
        stallCheckMs,
      }),
    async close() {
      await queues.close();
      for (const connection of [redis, subscriber, patient]) connection.disconnect();
    },
  };
}
