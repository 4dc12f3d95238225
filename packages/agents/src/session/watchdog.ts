import { AwakeTimer } from '@helix/workspace';
import type { Outcome } from './adapter.ts';

/** An agent whose last words spent its cap gets this long to hand in its result. */
const CAP_GRACE_MS = 3000;

interface Allowance {
  timeoutMs: number;
  idleTimeoutMs: number;
  signal: AbortSignal;
}

/** Ends a conversation that is cancelled, too long, silent or too dear, and remembers why. */
export class Watchdog {
  readonly #controller = new AbortController();
  readonly #deadline: AwakeTimer;
  readonly #silence: AwakeTimer;
  readonly #cancel: AbortSignal;
  readonly #onCancel = (): void => this.halt({ kind: 'interrupted', reason: 'It was stopped.' });
  #grace: AwakeTimer | undefined;
  #outcome: Outcome | null = null;
  #hasFinished = false;
  /** A limit that ran out while the agent was only exiting. */
  #overdue: Outcome | null = null;

  constructor({ timeoutMs, idleTimeoutMs, signal }: Allowance) {
    const reason = `The agent was silent for ${idleTimeoutMs / 1000} s (its idle_timeout).`;
    this.#deadline = this.#haltAfter(timeoutMs, { kind: 'timed-out' });
    this.#silence = this.#haltAfter(idleTimeoutMs, { kind: 'interrupted', reason });
    this.#cancel = signal;
    signal.addEventListener('abort', this.#onCancel);
    if (signal.aborted) this.#onCancel();
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** How the conversation ended, given how it looked to the adapter. */
  judge(seen: Outcome): Outcome {
    if (this.#outcome === null) return seen;
    // An agent may outlive its killed command by a moment, and call that done. Only a result that
    // crossed with the cap stands.
    return seen.kind === 'done' && this.#outcome.kind === 'capped' ? seen : this.#outcome;
  }

  resetIdleTimer(): void {
    this.#silence.refresh();
  }

  capReached(): void {
    this.#grace ??= this.#haltAfter(CAP_GRACE_MS, { kind: 'capped' });
  }

  /** The next thing that the agent does is to pay for another request. */
  stopIfCapped(): void {
    if (this.#grace) this.halt({ kind: 'capped' });
  }

  finished(): void {
    this.#hasFinished = true;
  }

  /** A second conversation has what the first has left of the time and the cap. */
  began(): void {
    this.#hasFinished = false;
    this.resetIdleTimer();
    this.stopIfCapped();
    if (this.#overdue) this.halt(this.#overdue);
  }

  halt(outcome: Outcome): void {
    this.#outcome ??= outcome;
    this.#controller.abort();
  }

  close(): void {
    for (const timer of [this.#deadline, this.#silence, this.#grace]) timer?.clear();
    this.#cancel.removeEventListener('abort', this.#onCancel);
  }

  #haltAfter(ms: number, outcome: Outcome): AwakeTimer {
    return new AwakeTimer(ms, () => {
      if (this.#hasFinished) this.#overdue ??= outcome;
      else this.halt(outcome);
    });
  }
}
