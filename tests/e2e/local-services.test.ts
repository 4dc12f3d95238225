import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import {
  builtHelix,
  checkout,
  createHelix,
  Daemon,
  FAST_CLOCKS,
  Helix,
  isAlive,
  mustRun,
  pathWithout,
  phaseOf,
  processTree,
  readLines,
  startRedis,
  tempFolder,
  tempProject,
  waitFor,
} from '../support/index.ts';

const started: Helix[] = [];
afterEach(() => Promise.all(started.splice(0).map((helix) => helix.down())));

async function newHelix(env?: Record<string, string>) {
  const helix = await createHelix({ ...FAST_CLOCKS, ...env });
  started.push(helix);
  return helix;
}

function askRedis(helix: Helix, ...command: string[]) {
  return mustRun(['redis-cli', '-s', `${helix.env.HELIX_HOME}/run/redis.sock`, ...command]);
}

async function redisPid(helix: Helix) {
  return Number(/process_id:(\d+)/.exec(await askRedis(helix, 'info', 'server'))[1]);
}

/** A project whose one phase notes each start, and then runs until it is released. */
function heldProject() {
  const trace = tempFolder();
  const run = `echo $$ >> ${trace}/starts; until [ -e ${trace}/go ]; do sleep 0.05; done`;
  return {
    folder: tempProject([{ id: 'held', run }]),
    started: (times = 1) => waitFor('a start', () => readLines(trace, 'starts')[times - 1]),
    release: () => fs.writeFileSync(`${trace}/go`, ''),
  };
}

test('commands that start together share one instance, which later ones find', async () => {
  const helix = await newHelix();
  const [first, ...others] = await Promise.all([1, 2, 3].map(() => helix.json(['up'])));
  expect(others).toEqual([first, first]);

  const env = { HELIX_PORT: '', HELIX_TOKEN: '' };
  expect(await helix.json(['jobs'], { env })).toEqual([]);
  expect((await helix.cli(['token'], { env })).stdout).toBe(`${helix.env.HELIX_TOKEN}\n`);

  const config = await askRedis(helix, 'config', 'get', 'port', 'append*', 'maxmemory-policy');
  for (const pair of ['port\n0', 'appendonly\nyes', 'appendfsync\nalways', 'policy\nnoeviction']) {
    expect(config).toContain(pair);
  }
  expect(fs.statSync(`${helix.env.HELIX_HOME}/run/redis.sock`).mode & 0o777).toBe(0o700);

  const processes = processTree(first.pid);
  expect(await helix.json(['down'])).toEqual({ stopped: true });
  await waitFor('every process to end', () => !processes.some(({ pid }) => isAlive(pid)));
  expect(await helix.json(['down'])).toEqual({ stopped: false });
});

test('a taken port and a missing Redis are named', async () => {
  const helix = await newHelix();
  const squatter = net.createServer().listen(Number(helix.env.HELIX_PORT), '127.0.0.1');
  await once(squatter, 'listening');
  const taken = await helix.json(['up'], { code: 4 }).finally(() => squatter.close());
  expect(taken.detail).toMatch(new RegExp(`Port ${helix.env.HELIX_PORT} .*HELIX_PORT`));

  const env = { PATH: pathWithout(['redis-server', 'valkey-server'], helix.env.PATH) };
  expect((await helix.json(['jobs'], { code: 4, env })).detail).toMatch(/redis-server.*on PATH/);
});

test('a home with a long, odd path works', async () => {
  const helix = await newHelix({
    HELIX_HOME: path.join(tempFolder(), 'größe #1 %20 '.repeat(12), 'h'),
  });
  expect((await helix.run(tempProject([{ id: 'a', run: 'true' }]))).status).toBe('completed');
});

test('a Redis that dies is restarted, and one that is orphaned is replaced', async () => {
  const helix = await newHelix();
  const job = await helix.run(tempProject([{ id: 'a', run: 'true' }]));
  const first = await redisPid(helix);
  process.kill(first, 'SIGKILL');
  const second = await waitFor('a new Redis', () =>
    redisPid(helix).then(
      (pid) => pid !== first && pid,
      () => null,
    ),
  );

  const { pid } = await helix.json(['up']);
  process.kill(pid, 'SIGKILL');
  await waitFor('the daemon to end', () => !isAlive(pid));
  expect((await helix.json(['status', job.job_id])).status).toBe('completed');
  expect(isAlive(second)).toBe(false);

  const third = await redisPid(helix);
  const successor = (await helix.json(['up'])).pid;
  process.kill(successor, 'SIGKILL');
  await waitFor('the daemon to end', () => !isAlive(successor));
  await helix.down();
  await waitFor('its Redis to end', () => !isAlive(third));
});

