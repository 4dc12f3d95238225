// The thread of `LeaseKeeper`. Each message names the lease, and shows that the main thread is alive.
import { parentPort, workerData } from 'node:worker_threads';
import { failureClocks } from '@helix/model';
import { type Lease, openLeaseRenewal } from '@helix/store';
import { pino } from 'pino';
import type { KeeperSettings } from './lease-keeper.ts';

const settings = workerData as KeeperSettings;
const { leaseRenewalMs, longestStepMs } = failureClocks(settings.clockScale);
let lease: Lease | null = null;
let heardAt = 0;

parentPort?.on('message', (current: Lease | null) => {
  lease = current;
  heardAt = performance.now();
});

void openLeaseRenewal({ ...settings, logger: pino({ enabled: false }) }).then((renew) => {
  setInterval(() => {
    if (lease && performance.now() < heardAt + longestStepMs) renew(lease).catch(() => {});
  }, leaseRenewalMs);
  parentPort?.postMessage('ready');
});
