import type { Delivery, OpenTask } from '@helix/engine';
import type { Clocks } from '@helix/model';
import type { SchedulerStore } from '@helix/store';
import type { Logger } from 'pino';

/** What people see of a delivery. */
interface Label {
  title: string;
  phase?: string;
}

interface Sent {
  label: Label;
  /** Null while it is not known to be in the queue. */
  id: string | null;
  at: number;
}

/** Puts committed tasks on their queues, and again if BullMQ has lost them. */
export class Outbox {
  readonly #queues: SchedulerStore['queues'];
  readonly #logger: Logger;
  readonly #clocks: Clocks;
  readonly #sent = new Map<string, Sent>();

  constructor(store: SchedulerStore, logger: Logger, clocks: Clocks) {
    this.#queues = store.queues;
    this.#logger = logger;
    this.#clocks = clocks;
  }

  send({ pool, title, task }: Delivery): void {
    const label = { title, phase: 'phase' in task ? task.phase.id : undefined };
    this.#deliver({ token: task.token, pool, jobId: 'jobId' in task ? task.jobId : null }, label);
  }

  /** For a task that no worker has claimed. */
  async resendIfLost(task: OpenTask): Promise<void> {
    const sent = this.#sent.get(task.token);
    if (sent && performance.now() < sent.at + this.#clocks.unclaimedMs) return;
    if (sent?.id && (await this.#queues.isWaiting(task.pool, sent.id))) return;
    this.#deliver(task, sent?.label ?? { title: task.token });
  }

  forget(token: string): void {
    this.#sent.delete(token);
  }

  #deliver({ token, pool, jobId }: Omit<OpenTask, 'revoked'>, label: Label): void {
    const sent: Sent = { label, id: null, at: performance.now() };
    this.#sent.set(token, sent);
    this.#queues.deliver(pool, label.title, { token, job: jobId, phase: label.phase }).then(
      (id) => (sent.id = id),
      (error: unknown) => this.#logger.warn({ err: error, token }, 'A delivery has to be repeated'),
    );
  }
}