test('`down` hands a running attempt back, and a follower goes on after `up`', async () => {
  const helix = await newHelix();
  const project = heldProject();
  const run = new Daemon([...builtHelix, 'run', project.folder], helix.env);
  await run.start(() => run.log.includes('[held] started'));
  const attempt = await project.started();

  await helix.down();
  expect(isAlive(attempt)).toBe(false);
  await waitFor('the follower to notice', () => run.log.includes('trying again'));
  expect(await helix.json(['down'])).toEqual({ stopped: false });

  project.release();
  await helix.up();
  await waitFor('the follower to end', () => !run.running);
  expect(run.log).toMatch(/completed: 1 of 1 phase/);
  expect(run.log).not.toContain('No phase-runner');
  expect(phaseOf(await helix.json(['status', project.folder]), 'held').attempts).toBe(1);
});

test('a follower restarts services that crashed', async () => {
  const helix = await newHelix();
  const { pid } = await helix.json(['up']);
  const id = (
    await helix.run(
      tempProject([
        { id: 'a', run: 'true', requires_approval: true },
        { id: 'b', run: 'true' },
      ]),
      { code: 3 },
    )
  ).job_id;
  await helix.json(['pause', id]);
  await helix.json(['approve', id, 'a']);
  const wait = new Daemon([...builtHelix, 'wait', id], helix.env);
  await wait.start(() => wait.log.includes(id));

  process.kill(pid, 'SIGKILL');
  await waitFor('the API to be back', async () => {
    const health = await helix.api('/health').catch(() => null);
    return health && health.pid !== pid;
  });
  await helix.json(['resume', id]);
  await waitFor('the follower to end', () => !wait.running);
  expect(wait.log).toMatch(/completed: 2 of 2 phases/);
});

test('services of another build are kept while a job runs, and then replaced', async () => {
  const helix = await newHelix();
  const other = tempFolder({ 'package.json': { type: 'module', version: '9.9.9' } });
  for (const name of ['dist', 'config']) {
    fs.cpSync(path.join(checkout, name), path.join(other, name), { recursive: true });
  }
  fs.writeFileSync(path.join(other, 'dist/build-id'), 'another\n');
  const newer = new Helix(helix.env, [process.execPath, path.join(other, 'dist/helix.js')]);

  const project = heldProject();
  const id = await helix.submit(project.folder);
  const { pid } = await helix.json(['up']);
  const busy = await newer.cli(['up', '--json']);
  expect(busy.stderr).toMatch(/another build/);
  expect(JSON.parse(busy.stdout).pid).toBe(pid);

  project.release();
  await helix.json(['wait', id]);
  await waitFor('the replacement', async () => (await newer.json(['up'])).pid !== pid);
  expect((await newer.json(['status', id])).status).toBe('completed');
});

test('HELIX_REDIS_URL takes the place of the private Redis, and `serve` needs it', async () => {
  const redis = await startRedis();
  const helix = await createHelix({ HELIX_REDIS_URL: redis.url });
  try {
    await helix.run(tempProject([{ id: 'a', run: 'true' }]));
    expect(fs.existsSync(path.join(helix.env.HELIX_HOME, 'redis'))).toBe(false);

    const runner = new Daemon([...builtHelix, 'serve', 'gate-runner'], helix.env);
    await runner.start(() => runner.log.includes('"Ready"'));
    await runner.stop();
    expect(runner.log).toContain('"Stopped"');

    const without = await helix.cli(['serve', 'api'], { env: { HELIX_REDIS_URL: '' } });
    expect(without).toMatchObject({ code: 4, stderr: expect.stringContaining('HELIX_REDIS_URL') });
  } finally {
    await helix.down();
    await redis.stop();
  }
});

test('a flag wins over its variable', async () => {
  const [helix, other] = await Promise.all([newHelix(), newHelix()]);
  const { HELIX_HOME: home, HELIX_PORT: port } = other.env;
  const flags = ['--home', home, '--port', port, '--token', 'from-a-flag'];
  expect(await helix.json(['up', ...flags])).toMatchObject({
    url: other.url,
    token: 'from-a-flag',
  });
  expect(await helix.json(['jobs', '--url', other.url, '--token=from-a-flag'])).toEqual([]);
  expect((await helix.cli(['jobs', '--url', other.url])).code).toBe(4);
  expect((await helix.cli(['up', '--concurrency', 'many'])).code).toBe(2);
});

test('a command that misses a script of the project is told where that is', async () => {
  const project = tempProject([{ id: 'go', run: './go.sh' }], { 'go.sh': 'true' });
  const job = await (await newHelix()).run(project, { code: 1 });
  expect(phaseOf(job, 'go').error).toContain('$HELIX_PROJECT_DIR');
});

test('a result that could not be written back is not said to be in the folder', async () => {
  const phases = [{ id: 'a', run: 'echo 1 > output/a' }];
  const project = tempProject(phases, { 'phases/a': 'a file in the way' });
  const { stdout } = await (await newHelix()).cli(['run', project]);
  expect(stdout).toContain('To download the result: helix pull');
});
