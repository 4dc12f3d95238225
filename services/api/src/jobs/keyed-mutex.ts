import pLimit, { type LimitFunction } from 'p-limit';

/** Runs the work for one key one piece at a time, in the order in which it was asked for. */
export class KeyedMutex {
  readonly #queues = new Map<string, { limit: LimitFunction; users: number }>();

  async run<T>(key: string, work: () => Promise<T>): Promise<T> {
    const queue = this.#queues.get(key) ?? { limit: pLimit(1), users: 0 };
    this.#queues.set(key, queue);
    queue.users += 1;
    try {
      return await queue.limit(work);
    } finally {
      if (--queue.users === 0) this.#queues.delete(key);
    }
  }
}
