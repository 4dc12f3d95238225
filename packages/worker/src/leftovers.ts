import { setTimeout as sleep } from 'node:timers/promises';
import { type ProcessRunner, removeFolder, type Spare } from '@helix/workspace';

const DISCARD_AFTER_MS = 200;

interface Leftover {
  folder: string;
  jobId: string | null;
  spare: Spare | null;
}

/** The folders of ended tasks. They are removed outside any slot, so that no one waits, and many at a time. */
export class Leftovers {
  readonly #waiting: Leftover[] = [];
  readonly #processes: ProcessRunner;
  readonly #onError: (error: unknown) => void;
  #removed: Promise<unknown> = Promise.resolve();
  #isDue = false;

  constructor(processes: ProcessRunner, onError: (error: unknown) => void) {
    this.#processes = processes;
    this.#onError = onError;
  }

  add(leftover: Leftover): void {
    this.#waiting.push(leftover);
    if (this.#isDue) return;
    this.#isDue = true;
    const removal = sleep(DISCARD_AFTER_MS).then(() => this.#removeAll());
    this.#removed = Promise.all([this.#removed, removal.catch(this.#onError)]).then(() => null);
  }

  /** See `Spares.borrow`. */
  async borrow<T>(jobId: string | null, use: (spare: Spare) => Promise<T>): Promise<T | null> {
    const index = this.#waiting.findLastIndex((it) => it.spare && it.jobId === jobId);
    const [leftover] = index < 0 ? [] : this.#waiting.splice(index, 1);
    if (!leftover?.spare) return null;
    return use(leftover.spare).finally(() => this.add({ ...leftover, spare: null }));
  }

  async idle(): Promise<void> {
    await this.#removed;
  }

  async #removeAll(): Promise<void> {
    this.#isDue = false;
    const folders = this.#waiting.splice(0).map(({ folder }) => folder);
    // Forking this process would stall it for longer than a task takes. What is left is read-only.
    const env = { PATH: process.env.PATH ?? '' };
    await this.#processes.start({ argv: ['rm', '-rf', '--', ...folders], cwd: '/', env }).exit;
    await removeFolder(...folders);
  }
}
