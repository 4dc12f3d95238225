import type { InboxEntry } from '@helix/store';
import type { Logger } from 'pino';

/**
 * Keeps a message that makes the engine throw from stopping every job. After a throw the batch is
 * taken one entry at a time, and the entry that throws by itself is set aside.
 */
export class PoisonMessageGuard {
  readonly #logger: Logger;
  #suspected = new Set<string>();
  #poisonId: string | null = null;

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  screen(entries: InboxEntry[]): InboxEntry[] {
    const [first] = entries;
    if (!first || !this.#suspected.has(first.id)) return entries;
    return [first.id === this.#poisonId ? neutralise(first) : first];
  }

  watch<T>(entries: readonly InboxEntry[], decide: () => T): T {
    try {
      return decide();
    } catch (error) {
      const [first] = entries;
      if (first && entries.length === 1 && this.#suspected.has(first.id)) {
        this.#logger.error({ err: error, entry: first.id }, 'Setting a message aside');
        this.#poisonId = first.id;
      } else {
        this.#suspected = new Set(entries.map(({ id }) => id));
      }
      throw error;
    }
  }
}

/** A report's task must still end, or its job would wait for ever. */
function neutralise(entry: InboxEntry): InboxEntry {
  if (entry.message?.kind !== 'report') return { ...entry, message: null };
  const { jobId, token, worker } = entry.message;
  const reason = 'The scheduler could not use the report of this task. Its log says why.';
  const ending = { kind: 'misconfigured', reason } as const;
  return { ...entry, message: { kind: 'report', jobId, token, worker, ending } };
}
