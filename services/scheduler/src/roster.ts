import type { Clocks } from '@helix/model';
import type { WorkerList } from '@helix/store';

/**
 * Silence counts against a worker only if the scheduler was listening. After the machine has slept,
 * or Redis was away, every heartbeat is old, and the workers get a moment to send a new one.
 */
export class Roster {
  readonly #clocks: Clocks;
  #last: WorkerList | null = null;
  #heard = new Set<string>();
  #patientUntil = 0;

  constructor(clocks: Clocks) {
    this.#clocks = clocks;
  }

  /** Whether the worker was missing from the last list, but may yet be heard. */
  isExcused(worker: string): boolean {
    return this.#last !== null && this.#last.now < this.#patientUntil && !this.#heard.has(worker);
  }

  /** The list, with those who are missing from it only because nobody was listening. */
  update(listed: WorkerList): WorkerList {
    const { wakeUpMs } = this.#clocks;
    const last = this.#last;
    if (!last || listed.now > last.now + wakeUpMs) this.#patientUntil = listed.now + wakeUpMs;
    this.#heard = new Set(listed.workers.map(({ offer }) => offer.id));
    const known = listed.now < this.#patientUntil ? (last?.workers ?? []) : [];
    const excused = known.filter(({ offer }) => !this.#heard.has(offer.id));
    return (this.#last = { ...listed, workers: [...listed.workers, ...excused] });
  }
}
