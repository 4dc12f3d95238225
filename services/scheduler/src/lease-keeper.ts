// One step on a large job can hold the scheduler's thread for longer than its lease. A standby would
// then take over, begin the same step, and lose the lease in its turn. So once there is a standby, a
// second thread renews the lease. It dies or freezes with the process, and gives up on a step that hangs.
import { Worker } from 'node:worker_threads';
import { failureClocks } from '@helix/model';
import { installedPath, type ServiceSettings } from '@helix/project';
import type { Lease, SchedulerStore } from '@helix/store';

export type KeeperSettings = Pick<ServiceSettings, 'redisUrl' | 'clockScale'>;

export class LeaseKeeper {
  readonly #store: SchedulerStore;
  readonly #settings: ServiceSettings;
  readonly #timer: NodeJS.Timeout;
  #thread: Worker | null = null;
  #lease: Lease | null = null;

  constructor(store: SchedulerStore, settings: ServiceSettings) {
    this.#store = store;
    this.#settings = settings;
    const { leaseRenewalMs } = failureClocks(settings.clockScale);
    this.#timer = setInterval(() => void this.keep(this.#lease), leaseRenewalMs);
  }

  /** Null while this scheduler does not lead. */
  async keep(lease: Lease | null): Promise<void> {
    this.#lease = lease;
    if (lease && !this.#thread && (await this.#store.hasStandby().catch(() => false))) {
      this.#thread ??= this.#startThread();
    }
    this.#thread?.postMessage(this.#lease);
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer);
    this.#lease = null;
    await this.#thread?.terminate();
  }

  #startThread(): Worker {
    const { redisUrl, clockScale, logger } = this.#settings;
    const workerData: KeeperSettings = { redisUrl, clockScale };
    const thread = new Worker(installedPath('dist', 'lease-keeper.js'), { workerData });
    thread.on('error', (err) => logger.warn({ err }, 'The thread that keeps the lease failed'));
    thread.on('exit', () => (this.#thread = null));
    thread.once('message', () => logger.info('Keeping the lease from a second thread'));
    thread.unref();
    return thread;
  }
}
