import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDiskFull, StoreUnreachableError } from '@helix/workspace';
import type { Clocks, TaskResult } from '@helix/model';

/** Why a task was told to stop. It is the reason of its abort signal. */
export type Interruption = TaskResult & { kind: 'interrupted' };

/** Stops a task in two steps: its processes at once, and the storing of its work only when that takes too long. */
export class TaskControl {
  readonly #stop = new AbortController();
  readonly #giveUp = new AbortController();
  readonly #clocks: Clocks;
  #windDown: NodeJS.Timeout | undefined;
  #isWanted = true;
  #isKeeping = false;

  constructor(clocks: Clocks) {
    this.#clocks = clocks;
    setMaxListeners(0, this.#stop.signal);
  }

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** Fires if the task goes on long after it was told to stop. */
  get givenUp(): AbortSignal {
    return this.#giveUp.signal;
  }

  get isKeeping(): boolean {
    return this.#isKeeping;
  }

  /**
   * One that is not `clean` is for want of Redis, which a full disk may have stopped too. The task may
   * still be wanted then. So if it is only storing its work, which does no harm twice, it goes on.
   */
  interrupt(interruption: Interruption): void {
    this.#isWanted &&= !interruption.clean;
    if (this.#isWanted && this.#isKeeping) return;
    this.#stop.abort(interruption);
    this.#windDown ??= setTimeout(() => {
      if (this.#isWanted && this.#isKeeping) this.#windDown?.refresh();
      else this.#giveUp.abort();
    }, this.#clocks.windDownMs).unref();
  }

  /** See `TaskContext.keepWork`. */
  async keep<T>(store: () => Promise<T>, onWait: (error: unknown) => void): Promise<T> {
    this.#isKeeping = true;
    try {
      for (let tries = 0; ; tries++) {
        try {
          return await store();
        } catch (error) {
          if (!isDiskFull(error) && !(error instanceof StoreUnreachableError)) throw error;
          if (tries === 0) onWait(error);
          await sleep(this.#clocks.diskFullMs, null, { signal: this.givenUp });
        }
      }
    } finally {
      this.#isKeeping = false;
    }
  }
}
