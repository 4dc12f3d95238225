import fs from 'node:fs';
import path from 'node:path';
import { createHelix, mustRun, readOutput, startRedis } from '../support/index.ts';
import { tempFolder, tempProject, waitFor, writeFiles, type Helix } from '../support/index.ts';

const file = path.join(tempFolder(), 'backup.tar.gz');
const signals = tempFolder();
const waitingProject = tempProject(
  [
    { id: 'build', run: 'echo building; echo built > output/a', requires_approval: true },
    { id: 'ship', run: 'cat input/build/a "$HELIX_PROJECT_DIR/shared" > output/b' },
  ],
  { shared: 'shared\n' },
);
const run = `echo >> ${signals}/starts; until test -e ${signals}/go; do sleep 0.1; done`;
const toStop: Helix[] = [];
let waiting: string, running: string, token: string;

async function newHelix(env = {}) {
  toStop.push(await createHelix(env));
  return toStop.at(-1);
}

beforeAll(async () => {
  const first = await newHelix();
  waiting = (await first.run(waitingProject, { code: 3 })).job_id;
  running = await first.submit(tempProject([{ id: 'slow', run }]));
  token = (await first.api('/helix/tokens', { json: { name: 'ci', role: 'operator' } })).token;
  await waitFor('the attempt', () => fs.existsSync(`${signals}/starts`));
  writeFiles(first.env.HELIX_HOME, { 'chat/project.yaml': '{}', 'chat/._project.yaml': 'x' });
  await first.json(['backup', file]);
  await first.down();
  fs.rmSync(first.env.HELIX_HOME, { recursive: true });
  writeFiles(signals, { go: '' });
});

afterAll(() => Promise.all(toStop.map((helix) => helix.down())));

test('a waiting job is restored into an empty home, approved there, and finishes', async () => {
  const helix = await newHelix();
  expect(await helix.json(['restore', file])).toMatchObject({ jobs: 2, format: 2 });
  expect(await helix.json(['status', waitingProject])).toMatchObject({
    job_id: waiting,
    status: 'waiting',
  });
  await helix.json(['approve', waiting, 'build'], {
    env: { HELIX_URL: helix.url, HELIX_TOKEN: token },
  });

  const events = await helix.events(waiting);
  expect(events.map(({ id }) => Number(id))).toEqual(events.map((_, index) => index + 1));
  expect(await helix.job(waiting)).toMatchObject({ status: 'completed', warnings: [] });
  expect(readOutput(waitingProject, 'ship', 'b')).toBe('built\nshared\n');
  expect(await (await helix.fetch(`/helix/logs/${waiting}`)).text()).toContain('building');
  await helix.waitForJob(running, 'completed');
  expect(fs.readdirSync(`${helix.env.HELIX_HOME}/chat`)).toEqual(['project.yaml']);

  const again = await helix.cli(['restore', file]);
  expect(again).toMatchObject({ code: 2, stderr: expect.stringContaining('is in use') });
  expect((await helix.cli(['backup', file])).stderr).toContain('already exists');
});

test('an outside Redis can be restored into if it is empty, and backed up', async () => {
  const redis = await startRedis();
  try {
    const helix = await newHelix({ HELIX_REDIS_URL: redis.url });
    await helix.json(['restore', file]);
    await helix.json(['approve', waiting, 'build']);
    await helix.waitForJob(waiting, 'completed');
    await helix.json(['backup', `${file}.2`]);
    await helix.down();

    const other = await createHelix({ HELIX_REDIS_URL: redis.url });
    const refusal = await other.cli(['restore', `${file}.2`]);
    expect(refusal).toMatchObject({ code: 2, stderr: expect.stringContaining('already has data') });
    const env = { HELIX_REDIS_URL: '' };
    expect(await other.json(['restore', `${file}.2`], { env })).toMatchObject({ jobs: 2 });
  } finally {
    await redis.stop();
  }
});

test('a damaged or newer backup is refused, and leaves the home empty', async () => {
  async function repacked(edit: string) {
    const cwd = tempFolder();
    await mustRun(['sh', '-c', `tar -xzf "$0" && ${edit} && tar -czf new *`, file], { cwd });
    return path.join(cwd, 'new');
  }
  const cut = tempFolder({ cut: fs.readFileSync(file).subarray(0, -200) });
  const helix = await createHelix();
  for (const [archive, reason] of [
    [path.join(cut, 'cut'), 'not a whole'],
    [await repacked('echo >> "$(find home/files/blobs -type f | head -1)"'), 'has changed'],
    [await repacked('rm records/1.json'), 'missing'],
    [await repacked(`echo '{"format": 3}' > backup.json`), 'Upgrade HELIX'],
  ]) {
    const outcome = await helix.cli(['restore', archive]);
    expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining(reason) });
  }
  expect(fs.readdirSync(helix.env.HELIX_HOME).sort()).toEqual(['logs', 'run']);
});
