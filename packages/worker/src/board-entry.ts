import type { Delivery } from '@helix/store';

const SECOND_MS = 1000;

/** What Bull Board shows of a task. A short one writes nothing: that would cost more than it does. */
export class BullBoardProgress {
  readonly #delivery: Delivery;
  readonly #startedAt = performance.now();
  #seconds = 0;
  #unwritten = '';

  constructor(delivery: Delivery) {
    this.#delivery = delivery;
  }

  /** Takes the output since the last call. Whatever fails to get there is in the task's log. */
  show(output = ''): void {
    this.#unwritten += output;
    const seconds = Math.floor((performance.now() - this.#startedAt) / SECOND_MS);
    if (seconds === 0) return;
    if (seconds > this.#seconds) this.#delivery.updateProgress({ seconds }).catch(() => {});
    if (this.#unwritten) this.#delivery.log(this.#unwritten.trimEnd()).catch(() => {});
    this.#seconds = seconds;
    this.#unwritten = '';
  }
}
