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
  /** By worker: since when it has been seen without a connection. */
  #unlinkedSince = new Map<string, number>();

  constructor(clocks: Clocks) {
    this.#clocks = clocks;
  }

  /** Whether the worker was missing from the last list, but may yet be heard. */
  isExcused(worker: string): boolean {
    return this.#last !== null && this.#last.now < this.#patientUntil && !this.#heard.has(worker);
  }

  /** The list, with those who are missing from it only because nobody was listening. */
  update(all: WorkerList): WorkerList {
    const listed = this.#withoutUnlinked(all);
    const { wakeUpMs } = this.#clocks;
    const last = this.#last;
    if (!last || listed.now > last.now + wakeUpMs) this.#patientUntil = listed.now + wakeUpMs;
    this.#heard = new Set(listed.workers.map(({ offer }) => offer.id));
    const known = listed.now < this.#patientUntil ? (last?.workers ?? []) : [];
    const excused = known.filter(({ offer }) => !this.#heard.has(offer.id));
    return (this.#last = { ...listed, workers: [...listed.workers, ...excused] });
  }

  /** A killed worker's connection closes at once, whereas one that is only busy keeps it. */
  #withoutUnlinked(listed: WorkerList): WorkerList {
    const { now, unlinked } = listed;
    const { unlinkedLostMs } = this.#clocks;
    const since = new Map(unlinked.map((id) => [id, this.#unlinkedSince.get(id) ?? now]));
    this.#unlinkedSince = since;
    const workers = listed.workers.filter(
      ({ offer, ageMs }) => Math.min(ageMs, now - (since.get(offer.id) ?? now)) < unlinkedLostMs,
    );
    return { ...listed, workers };
  }
}
