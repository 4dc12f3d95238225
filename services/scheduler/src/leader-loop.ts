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
import type { Clocks } from '@helix/model';
import type { InboxEntry, Lease, SchedulerStore } from '@helix/store';
import type { Logger } from 'pino';
import { logEvents } from './event-log.ts';
import { sweepOnce } from './janitor.ts';
import { Outbox } from './outbox.ts';
import type { PoisonMessageGuard } from './poison-message-guard.ts';
import { Roster } from './roster.ts';

const EXPIRED: Reply = { ok: false, problem: 'expired', detail: 'No scheduler took it in time.' };

export interface LeaderOptions {
  store: SchedulerStore;
  lease: Lease;
  logger: Logger;
  guard: PoisonMessageGuard;
  clocks: Clocks;
  maxPhases: number;
  hostsWorkers?: boolean;
}

/**
 * One scheduler's time as the leader. After any error its state may be ahead of the store's, so
 * the loop is over, and the next one starts from what is stored.
 */
export class LeaderLoop {
  readonly #options: LeaderOptions;
  readonly #state: State;
  readonly #outbox: Outbox;
  readonly #roster: Roster;
  #cursor: string;
  #nextListing = 0;
  #renewedAt = -Infinity;
  /** Redis's clock less this process's steady one. */
  #clockOffset = 0;

  static async begin(options: LeaderOptions): Promise<LeaderLoop> {
    const { cursor, shared, jobs } = await options.store.load();
    const loop = new LeaderLoop(
      options,
      restoreState(shared, options.maxPhases, options.clocks, options.hostsWorkers),
      cursor,
    );
    for (const job of jobs) {
      await loop.#keepLease();
      restoreJob(loop.#state, job);
    }
    return loop;
  }

  private constructor(options: LeaderOptions, state: State, cursor: string) {
    this.#options = options;
    this.#state = state;
    this.#cursor = cursor;
    this.#roster = new Roster(options.clocks);
    this.#outbox = new Outbox(options.store, options.logger, options.clocks);
  }

  /** Takes one batch from the inbox, decides and commits. Returns whether it still leads. */
  async stepOnce(): Promise<boolean> {
    const { store, guard } = this.#options;
    const waitMs = this.#nextListing - performance.now();
    const entries = guard.screen(await store.readInbox(this.#cursor, waitMs));

    const inputs: Input[] = [];
    const asked = entries.some(({ message }) => message?.kind === 'roll-call');
    if (asked || performance.now() >= this.#nextListing) {
      if (!(await this.#renew())) return false;
      inputs.push(await this.#listWorkers());
    }
    const expired: string[] = [];
    for (const entry of entries) {
      const { message } = entry;
      if (!message || message.kind === 'roll-call') continue;
      if (message.kind === 'command' && this.#hasExpired(entry)) expired.push(message.id);
      else inputs.push(message);
    }
    await this.#recallJobs(inputs);

    const changes = guard.watch(entries, () => decide(this.#state, inputs, Date.now()));
    for (const id of expired) changes.replies.set(id, EXPIRED);
    if (entries.length === 0 && changes.jobs.size === 0 && !changes.shared) return true;
    await this.#keepLease();
    return this.#commit(entries.at(-1)?.id ?? this.#cursor, changes);
  }

  async #commit(cursor: string, changes: ChangeSet): Promise<boolean> {
    const { store, lease, logger } = this.#options;
    // The deliveries go out behind the commit without waiting for it, and share its disk flush.
    // Should it fail, workers find no task under their tokens.
    const committing = store.commitIfLeader(lease, cursor, changes);
    for (const delivery of changes.deliveries) this.#outbox.send(delivery);
    if ((await committing) === 'deposed') return false;

    this.#cursor = cursor;
    for (const token of changes.ended) this.#outbox.forget(token);
    logEvents(logger, changes);
    return true;
  }

  #renew(): Promise<boolean> {
    this.#renewedAt = performance.now();
    return this.#options.store.renewIfHeld(this.#options.lease);
  }

  /** For between steps that take seconds on a large job. A loss shows at the next commit. */
  async #keepLease(): Promise<void> {
    if (performance.now() > this.#renewedAt + this.#options.clocks.leaseRenewalMs)
      await this.#renew();
  }

  async #listWorkers(): Promise<Input> {
    const { store, clocks } = this.#options;
    const alive = this.#roster.update(await store.listWorkers());
    this.#clockOffset = alive.now - performance.now();
    this.#nextListing = performance.now() + clocks.listWorkersMs;
    const tasks = openTasks(this.#state).filter(({ token }) => {
      const claim = alive.claims.get(token);
      return !claim || !this.#roster.isExcused(claim.worker);
    });
    await sweepOnce(store, this.#outbox, tasks, alive, clocks);
    return { kind: 'workers', workers: alive.workers.map(({ offer }) => offer) };
  }

  #hasExpired({ postedAt }: InboxEntry): boolean {
    return performance.now() + this.#clockOffset > postedAt + this.#options.clocks.commandLifeMs;
  }

  /** An ended job is no longer in memory, but a late report still adds to its spend. */
  async #recallJobs(inputs: readonly Input[]): Promise<void> {
    for (const input of inputs) {
      const about = input.kind === 'command' ? input.command : input;
      const jobId = 'jobId' in about ? about.jobId : null;
      if (jobId === null || this.#state.jobs.has(jobId)) continue;
      const stored = await this.#options.store.readJob(jobId);
      if (stored) restoreJob(this.#state, stored);
      else if (input.kind === 'report' || input.kind === 'progress')
        await this.#options.store.park(input);
    }
  }
}
