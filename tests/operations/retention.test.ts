import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { Redis } from 'ioredis';
import { Archive } from '../../packages/store/src/index.ts';
import { createHelix, phaseOf, startRedis, tempFolder, tempProject } from '../support/index.ts';
import { waitFor, writeFiles } from '../support/index.ts';

const DAY_MS = 86_400_000;

const server = await startRedis();
const redis = new Redis({ path: server.socket });
const workRoot = tempFolder();
const helix = await createHelix({ HELIX_REDIS_URL: server.url, HELIX_WORK_ROOT: workRoot });
const home = helix.env.HELIX_HOME;
const archive = new Archive(home);

beforeAll(() => helix.up());
afterAll(async () => {
  await helix.down();
  redis.disconnect();
  await server.stop();
});

const gc = (json = {}) => helix.api('/helix/gc', { json });
const exists = async (id: string) => (await helix.fetch(`/helix/jobs/${id}`)).ok;

async function run(project_path: string, status = 'completed', more = {}) {
  const { job_id: id } = await helix.api('/helix/execute', { json: { project_path, ...more } });
  await helix.waitForJob(id, status);
  return id;
}

function isStored(content: string) {
  const hash = createHash('sha256').update(content).digest('hex');
  return fs.existsSync(path.join(home, 'files/blobs', hash.slice(0, 2), hash));
}

function backdate(folder: string, days: number) {
  const then = new Date(Date.now() - days * DAY_MS);
  for (const name of ['.', ...fs.readdirSync(folder, { recursive: true })]) {
    fs.utimesSync(path.join(folder, String(name)), then, then);
  }
}

/** Moves the times in the stored records back, as if the job had run that long ago. */
async function age(id: string, days: number, changes = {}) {
  // After this pass, a job that has ended is in the archive.
  await waitFor('the job to rest', async () => {
    await gc({ older_than_seconds: 1e9 });
    return archive.jobs.has(id) || (await helix.job(id)).status === 'waiting';
  });
  const archived = await archive.jobs.read(id);
  const before = JSON.parse(archived?.fields.job ?? (await redis.hget(`helix:job:${id}`, 'job')));
  const job = { ...before, origin: { ...before.origin, ...changes } };
  job.createdAt -= days * DAY_MS;
  job.completedAt &&= job.completedAt - days * DAY_MS;
  if (!archived) return void (await redis.hset(`helix:job:${id}`, 'job', JSON.stringify(job)));

  const fields = { ...archived.fields, job: JSON.stringify(job) };
  await archive.jobs.write(id, { ...archived, fields });
  await archive.index.remove([before]);
  await archive.index.put([{ job, paid: [] }]);
  const project = await archive.projects.read(job.origin.projectKey);
  for (const memo of Object.values(project.memos)) if (memo.jobId === id) memo.at -= days * DAY_MS;
  const latest = job.origin.listed ? project.latest : null;
  await archive.projects.write(job.origin.projectKey, { ...project, latest });
}

const writing = (id: string, text: string) => ({
  id,
  run: `echo log; printf ${text} > output/file`,
  uses: [],
});

test('an old job goes with all that is only its own, and its files a day later', async () => {
  const project = tempProject([writing('stable', 'kept'), writing('changed', 'first')]);
  const old = await run(project);
  const phases = [writing('stable', 'kept'), writing('changed', 'second')];
  writeFiles(project, { 'phases.yaml': { phases } });
  const latest = await run(project, 'completed', { resume: true });
  await age(old, 89);
  await age(latest, 400);
  expect(await gc()).toMatchObject({ jobs: 0, memos: 0 });

  await age(old, 2);
  backdate(path.join(home, 'files/blobs'), 91);
  expect((await helix.cli(['gc', '--dry-run'])).stdout).toMatch(/^Would remove 1 job, 1 reusable/);
  expect(await exists(old)).toBe(true);
  expect(await helix.json(['gc'])).toMatchObject({ jobs: 1, memos: 1, files: 0 });
  expect([old, latest].map((id) => archive.jobs.has(id))).toEqual([false, true]);
  expect((await helix.api('/helix/jobs')).map(({ job_id }) => job_id)).toEqual([latest]);
  expect(fs.readdirSync(path.join(home, 'files/logs'))).toEqual([latest]);
  expect(isStored('first')).toBe(true);

  backdate(path.join(home, 'files/blobs'), 1.1);
  expect((await gc()).files).toBeGreaterThan(0);
  expect(['first', 'second', 'kept'].map(isStored)).toEqual([false, true, true]);
  const again = await helix.job(await run(project, 'completed', { resume: true }));
  expect(again.phases.map(({ reused }) => reused)).toEqual([true, true]);
});

