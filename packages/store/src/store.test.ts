import { decide, restoreJob, restoreState } from '@helix/engine';
import { pino } from 'pino';
import { tempFolder } from '../../../tests/support/folders.ts';
import { startRedis } from '../../../tests/support/redis.ts';
import { phase, plan, worker } from '../../engine/src/testing/plans.ts';
import { connect } from './connection.ts';
import { openApiStore, openSchedulerStore, openWorkerStore } from './index.ts';
import { KEYS } from './keys.ts';

const RUNNER = worker('phase-runner');
const ORIGIN = { projectKey: 'p', homeId: 'home', folder: null, agents: [], listed: true };

let server, settings, redis, scheduler, api, runner, warnings;

beforeEach(async () => {
  server = await startRedis();
  warnings = [];
  settings = {
    redisUrl: server.url,
    home: tempFolder(),
    logger: pino({}, { write: (line) => warnings.push(line) }),
  };
  redis = await connect(settings);
  scheduler = await openSchedulerStore(settings);
  api = await openApiStore(settings);
  runner = await openWorkerStore(settings, () => {});
});

afterEach(async () => {
  await Promise.all([scheduler.close(), api.close(), runner.close(), redis.disconnect()]);
  await server.stop();
});

function submitted(phases, state = restoreState(null, Infinity)) {
  const command = { kind: 'submit', jobId: 'job', plan: plan(phases), origin: ORIGIN, reuse: null };
  const inputs = [
    { kind: 'workers', workers: [RUNNER] },
    { kind: 'command', id: 'c', command },
  ];
  return decide(state, inputs, 1);
}

test('a committed job comes back whole, however large and whatever its ids', async () => {
  const ids = [
    'a:b',
    '{x}',
    '__proto__',
    'größe 1',
    ...Array.from({ length: 3000 }, (_, n) => `${n}`),
  ];
  const lease = await scheduler.acquireIfFree('one');
  await scheduler.commitIfLeader(lease, '5-0', submitted(ids.map((id) => phase(id))));

  const { cursor, jobs } = await scheduler.load();
  const state = restoreState(null, Infinity);
  restoreJob(state, jobs[0]);
  expect([cursor, [...state.jobs.get('job').nodes.keys()]]).toEqual(['5-0', ids]);
  expect((await api.readEvents('job', 1, 2)).map(({ id }) => id)).toEqual([2, 3]);
  expect([await api.findJobs('jo'), await api.findJobs('*')]).toEqual([['job'], []]);
});

test('a commit under an earlier epoch writes nothing, even from the same scheduler', async () => {
  const old = await scheduler.acquireIfFree('one');
  expect(await scheduler.acquireIfFree('two')).toBeNull();
  await scheduler.acquireIfFree('one');
  expect(await scheduler.commitIfLeader(old, '5-0', submitted([phase('a')]))).toBe('deposed');
  expect(await scheduler.load()).toEqual({ cursor: '0-0', shared: null, jobs: [] });
});

test('a lease that ran out holds until another is taken, and never again', async () => {
  const lease = await scheduler.acquireIfFree('one');
  await redis.del(KEYS.leader);
  expect(await scheduler.commitIfLeader(lease, '5-0', submitted([phase('a')]))).toBe('applied');
  expect(await scheduler.renewIfHeld(lease)).toBe(true);
  expect(await redis.pttl(KEYS.leader)).toBeGreaterThan(0);
  expect(await scheduler.acquireIfFree('two')).toBeNull();

  await redis.del(KEYS.leader);
  await scheduler.releaseIfHeld(await scheduler.acquireIfFree('two'));
  expect(await api.hasLeader()).toBe(false);
  expect(await scheduler.renewIfHeld(lease)).toBe(false);
  expect(await scheduler.commitIfLeader(lease, '6-0', submitted([phase('b')]))).toBe('deposed');
});

test('readers of a job at one time share a reading that began after they asked', async () => {
  const lease = await scheduler.acquireIfFree('one');
  await scheduler.commitIfLeader(lease, '5-0', submitted([phase('a')]));
  const [first, second, third] = await Promise.all([1, 2, 3].map(() => api.readJob('job')));
  expect(second).toEqual(first);
  expect([second === first, third === second]).toEqual([false, true]);
});

test('a commit that Redis has no memory for writes nothing', async () => {
  const lease = await scheduler.acquireIfFree('one');
  await redis.config('SET', 'maxmemory', 1);
  await expect(scheduler.commitIfLeader(lease, '5-0', submitted([phase('a')]))).rejects.toThrow(
    /OOM/,
  );
  expect(await scheduler.load()).toEqual({ cursor: '0-0', shared: null, jobs: [] });
});

test('a task is claimed once, by its own pool, and not after it was abandoned', async () => {
  const lease = await scheduler.acquireIfFree('one');
  await scheduler.commitIfLeader(lease, '5-0', submitted([phase('a'), phase('b')]));
  const report = (token) => ({ kind: 'report', jobId: 'job', token, worker: null, ending: {} });

  expect(await runner.claimIfCurrent('job-1', { ...RUNNER, pool: 'phase' })).toBeNull();
  expect((await runner.claimIfCurrent('job-1', RUNNER)).phase.id).toBe('a');
  expect(await runner.claimIfCurrent('job-1', RUNNER)).toBeNull();
  expect(await scheduler.abandonIfUnclaimed(report('job-1'))).toBe(false);

  expect(await scheduler.abandonIfUnclaimed(report('job-2'))).toBe(true);
  expect(await runner.claimIfCurrent('job-2', RUNNER)).toBeNull();
  expect(await runner.beat(RUNNER, ['job-1', 'job-2'])).toEqual(['job-2']);
});

test('data of a newer format is refused, untouched', async () => {
  await redis.set(KEYS.format, 3);
  await expect(openApiStore(settings)).rejects.toThrow(/format 3.*Upgrade/);
  expect(await redis.get(KEYS.format)).toBe('3');
});

test('a Redis that could lose writes is warned about', async () => {
  expect(warnings).toEqual([]);
  await redis.config('SET', 'appendfsync', 'everysec');
  await (await openApiStore(settings)).close();
  expect(warnings).toEqual([expect.stringMatching(/appendfsync is everysec/)]);
});

test('an unreachable Redis is named', async () => {
  const redisUrl = `unix://${server.socket}.absent`;
  await expect(openApiStore({ ...settings, redisUrl })).rejects.toThrow(/absent can't be reached/);
});
