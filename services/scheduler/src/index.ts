import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { failureClocks } from '@helix/model';
import type { ServiceSettings, StopService } from '@helix/project';
import { type Lease, openSchedulerStore, type SchedulerStore } from '@helix/store';
import { LeaderLoop } from './leader-loop.ts';
import { LeaseKeeper } from './lease-keeper.ts';
import { PoisonMessageGuard } from './poison-message-guard.ts';

export async function start(settings: ServiceSettings): Promise<StopService> {
  const store = await openSchedulerStore(settings);
  const stopping = new AbortController();
  const serving = serve(store, settings, stopping.signal);
  return async () => {
    stopping.abort();
    // Wakes the read that waits on the inbox.
    await store.post({ kind: 'roll-call' }).catch(() => {});
    await serving;
    await store.close();
  };
}

/** Leads whenever no other scheduler does. */
async function serve(
  store: SchedulerStore,
  settings: ServiceSettings,
  signal: AbortSignal,
): Promise<void> {
  const { logger, limits, markAlive, clockScale, homeId, holdsHome } = settings;
  // Under its last name, it need not wait for its own lease to run out.
  const id = holdsHome ? `${hostname()}.${homeId}` : randomUUID();
  const clocks = failureClocks(clockScale);
  const guard = new PoisonMessageGuard(logger);
  const keeper = new LeaseKeeper(store, settings);
  let lease: Lease | null = null;
  let lastTrouble = '';
  while (!signal.aborted) {
    try {
      lease = await store.acquireIfFree(id);
      if (lease) {
        logger.info({ lease }, 'Leading');
        await keeper.keep(lease);
        const loop = await LeaderLoop.begin({
          store,
          lease,
          logger,
          guard,
          clocks,
          maxPhases: limits.phases,
          hostsWorkers: holdsHome,
        });
        while (!signal.aborted && (await loop.stepOnce())) {
          lastTrouble = '';
          markAlive?.();
        }
      } else {
        markAlive?.();
      }
    } catch (error) {
      if (String(error) !== lastTrouble) logger.error({ err: error }, 'Reloading from the store');
      lastTrouble = String(error);
    }
    await keeper.keep(null);
    await sleep(clocks.standByMs, undefined, { signal }).catch(() => {});
  }
  await keeper.stop();
  if (lease) await store.releaseIfHeld(lease).catch(() => {});
}