test('a job that has waited for a year still has all that it needs', async () => {
  const gates = [{ type: 'command', command: 'test -f "$HELIX_PROJECT_DIR/secret/answer"' }];
  const use = 'cat input/first/file input/own "$HELIX_PROJECT_DIR/shared" > output/all';
  const project = tempProject(
    [
      { ...writing('first', 'one'), requires_approval: true },
      { id: 'then', run: use, gates },
    ],
    {
      'project.yaml': { config: { hidden: ['secret/**'] } },
      'phases/then/input/own': 'two',
      shared: 'three',
      'secret/answer': '42',
    },
  );
  const id = await run(project, 'waiting');
  await age(id, 365);
  backdate(path.join(home, 'files/blobs'), 365);
  await gc({ older_than_seconds: 0 });

  await helix.api(`/helix/jobs/${id}/phases/first/decision`, { json: { action: 'approve' } });
  expect(phaseOf(await helix.waitForJob(id, 'completed'), 'then').attempts).toBe(1);
  const all = await helix.fetch(`/helix/jobs/${id}/phases/then/files/all`);
  expect(await all.text()).toBe('onetwothree');
});

test('late news of a removed job does no harm, nor does what it wrote during the removal', async () => {
  const project = tempProject([writing('a', 'late')]);
  const [removed, latest] = [await run(project), await run(project)];
  const record = await redis.hget(`helix:job:${removed}`, 'job');
  await gc({ older_than_seconds: 0 });

  const usage = { usd: 1, inputTokens: 1, outputTokens: 1, atLeast: false };
  const ending = { kind: 'finished' };
  const report = {
    kind: 'report',
    jobId: removed,
    token: `${removed}-1`,
    worker: 'w',
    ending,
    usage,
  };
  // The scheduler had read the job just before it was removed, and committed its spend after.
  await redis.hset(`helix:job:${removed}`, 'job', record);
  await redis.xadd('helix:inbox', '*', 'message', JSON.stringify(report));
  await run(project);
  expect(await exists(removed)).toBe(false);
  await gc({ older_than_seconds: 0 });
  expect(await redis.exists(`helix:job:${removed}`, `helix:job:${latest}`)).toBe(0);
});

test("tasks' own folders, unlisted jobs and stale caches go, and a user's project stays", async () => {
  const files = { 'phases.yaml': { phases: [writing('a', 'x')] } };
  const folders = ['do-Ab12Cd', 'mine'].map((name) =>
    writeFiles(`${home}/projects/${name}`, files),
  );
  const [task, mine] = [await run(folders[0]), await run(folders[1])];
  const unlisted = await run(tempProject([writing('a', 'x')]));
  for (const id of [task, mine, unlisted]) await age(id, 91, { listed: id !== unlisted });
  backdate(`${home}/projects`, 91);
  backdate(writeFiles(`${home}/chats`, { 'old.json': {} }), 91);
  writeFiles(`${home}/chats`, { 'new.json': {} });
  const cache = writeFiles(`${workRoot}/cache-0123456789abcdef/setup`, {
    'stale/a': '',
    'used/a': '',
  });
  backdate(`${cache}/stale`, 31);

  expect(await gc()).toMatchObject({ jobs: 2, projects: 1, caches: 1 });
  expect(await Promise.all([task, mine, unlisted].map(exists))).toEqual([false, true, false]);
  expect(fs.readdirSync(`${home}/projects`)).toEqual(['mine']);
  expect(fs.readdirSync(`${home}/chats`)).toEqual(['new.json']);
  expect(fs.readdirSync(cache)).toEqual(['used']);
});

test('it runs by itself when a pass is due', async () => {
  const project = tempProject([writing('a', 'x')]);
  const [old] = [await run(project), await run(project)];
  await age(old, 91);
  await helix.down();
  backdate(path.join(home, 'files/owners'), 1);
  await helix.up();
  await waitFor('the old job to go', async () => !(await exists(old)));
});

test('a home that meets an empty Redis keeps the files of its earlier jobs', async () => {
  await gc();
  await redis.flushall();
  fs.rmSync(path.join(home, 'archive'), { recursive: true });
  backdate(path.join(home, 'files/blobs'), 2);
  const { files, warnings } = await gc();
  expect([files, isStored('kept')]).toEqual([0, true]);

  fs.rmSync(/delete (.*)\.$/.exec(warnings[0])[1]);
  expect((await gc()).warnings).toEqual([]);
  expect(isStored('kept')).toBe(false);
});
