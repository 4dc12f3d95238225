import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { waitFor } from '../support/waiting.ts';
import type { Site } from './site.ts';

const COLLECT_EVERY_MS = 7000;

const collect = ({ helix }: Site) => helix.api('/helix/gc', { json: {} });

/** Archives and collects more often than HELIX would, so that more faults strike in the middle of it. */
export async function keepCollecting(site: Site, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await collect(site).catch(() => {});
    await sleep(COLLECT_EVERY_MS, null, { signal }).catch(() => {});
  }
}

/** Throws unless every job leaves Redis, and is then listed and costed once, with all its files. */
export async function auditArchive(site: Site, ids: string[]): Promise<void> {
  const redis = new Redis({ path: site.cluster.redis.socket });
  await waitFor('every job to be archived', async () => {
    // With the tests' fast clocks, a busy machine can make the API give up on Redis for a moment.
    await collect(site).catch((error) => assert.match(error.message, /answered 503/));
    return (
      (await redis.keys('helix:job*')).length + (await redis.keys('helix:events:*')).length === 0
    );
  }).finally(() => redis.disconnect());

  const listed = await site.helix.api(`/helix/jobs?limit=${ids.length + 10}`);
  const listedIds = listed.map(({ job_id }) => job_id);
  assert.deepEqual(listedIds.sort(), ids.toSorted(), 'a job was lost, or made twice');
  const { total } = await site.helix.api('/helix/costs');
  const tokens = listed.reduce((sum, { cost }) => sum + cost.tokens, 0);
  assert.equal(total.tokens, tokens, "the ledger differs from the jobs' own spend");
  const { damage } = await site.helix.api('/helix/verify', { json: {} });
  assert.deepEqual(damage, [], 'stored files are missing or damaged');
}
