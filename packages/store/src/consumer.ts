import { Worker, type Job } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { QUEUE_PREFIX } from './keys.ts';
import type { DeliveryData, Queues } from './queues.ts';

/** The BullMQ job that carries a task. */
export type Delivery = Job<DeliveryData>;

export interface ConsumerOptions {
  pool: string;
  slots: number;
  take: (delivery: Delivery) => Promise<string>;
  /** One that waits for Redis to come back, as BullMQ wants. */
  connection: Redis;
  queues: Queues;
  logger: Logger;
  stallCheckMs: number;
}

/**
 * Takes a pool's deliveries. BullMQ's loop can end or stall for good when Redis fails at the wrong
 * moment, while the heartbeat goes on promising slots. So it is watched, and replaced if need be.
 */
export class Consumer {
  readonly #options: ConsumerOptions;
  readonly #timer: NodeJS.Timeout;
  #worker: Worker<DeliveryData> | null;
  #busy = 0;
  #passedOver: string | undefined;

  constructor(options: ConsumerOptions) {
    this.#options = options;
    this.#worker = this.#startWorker();
    this.#timer = setInterval(() => void this.lookOnce().catch(() => {}), options.stallCheckMs);
  }

  /** Replaces the loop if the same delivery is still first in line, with a slot free for it. */
  async lookOnce(): Promise<void> {
    const { pool, slots, queues, logger } = this.#options;
    const first = this.#busy < slots ? await queues.firstWaiting(pool) : undefined;
    const stalled = first !== undefined && first === this.#passedOver;
    this.#passedOver = stalled ? undefined : first;
    if (!stalled || !this.#worker) return;

    logger.warn({ pool }, 'Deliveries are not being taken. Starting a new BullMQ worker');
    // Tasks that are under way go on: they report through the inbox, not through BullMQ.
    this.#worker.close(true).catch(() => {});
    this.#worker = this.#startWorker();
  }

  /** Takes no more. Resolves once those that it has are done. */
  async stop(): Promise<void> {
    const worker = this.#worker;
    this.#worker = null;
    clearInterval(this.#timer);
    await worker?.close(this.#options.connection.status !== 'ready');
  }

  #startWorker(): Worker<DeliveryData> {
    const { pool, slots, take, connection, logger } = this.#options;
    const counted = async (delivery: Delivery): Promise<string> => {
      this.#busy += 1;
      return take(delivery).finally(() => (this.#busy -= 1));
    };
    const worker = new Worker<DeliveryData>(pool, counted, {
      connection,
      prefix: QUEUE_PREFIX,
      concurrency: slots,
      runRetryDelay: 1000,
      // Only the scheduler redelivers. A stalled delivery is just marked as failed.
      maxStalledCount: 0,
    });
    return worker.on('error', (err) => logger.debug({ err }, 'BullMQ had trouble'));
  }
}
