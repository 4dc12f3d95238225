// A task's output while it runs: as events for whoever follows the job, and in Bull Board.
import type { Delivery } from '@helix/store';

/** Up to here an attempt's output becomes events whole. The log always has all of it. */
const WHOLE_CHARACTERS = 64 * 1024;
const EVENT_CHARACTERS = 8 * 1024;
/** After that, only the latest line does, now and then. */
const SPARSE_EVERY_MS = 5000;
const LINE_CHARACTERS = 200;
const MAX_EVENTS = 2000;

/** Coalesces and caps a task's output for `output` events, which are never trimmed. */
export class LiveOutput {
  #pending = '';
  #characters = 0;
  #events = 0;
  #takenAt = -Infinity;

  add(text: string): void {
    this.#pending = (this.#pending + text.slice(-EVENT_CHARACTERS)).slice(-EVENT_CHARACTERS);
  }

  /** The text for the next event, if one is due. */
  take(now: number): string | undefined {
    if (this.#pending === '' || this.#events >= MAX_EVENTS) return undefined;
    const sparse = this.#characters >= WHOLE_CHARACTERS || this.#events >= MAX_EVENTS / 2;
    if (sparse && now < this.#takenAt + SPARSE_EVERY_MS) return undefined;

    const text = sparse ? lastLine(this.#pending) : this.#pending;
    this.#pending = '';
    this.#characters += text.length;
    this.#events += 1;
    this.#takenAt = now;
    return text;
  }
}

function lastLine(text: string): string {
  const line = text.trimEnd().split('\n').at(-1) ?? '';
  return `${line.slice(-LINE_CHARACTERS)}\n`;
}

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
