import type { ApiStore } from '@helix/store';

const REST_MS = { least: 200, most: 5000 };
const REST_PER_WORK = 8;

/** How long a loop rests after it has read a whole job: it must not take the scheduler's time. */
export function restAfter(workMs: number): number {
  return Math.min(Math.max(workMs * REST_PER_WORK, REST_MS.least), REST_MS.most);
}

/** Lets a loop sleep until a job changes, without missing a change while it was awake. */
export class JobWatch {
  readonly #signal: AbortSignal;
  readonly #unwatch: () => void;
  #changed = false;
  #wake: (() => void) | null = null;

  constructor(store: ApiStore, jobId: string, signal: AbortSignal) {
    this.#signal = signal;
    this.#unwatch = store.watchJob(jobId, this.#notice);
    signal.addEventListener('abort', this.#notice);
  }

  /** Whether the job has changed since the last call, or does within the time. */
  async changes(withinMs: number): Promise<boolean> {
    if (!this.#changed) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, withinMs);
      });
      clearTimeout(timer);
    }
    this.#signal.throwIfAborted();
    const changed = this.#changed;
    this.#changed = false;
    return changed;
  }

  close(): void {
    this.#unwatch();
    this.#signal.removeEventListener('abort', this.#notice);
  }

  readonly #notice = (): void => {
    this.#changed = true;
    this.#wake?.();
  };
}
