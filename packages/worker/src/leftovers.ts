import { type ProcessRunner, removeFolder, type Spare } from '@helix/workspace';

const DISCARD_AFTER_MS = 1000;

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
  #timer: NodeJS.Timeout | undefined;

  constructor(processes: ProcessRunner, onError: (error: unknown) => void) {
    this.#processes = processes;
    this.#onError = onError;
  }

  add(leftover: Leftover): void {
    this.#waiting.push(leftover);
    this.#timer ??= setTimeout(() => void this.removeAll(), DISCARD_AFTER_MS);
  }

  /** See `Spares.borrow`. */
  async borrow<T>(jobId: string | null, use: (spare: Spare) => Promise<T>): Promise<T | null> {
    const index = this.#waiting.findLastIndex((it) => it.spare && it.jobId === jobId);
    const [leftover] = index < 0 ? [] : this.#waiting.splice(index, 1);
    if (!leftover?.spare) return null;
    return use(leftover.spare).finally(() => this.add({ ...leftover, spare: null }));
  }

  /** Resolves once earlier removals have ended too. */
  async removeAll(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const removal = this.#remove(this.#waiting.splice(0).map(({ folder }) => folder));
    this.#removed = Promise.all([this.#removed, removal.catch(this.#onError)]).then(() => null);
    await this.#removed;
  }

  async #remove(folders: string[]): Promise<void> {
    if (folders.length === 0) return;
    // Forking this process would stall it for longer than a task takes. What is left is read-only.
    const env = { PATH: process.env.PATH ?? '' };
    await this.#processes.start({ argv: ['rm', '-rf', '--', ...folders], cwd: '/', env }).exit;
    await removeFolder(...folders);
  }
}
