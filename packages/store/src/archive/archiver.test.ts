import fs from 'node:fs';
import { pino } from 'pino';
import { tempFolder } from '../../../../tests/support/folders.ts';
import { startRedis } from '../../../../tests/support/redis.ts';
import { connect } from '../connection.ts';
import { JobReader } from '../job-reader.ts';
import { KEYS } from '../keys.ts';
import { openMaintenanceStore } from '../maintenance-store.ts';
import { Archive } from './archive.ts';
import { archiveFinished } from './archiver.ts';
import { reconcileWithArchive } from './reconcile.ts';

const server = await startRedis({ appendfsync: 'no' });
const settings = { redisUrl: server.url, logger: pino({ level: 'silent' }) };
const redis = await connect(settings);
const request = { homeId: 'home', endedBy: Infinity, signal: new AbortController().signal };
let archive: Archive, reader: JobReader;

async function reset() {
  await redis.flushall();
  archive = new Archive(tempFolder());
  reader = new JobReader(redis, archive);
}

beforeEach(reset);
afterAll(async () => {
  redis.disconnect();
  await server.stop();
});

async function add(id: string, createdAt: number, { homeId = 'home', isOpen = false } = {}) {
  const origin = { projectKey: `p${createdAt % 2}`, homeId, listed: true };
  const job = { id, createdAt, completedAt: isOpen ? null : 1, origin, spend: { usd: 1 } };
  const writes = redis
    .multi()
    .hset(KEYS.job(id), 'job', JSON.stringify(job), 'plan', '{}')
    .rpush(KEYS.events(id), '{"id":1}', '{"id":2}')
    .zadd(KEYS.jobsById, 0, id)
    .zadd(KEYS.jobsByTime, createdAt, id)
    .hset(KEYS.latestJobs, origin.projectKey, id)
    .hset(KEYS.memos(origin.projectKey), `${id}:phase`, JSON.stringify({ at: createdAt }));
  await (isOpen ? writes.sadd(KEYS.openJobs, id) : writes).exec();
}

async function shown(ids: string[]) {
  const pages = await Promise.all((await reader.ledgerPages()).map((page) => page.read()));
  return {
    list: await reader.list(10_000, 0),
    middle: await reader.list(7, 198),
    ledger: pages.flat(),
    latest: [await reader.latestId('p0'), await reader.latestId('p1')],
    memos: await reader.cacheEntries('p0'),
    jobs: await Promise.all(ids.map((id) => reader.job(id))),
    events: await Promise.all(ids.map((id) => reader.events(id, 1, 10))),
  };
}

test('jobs keep their order over many pages, whenever each of them ends', async () => {
  for (let n = 0; n < 450; n++) await add(`j${n}`, n - (n % 3), { isOpen: n % 50 === 0 });
  await add('foreign', 100, { homeId: 'another' });
  const sample = ['j0', 'j1', 'j449'];
  const before = await shown(sample);
  expect(await archiveFinished(redis, archive, request)).toBe(441);
  expect(await archive.index.pages()).toHaveLength(3);
  expect({ ...(await shown(sample)), memos: null }).toEqual({ ...before, memos: null });

  await redis.del(KEYS.openJobs);
  expect(await archiveFinished(redis, archive, request)).toBe(9);
  expect(await redis.zrange(KEYS.jobsById, 0, '-1')).toEqual(['foreign']);
  expect(await reader.list(10_000, 0)).toEqual(before.list);

  const upkeep = await openMaintenanceStore(settings, archive);
  await upkeep.removeJobs(before.list.slice(150)).finally(() => upkeep.close());
  await add('early', 1);
  await archiveFinished(redis, archive, request);
  const ids = before.list.slice(0, 150).map(({ id }) => id);
  expect((await reader.list(10_000, 0)).map(({ id }) => id)).toEqual([...ids, 'early']);
});

test('a move that is cut off before any of its writes shows the same, and is finished by the next', async () => {
  const ids = ['a', 'b', 'c'];
  for (let cut = 0; ; cut++) {
    await reset();
    for (const [at, id] of ids.entries()) await add(id, at);
    const before = await shown(ids);
    let writes = 0;
    const mortal = (target, ...names: string[]) =>
      new Proxy(target, {
        get(_, name: string) {
          const value = target[name];
          if (typeof value !== 'function') return value;
          const isWrite = names.some((start) => name.startsWith(start));
          return (...args) =>
            isWrite && writes++ >= cut
              ? Promise.reject(new Error('killed'))
              : target[name](...args);
        },
      });
    const dying = {
      jobs: mortal(archive.jobs, 'write'),
      projects: mortal(archive.projects, 'write'),
      index: mortal(archive.index, 'put'),
    };
    const moved = await archiveFinished(mortal(redis, 'helix_'), dying as any, request).catch(
      () => null,
    );
    expect(await shown(ids)).toEqual(before);
    await archiveFinished(redis, archive, request);
    expect(await shown(ids)).toEqual(before);
    expect(await redis.keys('helix:job*')).toEqual([]);
    if (moved !== null) return expect(cut).toBe(11);
  }
});

test('a job stays listed if Redis is repaired just after its file was written', async () => {
  await add('a', 0);
  await archiveFinished(redis, archive, request);
  await add('b', 1);
  await archive.jobs.write('b', { fields: await redis.hgetall(KEYS.job('b')), events: [] });
  await reconcileWithArchive(settings, archive, []);
  expect((await reader.list(10, 0)).map(({ id }) => id)).toEqual(['b', 'a']);
});

test("a project's latest job is kept when the file that names it is damaged", async () => {
  await add('a', 0);
  await archiveFinished(redis, archive, request);
  for await (const file of archive.projects.files()) fs.writeFileSync(file, 'rubbish');
  const upkeep = await openMaintenanceStore(settings, archive);
  expect(await upkeep.mayBeLatest(await reader.record('a')).finally(() => upkeep.close())).toBe(
    true,
  );
});

test('a withdrawn result hides its archived copy', async () => {
  await add('a', 0);
  await archiveFinished(redis, archive, request);
  await add('b', 2);
  await redis.hset(KEYS.memos('p0'), 'a:phase', 'null');
  expect(await reader.cacheEntries('p0')).toEqual({ phase: [{ at: 2 }] });
  await archiveFinished(redis, archive, request);
  expect(await reader.cacheEntries('p0')).toEqual({ phase: [{ at: 2 }] });
  expect(await redis.keys('helix:memos:*')).toEqual([]);
});
