import fs from 'node:fs';
import path from 'node:path';
import { createHelix, freePort, isAlive, mustRun, phaseOf, readLines } from '../support/index.ts';
import { startCluster, startRedis, tempFolder, tempProject } from '../support/index.ts';
import { waitFor, writeFiles, type Cluster } from '../support/index.ts';

describe('a worker of its own', () => {
  let cluster: Cluster;
  beforeAll(async () => (cluster = await startCluster(['scheduler'])));
  afterAll(() => cluster.stop());

  /** A job whose first phase runs until `finish` is called. */
  async function startHeldJob() {
    const signals = tempFolder();
    const run = `echo $$ >> ${signals}/pids; until test -e ${signals}/go; do sleep 0.05; done`;
    const project_path = tempProject([
      { id: 'held', run },
      { id: 'next', run: `echo ran >> ${signals}/next` },
    ]);
    const { job_id: id } = await cluster.helix.api('/helix/execute', { json: { project_path } });
    const pids = () => readLines(signals, 'pids');
    await waitFor('the attempt', () => pids().length > 0);
    const next = () => readLines(signals, 'next');
    return { id, pids, next, finish: () => writeFiles(signals, { go: '' }) };
  }

  test('on SIGTERM it takes nothing new, and finishes what it has', async () => {
    const worker = await cluster.add('phase-runner', { HELIX_DRAIN: '10m' });
    const { id, pids, next, finish } = await startHeldJob();
    const stopped = worker.stop('SIGTERM');
    await waitFor('the worker to drain', async () =>
      (await cluster.helix.api('/helix/workers')).some(({ slots }) => slots === 0),
    );
    finish();
    await stopped;

    expect(worker.log).toContain('"msg":"Stopped"');
    await cluster.helix.waitForJob(id, (it) => it.phases[0].status === 'completed');
    // Its status says nothing here: the scheduler may have queued it before it heard of the drain.
    expect(next()).toEqual([]);

    const successor = await cluster.add('phase-runner');
    await cluster.helix.waitForJob(id, 'completed');
    expect([pids().length, next()]).toEqual([1, ['ran']]);
    await successor.stop('SIGTERM');
  });

  test('at its deadline it ends the attempt, which another worker does at no cost', async () => {
    const worker = await cluster.add('phase-runner', { HELIX_DRAIN: '0.2s' });
    const { id, pids, finish } = await startHeldJob();
    await worker.stop('SIGTERM');
    expect(worker.log).toContain('"msg":"Stopped"');
    expect(isAlive(pids()[0])).toBe(false);

    finish();
    await cluster.add('phase-runner');
    const job = await cluster.helix.waitForJob(id, 'completed');
    expect([pids().length, phaseOf(job, 'held').attempts]).toEqual([2, 1]);
  });

  test('helix health fails before it starts, while it is silent, and after it stops', async () => {
    const env = { HELIX_HOME: tempFolder() };
    const check = async () => (await cluster.helix.cli(['health', 'gate-runner'], { env })).code;
    expect(await check()).toBe(1);
    const worker = await cluster.add('gate-runner', env);
    await waitFor('the worker', () => worker.log.includes('Ready'));
    expect(await check()).toBe(0);

    process.kill(worker.pid, 'SIGSTOP');
    try {
      const longAgo = new Date(Date.now() - 16_000);
      fs.utimesSync(path.join(env.HELIX_HOME, 'run/gate-runner.pulse'), longAgo, longAgo);
      expect(await check()).toBe(1);
    } finally {
      process.kill(worker.pid, 'SIGCONT');
    }
    await waitFor('its next heartbeat', async () => (await check()) === 0);
    await worker.stop();
    expect(await check()).toBe(1);
  });
});

test('rediss:// works with a private CA, and refuses a server that the CA does not vouch for', async () => {
  const cwd = tempFolder();
  const certify = (name: string, ...more: string[]) => {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes'];
    const files = ['-keyout', `${name}.key`, '-out', `${name}.pem`, '-subj', `/CN=${name}`];
    return mustRun(['openssl', 'req', '-x509', ...key, ...files, ...more], { cwd });
  };
  await certify('ca');
  await certify(
    'redis',
    '-CA',
    'ca.pem',
    '-CAkey',
    'ca.key',
    '-addext',
    'subjectAltName=DNS:localhost',
  );
  const port = await freePort();
  const redis = await startRedis({
    'tls-port': String(port),
    'tls-cert-file': `${cwd}/redis.pem`,
    'tls-key-file': `${cwd}/redis.key`,
    'tls-auth-clients': 'no',
    requirepass: 'pass@word',
  });
  const urlAt = (host: string) => `rediss://:pass%40word@${host}:${port}`;
  const helix = await createHelix({
    HELIX_REDIS_URL: urlAt('localhost'),
    NODE_EXTRA_CA_CERTS: `${cwd}/ca.pem`,
  });
  try {
    for (const env of [{ NODE_EXTRA_CA_CERTS: '' }, { HELIX_REDIS_URL: urlAt('127.0.0.1') }]) {
      const { code, stdout } = await helix.cli(['serve', 'scheduler'], { env });
      expect([code, stdout]).toEqual([4, expect.stringContaining('certificate')]);
      expect(stdout).not.toContain('word');
    }
    const project = tempProject([{ id: 'a', run: 'date > output/a', gates: ['files_exist'] }]);
    expect((await helix.run(project)).status).toBe('completed');
  } finally {
    await helix.down();
    await redis.stop();
  }
});
