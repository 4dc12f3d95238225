import { setTimeout as sleep } from 'node:timers/promises';
import type { Report, WorkerOffer } from '@helix/engine';
import type { Delivery } from '@helix/store';
import { type Interruption, TaskControl } from './task-control.ts';
import { logFields, runTask, type WorkerContext } from './task-run.ts';

/** The tasks that a worker answers for: each from before its claim until its report is stored. */
export class ActiveTasks {
  readonly #held = new Map<string, TaskControl>();
  readonly #unfinished = new Set<Promise<unknown>>();
  #leaving = false;

  tokens(): string[] {
    return [...this.#held.keys()];
  }

  /** Claims, runs and reports. Returns how the task ended, for Bull Board. */
  take(worker: WorkerContext, offer: WorkerOffer, delivery: Delivery): Promise<string> {
    const { token } = delivery.data;
    // Bull Board lets people add and repeat deliveries.
    const unwanted = typeof token !== 'string' || this.#held.has(token) || this.#leaving;
    if (unwanted) return Promise.resolve('stale');
    const control = new TaskControl(worker.clocks);
    this.#held.set(token, control);
    const handling = this.#handle(worker, offer, delivery, control);
    return this.#track(handling.finally(() => this.#held.delete(token)));
  }

  interrupt(tokens: Iterable<string>, reason: string, clean: boolean): void {
    const interruption: Interruption = { kind: 'interrupted', reason, clean };
    for (const token of tokens) this.#held.get(token)?.interrupt(interruption);
  }

  /** Hands every task back, and takes no more. From now on a report is tried only once. */
  leave(): void {
    this.#leaving = true;
    this.interrupt(this.tokens(), 'Its worker was stopped.', true);
  }

  async idle(): Promise<void> {
    while (this.#unfinished.size > 0) await Promise.allSettled(this.#unfinished);
  }

  async #handle(
    worker: WorkerContext,
    offer: WorkerOffer,
    delivery: Delivery,
    control: TaskControl,
  ): Promise<string> {
    const task = await worker.store.claimIfCurrent(delivery.data.token, offer);
    if (!task) return 'stale';
    const { logger } = worker.settings;
    const [facts, startedAt] = [logFields(task), performance.now()];
    logger.debug(facts, 'Task started');
    const report = await runTask(worker, task, delivery, control);
    await this.#report(worker, report);
    const ms = Math.round(performance.now() - startedAt);
    logger.info({ ...facts, ending: report.ending.kind, ms }, 'Task ended');
    return report.ending.kind;
  }

  async #report({ store, clocks }: WorkerContext, report: Report): Promise<void> {
    for (;;) {
      try {
        return await store.post(report);
      } catch (error) {
        if (this.#leaving) throw error;
        await sleep(clocks.reportRetryMs);
      }
    }
  }

  #track<T>(promise: Promise<T>): Promise<T> {
    const forget = (): boolean => this.#unfinished.delete(promise);
    this.#unfinished.add(promise);
    promise.then(forget, forget);
    return promise;
  }
}
