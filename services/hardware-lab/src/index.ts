// The hardware-lab service: a worker that follows its lab.yaml as that is edited.
import { statSync } from 'node:fs';
import { failureClocks } from '@helix/model';
import type { StartService } from '@helix/project';
import { type LabWorker, startLabWorker } from './lab-worker.ts';
import { type Lab, readLab } from './lab.ts';

const LOOK_EVERY_MS = 250;

export const start: StartService = async (settings) => {
  const { logger, lab: file } = settings;
  const read = (): Lab => readLab(settings, process.env.HELIX_LAB_HOST ?? null);
  let version = versionOf(file);
  let lab = read();
  let worker = await startLabWorker(settings, lab, refresh);
  /** Each with the time at which it last had work. */
  const retired = new Map<LabWorker, number>();
  let changes = Promise.resolve();

  /** A file with a mistake leaves the benches as they are. */
  function refresh(): void {
    const [before, now] = [version, (version = versionOf(file))];
    if (now === before) return;
    try {
      const next = read();
      if (next.pool === lab.pool) update(lab, next);
      else enqueue(() => replaceWorker(next));
    } catch (error) {
      logger.error({ reason: (error as Error).message }, 'The changed lab.yaml is not used');
    }
  }

  /** A pool is named for its benches. The old worker offers none, and finishes what it has. */
  async function replaceWorker(next: Lab): Promise<void> {
    // The worker that holds the home has a fixed name, which the old one is still using.
    const started = await startLabWorker({ ...settings, holdsHome: false }, next, refresh);
    lab.offers.length = 0;
    retired.set(worker, Date.now());
    [lab, worker] = [next, started];
  }

  async function stopIdleWorkers(): Promise<void> {
    // Until its next heartbeats have been read, the scheduler may still send it a task.
    const graceMs = 3 * failureClocks(settings.clockScale).heartbeatMs;
    for (const [old, busyAt] of retired) {
      if (old.isBusy()) retired.set(old, Date.now());
      else if (Date.now() > busyAt + graceMs && retired.delete(old)) await old.stop();
    }
  }

  function enqueue(change: () => Promise<void>): void {
    changes = changes.then(change).catch((error: unknown) => {
      logger.error({ reason: (error as Error).message }, 'The changed lab.yaml is not used yet');
      version = null;
    });
  }

  const timer = setInterval(() => {
    refresh();
    if (retired.size > 0) enqueue(stopIdleWorkers);
  }, LOOK_EVERY_MS);
  return async () => {
    clearInterval(timer);
    await changes;
    await Promise.all([worker, ...retired.keys()].map((it) => it.stop()));
  };
};

/** In place, since the worker's heartbeats send this very list. */
function update(lab: Lab, { offers, benches }: Lab): void {
  lab.offers.splice(0, Infinity, ...offers);
  lab.benches = benches;
}

function versionOf(file: string | null): string | null {
  try {
    const stats = file === null ? null : statSync(file);
    return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
  } catch {
    return 'unreadable';
  }
}
