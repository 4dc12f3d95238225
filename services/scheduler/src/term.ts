import {
  type ChangeSet,
  decide,
  type Input,
  openTasks,
  type Reply,
  restoreJob,
  restoreState,
  type State,
} from '@helix/engine';
import { COMMAND_LIFE_MS, type InboxEntry, type Lease, type SchedulerStore } from '@helix/store';
import type { Logger } from 'pino';
import { logEvents } from './event-log.ts';
import { sweepOnce } from './janitor.ts';
import { Outbox } from './outbox.ts';
import type { PoisonMessageGuard } from './suspects.ts';

const ROLL_CALL_EVERY_MS = 1000;
const RENEW_AFTER_MS = 1500;

const EXPIRED: Reply = { ok: false, problem: 'expired', detail: 'No scheduler took it in time.' };

export interface TermOptions {
  store: SchedulerStore;
  lease: Lease;
  logger: Logger;
  suspects: PoisonMessageGuard;
  maxPhases: number;
}

/**
 * One scheduler's time as the leader. After any error its state may be ahead of the store's, so
 * the term is over, and the next one starts from what is stored.
 */
export class LeaderLoop {
  readonly #options: TermOptions;
  readonly #state: State;
  readonly #outbox: Outbox;
  #cursor: string;
  #nextRollCall = 0;
  #renewedAt = -Infinity;
  /** Redis's clock less this process's steady one. */
  #clockOffset = 0;

  static async begin(options: TermOptions): Promise<LeaderLoop> {
    const { cursor, shared, jobs } = await options.store.load();
    const term = new LeaderLoop(options, restoreState(shared, options.maxPhases), cursor);
    for (const job of jobs) {
      await term.#keepLease();
      restoreJob(term.#state, job);
    }
    return term;
  }

  private constructor(options: TermOptions, state: State, cursor: string) {
    this.#options = options;
    this.#state = state;
    this.#cursor = cursor;
    this.#outbox = new Outbox(options.store, options.logger);
  }

  /** Takes one batch from the inbox, decides and commits. Returns whether it still leads. */
  async stepOnce(): Promise<boolean> {
    const { store, suspects } = this.#options;
    const waitMs = this.#nextRollCall - performance.now();
    const entries = suspects.screen(await store.readInbox(this.#cursor, waitMs));

    const inputs: Input[] = [];
    const asked = entries.some(({ message }) => message?.kind === 'roll-call');
    if (asked || performance.now() >= this.#nextRollCall) {
      if (!(await this.#renew())) return false;
      inputs.push(await this.#callRoll());
    }
    const expired: string[] = [];
    for (const entry of entries) {
      const { message } = entry;
      if (!message || message.kind === 'roll-call') continue;
      if (message.kind === 'command' && this.#hasExpired(entry)) expired.push(message.id);
      else inputs.push(message);
    }
    await this.#recallJobs(inputs);

    const decided = suspects.watch(entries, () => decide(this.#state, inputs, Date.now()));
    for (const id of expired) decided.replies.set(id, EXPIRED);
    if (entries.length === 0 && decided.jobs.size === 0 && !decided.shared) return true;
    await this.#keepLease();
    return this.#commit(entries.at(-1)?.id ?? this.#cursor, decided);
  }

  async #commit(cursor: string, decided: ChangeSet): Promise<boolean> {
    const { store, lease, logger } = this.#options;
    // The deliveries go out behind the commit without waiting for it, and share its disk flush.
    // Should it fail, workers find no task under their tokens.
    const committing = store.commitIfLeader(lease, cursor, decided);
    for (const delivery of decided.deliveries) this.#outbox.send(delivery);
    if ((await committing) === 'deposed') return false;

    this.#cursor = cursor;
    for (const token of decided.ended) this.#outbox.forget(token);
    logEvents(logger, decided);
    return true;
  }

  #renew(): Promise<boolean> {
    this.#renewedAt = performance.now();
    return this.#options.store.renewIfHeld(this.#options.lease);
  }

  /** For between steps that take seconds on a large job. A loss shows at the next commit. */
  async #keepLease(): Promise<void> {
    if (performance.now() > this.#renewedAt + RENEW_AFTER_MS) await this.#renew();
  }

  async #callRoll(): Promise<Input> {
    const { store } = this.#options;
    const roll = await store.rollCall();
    this.#clockOffset = roll.now - performance.now();
    this.#nextRollCall = performance.now() + ROLL_CALL_EVERY_MS;
    await sweepOnce(store, this.#outbox, openTasks(this.#state), roll);
    return { kind: 'workers', workers: roll.workers.map(({ offer }) => offer) };
  }

  #hasExpired({ postedAt }: InboxEntry): boolean {
    return performance.now() + this.#clockOffset > postedAt + COMMAND_LIFE_MS;
  }

  /** An ended job is no longer in memory, but a late report still adds to its spend. */
  async #recallJobs(inputs: readonly Input[]): Promise<void> {
    for (const input of inputs) {
      const about = input.kind === 'command' ? input.command : input;
      const jobId = 'jobId' in about ? about.jobId : null;
      if (jobId === null || this.#state.jobs.has(jobId)) continue;
      const stored = await this.#options.store.readJob(jobId);
      if (stored) restoreJob(this.#state, stored);
    }
  }
}
