import fs from 'node:fs';
import path from 'node:path';
import { Redis } from 'ioredis';
import { createHelix, startRedis, tempFolder, tempProject, waitFor } from '../support/index.ts';
import { type Helix, writeFiles } from '../support/index.ts';
import { paidAgent } from './paid-agent.ts';

const server = await startRedis();
const redis = new Redis({ path: server.socket });
const helix = await createHelix({ HELIX_REDIS_URL: server.url });
const home = helix.env.HELIX_HOME;
const project = tempProject([
  { id: 'make', run: 'echo making; echo made > output/a; seq 100000 > output/large' },
  { id: 'copy', run: 'cp input/make/a output/b' },
]);
let plain: string, paid: string, waiting: string;

const archiveAll = () => helix.api('/helix/gc', { json: {} });
const listedIds = async () => (await helix.api('/helix/jobs')).map(({ job_id }) => job_id);
const jobKeys = async () => (await redis.keys('helix:[jem]*:*')).sort();

beforeAll(async () => {
  plain = (await helix.run(project)).job_id;
  const asking = tempProject([{ id: 'a', run: 'true', requires_approval: true }]);
  waiting = (await helix.run(asking, { code: 3 })).job_id;
  paid = (await helix.run(tempProject([{ id: 'a', prompt: 'Work.' }], paidAgent()))).job_id;
});
afterAll(async () => {
  await helix.down();
  redis.disconnect();
  await server.stop();
});

function allThatIsShown(of: Helix) {
  const routes = [
    ...['/helix/jobs', '/helix/jobs?limit=1&offset=1', '/helix/jobs?status=completed'],
    ...[`/helix/jobs?q=${plain}`, '/helix/jobs?status=waiting', `/helix/jobs/${plain.slice(0, 5)}`],
    ...[`/helix/stream/${plain}`, `/helix/stream/${paid}?after=2`, `/helix/logs/${plain}`],
    ...['/helix/costs', `/helix/costs?job=${paid}`, `/helix/jobs/${plain}/phases/copy/files/b`],
  ];
  return Promise.all(
    routes.map(async (route) => {
      const response = await of.fetch(route);
      expect([route, response.status]).toEqual([route, 200]);
      return response.text();
    }),
  );
}

test('finished jobs leave Redis, and are shown, backed up and resumed as before', async () => {
  const before = await allThatIsShown(helix);
  await archiveAll();
  expect((await jobKeys()).filter((key) => !/:(jobs|memos):/.test(key))).toEqual([
    `helix:events:${waiting}`,
    `helix:job:${waiting}`,
  ]);
  expect(await redis.hvals('helix:jobs:latest')).toEqual([waiting]);
  expect(await allThatIsShown(helix)).toEqual(before);
  expect((await helix.json(['status', project])).job_id).toBe(plain);
  expect((await helix.cli(['pause', plain])).stderr).toContain('has ended: completed');

  const file = path.join(tempFolder(), 'backup.tar.gz');
  expect(await helix.json(['backup', file])).toMatchObject({ left_out: [] });
  const copy = await createHelix();
  try {
    expect(await copy.json(['restore', file])).toMatchObject({ jobs: 3, format: 2 });
    await copy.up();
    expect(await allThatIsShown(copy)).toEqual(before);
    const again = await copy.run(project, { flags: ['--resume'] });
    expect(again.phases.map(({ reused }) => reused)).toEqual([true, true]);
  } finally {
    await copy.down();
  }
});

test('what a lost worker reports about an archived job is still counted', async () => {
  await archiveAll();
  const usage = { usd: 7, model: 'late', inputTokens: 1, outputTokens: 1, atLeast: false };
  for (const token of [1, 2].map((number) => `${plain}-${number}`)) {
    const report = { kind: 'report', jobId: plain, token, worker: 'w', usage };
    const message = JSON.stringify({ ...report, ending: { kind: 'finished' } });
    await redis.xadd('helix:inbox', '*', 'message', message);
  }
  await waitFor('the spend', async () => {
    await archiveAll();
    return (await helix.job(plain)).cost.usd === 14;
  });
  await archiveAll();
  expect(await redis.exists(`helix:job:${plain}`, 'helix:late-reports')).toBe(0);
  const { models } = await helix.api('/helix/costs');
  expect(models.map(({ model }) => model)).toContain('late');
  expect((await helix.events(plain)).at(-1).name).toBe('job_completed');
});

test('damaged and missing files are named by backup, pull and doctor, and the rest is saved', async () => {
  await archiveAll();
  expect((await helix.cli(['doctor', '--verify'])).stdout).toMatch(/store +ok .* of 3 jobs/);
  const blobs = path.join(home, 'files/blobs');
  const holding = (start: string) =>
    (fs.readdirSync(blobs, { recursive: true }) as string[])
      .map((name) => path.join(blobs, name))
      .find((it) => fs.statSync(it).isFile() && fs.readFileSync(it, 'utf8').startsWith(start));
  const [large, small] = [holding('1\n2\n3\n'), holding('made\n')];
  const record = path.join(home, 'archive/jobs', paid.slice(0, 2), `${paid}.gz`);
  fs.appendFileSync(large, 'x');
  fs.rmSync(small);
  fs.truncateSync(record, 100);

  const file = path.join(tempFolder(), 'backup.tar.gz');
  const backup = await helix.cli(['backup', file]);
  expect(backup.code).toBe(0);
  expect(backup.stderr).toContain(`${large} (large of job ${plain}) is damaged`);
  expect(backup.stderr).toMatch(new RegExp(`${small} \\([ab] of job ${plain}\\) is missing`));
  expect(backup.stderr).toContain(`${record} (a part of job ${paid}) is damaged`);
  const restored = await (await createHelix()).json(['restore', file]);
  expect([restored.jobs, restored.left_out.length]).toEqual([2, 3]);

  expect((await helix.cli(['pull', plain, '-p', 'copy'])).stderr).toMatch(
    /stored file b .*missing/,
  );
  expect((await helix.cli(['status', paid])).stderr).toContain(`${record} is damaged`);
  expect((await helix.json(['doctor', '--verify'], { code: 4 })).damage).toHaveLength(3);

  writeFiles(path.join(home, 'archive/index'), { '0.gz': 'rubbish' });
  expect(await listedIds()).toEqual([waiting, plain]);
});

test('gc keeps all stored files while a job is damaged, so that it can be put back', async () => {
  const record = path.join(home, 'archive/jobs', paid.slice(0, 2), `${paid}.gz`);
  for (const name of fs.readdirSync(path.join(home, 'files/blobs'), { recursive: true })) {
    fs.utimesSync(path.join(home, 'files/blobs', String(name)), 0, 0);
  }
  expect(await archiveAll()).toMatchObject({
    files: 0,
    warnings: [expect.stringContaining(`${record} is damaged`)],
  });
  fs.rmSync(record);
  const { files, warnings } = await archiveAll();
  expect([files > 0, warnings]).toEqual([true, []]);
});

test("a lost page of the index is made again, and a job's missing file is named", async () => {
  fs.rmSync(path.join(home, 'archive/index/0.gz'));
  await archiveAll();
  expect(await listedIds()).toEqual([waiting, plain]);

  const file = path.join(home, 'archive/jobs', plain.slice(0, 2), `${plain}.gz`);
  fs.rmSync(file);
  const { damage } = await helix.api('/helix/verify', { json: {} });
  expect(damage).toEqual([{ problem: 'missing', file, job_id: plain, path: null }]);
});
