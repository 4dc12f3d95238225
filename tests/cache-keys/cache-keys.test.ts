// `--resume` finds a stored result by these keys. If one changes, users pay for that work again
// after an upgrade. `keys.json` was written by the build that released format 1. It lacks
// the verdicts' keys of planners and benches, which hold a temporary folder's name or a time.
import path from 'node:path';
import { Redis } from 'ioredis';
import { createHelix, readText, startRedis, tempFolder } from '../support/index.ts';
import { PROJECTS } from './projects.ts';

const PINNED = JSON.parse(readText(import.meta.dirname, 'keys.json'));

const benches = ['one', 'two'].map((name) => ({ name, tags: ['pinned'] }));
const lab = path.join(tempFolder({ 'lab.yaml': { benches } }), 'lab.yaml');
const server = await startRedis();
const redis = new Redis(server.socket);
const helix = await createHelix({ HELIX_REDIS_URL: server.url, HELIX_LAB: lab });
beforeAll(() => helix.up());
afterAll(async () => {
  await helix.down();
  redis.disconnect();
  await server.stop();
});

async function recordsAt(key: string, prefix = '') {
  const fields = Object.entries(await redis.hgetall(key));
  return fields.filter(([name]) => name.startsWith(prefix)).map(([, text]) => JSON.parse(text));
}

/** By phase: the key of its work, and that of the verdict on its last result. */
async function keysOf(jobId: string) {
  const stored = await Promise.all((await redis.keys('helix:memos:*')).map((it) => recordsAt(it)));
  const results = stored.flat().filter((entry) => entry.jobId === jobId);
  const phases = await recordsAt(`helix:job:${jobId}`, 'phase:');
  const keys = phases.map(({ id, key }) => {
    const entry = results.find((it) => JSON.stringify(it.key) === JSON.stringify(key));
    return [id, { ...key, check: entry?.check?.key }];
  });
  return Object.fromEntries(keys);
}

test.each(Object.keys(PROJECTS))('the keys are as released: %s', async (name) => {
  const job = await helix.run(PROJECTS[name]());
  const keys = await keysOf(job.job_id);
  expect(Object.keys(keys).sort()).toEqual(Object.keys(PINNED[name]).sort());
  expect(keys).toMatchObject(PINNED[name]);
});
