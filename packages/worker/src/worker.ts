import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { WorkerOffer } from '@helix/engine';
import { isDiskFull } from '@helix/files';
import { hasFullDisk } from '@helix/files/disk-space';
import { failureClocks } from '@helix/model';
import type { ServiceSettings, StopService } from '@helix/project';
import { openWorkerStore } from '@helix/store';
import { Launcher, openFileStore, removeFolder, sweepCaches } from '@helix/workspace';
import { ActiveTasks } from './active-tasks.ts';
import { type Folders, makeFolders, sweepLeftovers } from './folders.ts';
import { startHeartbeat } from './heartbeat.ts';
import { Leftovers } from './leftovers.ts';
import type { WorkerContext } from './task-run.ts';
import type { WorkerConfig } from './worker-config.ts';

const CACHE_CHECK_MS = 10 * 60_000;

/** Services in one process share it, since each costs a Node process. */
let sharedLauncher: Launcher | undefined;

/** On a full disk the worker begins later, so that the services beside it can still answer. */
export async function startWorker(
  settings: ServiceSettings,
  config: WorkerConfig,
): Promise<StopService> {
  const tryToBegin = (): Promise<StopService | null> =>
    beginWorking(settings, config).catch((error: unknown) => {
      if (isDiskFull(error) || hasFullDisk(settings.home)) return null;
      throw error;
    });
  const stop = await tryToBegin();
  if (stop) return stop;

  settings.logger.warn('A disk is full. This worker begins when there is room');
  const stopping = new AbortController();
  const beginning = (async () => {
    for (let begun; ;) {
      await sleep(failureClocks(settings.clockScale).diskFullMs, null, stopping);
      // Redis takes writes again only a moment after the disk has room.
      if ((begun = await tryToBegin().catch(() => null))) return begun;
    }
  })().catch(() => null);
  return async () => {
    stopping.abort();
    await (
      await beginning
    )?.();
  };
}

/** The one worker loop: heartbeat, claim, run a handler, report. */
async function beginWorking(settings: ServiceSettings, config: WorkerConfig): Promise<StopService> {
  const clocks = failureClocks(settings.clockScale);
  const launcher = (sharedLauncher ??= new Launcher({ silenceMs: clocks.workerCutOffMs }));
  if (config.handlers.work) launcher.warmUp();
  // Under its last name, its first heartbeat tells the scheduler which tasks it has lost.
  const tag = settings.holdsHome ? settings.homeId.slice(0, 8) : randomUUID().slice(0, 8);
  const offer = offerOf(settings, config, tag);
  const tasks = new ActiveTasks();
  const revoke = (tokens: string[]): void => tasks.interrupt(tokens, 'It was revoked.', true);

  const store = await openWorkerStore(settings, (token) => revoke([token]));
  let folders: Folders | undefined;
  try {
    folders = await makeFolders(settings, randomUUID().slice(0, 8));
    await store.announce(offer, []);
  } catch (error) {
    await store.close();
    if (folders) await removeFolder(folders.scratch);
    throw error;
  }
  const worker: WorkerContext = {
    workerId: offer.id,
    settings,
    clocks,
    handlers: config.handlers,
    store,
    files: openFileStore(settings),
    launcher,
    folders,
    leftovers: new Leftovers(launcher, (err) =>
      settings.logger.warn({ err }, 'A workspace could not be removed'),
    ),
  };

  const consumer = store.consume(offer, (delivery) => tasks.take(worker, offer, delivery));
  const stopBeating = startHeartbeat(
    clocks,
    async () => {
      revoke(await store.beat(offer, tasks.tokens()));
      settings.markAlive?.();
    },
    () => tasks.interrupt(tasks.tokens(), 'Its worker could not reach Redis.', false),
    // The local services lose their connection only together with their scheduler.
    () => (settings.holdsHome ? 0 : store.unlinkedMs()),
  );
  settings.markAlive?.();
  const sweep = (): void => void sweepLeftovers(folders).catch(() => {});
  const dropCaches = (): void =>
    void sweepCaches(settings.workRoot, settings.limits.cacheBytes).catch(() => {});
  const sweepers = [
    setInterval(sweep, clocks.leftoverSweepMs),
    setInterval(dropCaches, CACHE_CHECK_MS),
  ];
  sweep();

  return async () => {
    offer.slots = 0;
    const consumed = consumer.stop().catch(() => {});
    await store.announce(offer, tasks.tokens()).catch(() => {});
    await Promise.race([tasks.idle(), sleep(settings.drainMs, null, { ref: false })]);

    tasks.leave();
    await tasks.idle();
    await worker.leftovers.removeAll();
    await Promise.race([consumed, sleep(2000, null, { ref: false })]);
    stopBeating();
    sweepers.forEach(clearInterval);
    await store.leave(offer).catch(() => {});
    await store.close();
    await removeFolder(folders.scratch);
  };
}

function offerOf(
  { homeId, concurrency }: ServiceSettings,
  config: WorkerConfig,
  tag: string,
): WorkerOffer {
  const { service, pool, slots = concurrency, agents = [], benches = [] } = config;
  const id = `${service}@${hostname()}.${tag}`;
  return { id, service, pool, homeId, hostname: hostname(), slots, agents, benches };
}
