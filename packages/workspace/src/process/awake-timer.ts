const SLICE_MS = 5000;

/**
 * A timeout that counts only the time in which this process runs. It is waited out in slices, and a
 * slice in which the machine slept counts for no more than any other.
 */
export class AwakeTimer {
  readonly #ms: number;
  readonly #fire: () => void;
  #timer: NodeJS.Timeout | undefined;

  constructor(ms: number, fire: () => void) {
    this.#ms = ms;
    this.#fire = fire;
    this.#wait(ms);
  }

  /** Starts the count anew, unless the timer was cleared. */
  refresh(): void {
    if (!this.#timer) return;
    clearTimeout(this.#timer);
    this.#wait(this.#ms);
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #wait(leftMs: number): void {
    const next = leftMs > SLICE_MS ? () => this.#wait(leftMs - SLICE_MS) : this.#fire;
    this.#timer = setTimeout(next, Math.min(leftMs, SLICE_MS));
  }
}
