import fs from 'node:fs';
import path from 'node:path';
import { checkout, cleanEnvironment, Daemon, readText } from '../support/index.ts';
import { DOWNLOAD_TEST_MS, mustDownload } from '../support/index.ts';
import { runProgram, startCluster, tempFolder, waitFor } from '../support/index.ts';
import { ContainerHost } from './container-host.ts';

const lab = `${tempFolder({ 'lab.yaml': { benches: [{ name: 'desk', tools: ['serial'] }] } })}/lab.yaml`;
const secrets = { HELIX_TOKEN: 'the-token', REDIS_PASSWORD: 'the-password' };

async function composeProgram() {
  const program = path.join(checkout, '.cache/bin/docker-compose');
  const install =
    'root=$PWD; . scripts/system/packages.sh; conda_install docker-compose docker-compose';
  if (fs.existsSync(program)) return program;
  await mustDownload(['sh', '-c', install], { cwd: checkout }).catch(({ message }) => {
    throw new Error(`${message}Put micromamba on PATH, or link docker-compose at ${program}.`);
  });
  return program;
}

/** `config` only reads the file. It runs in a copy, away from a developer's own .env. */
async function composeConfig(variables: object) {
  const cwd = tempFolder({ 'docker-compose.yml': readText(checkout, 'docker-compose.yml') });
  const env = cleanEnvironment({
    DOCKER_HOST: `unix://${cwd}/no-engine`,
    HELIX_LAB: lab,
    ...variables,
  });
  return runProgram([await composeProgram(), '--profile', 'lab', 'config', '--format', 'json'], {
    cwd,
    env,
  });
}

let services: Record<string, any>;
beforeAll(async () => {
  const { stdout, stderr, code } = await composeConfig(secrets);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  services = JSON.parse(stdout).services;
}, DOWNLOAD_TEST_MS);

test('the compose file needs its secrets, runs nothing as root, and publishes only the API', async () => {
  expect((await composeConfig({ HELIX_TOKEN: 'x' })).stderr).toContain(
    'Put REDIS_PASSWORD in .env',
  );
  const having = (key: string) => Object.keys(services).filter((name) => services[name][key]);
  expect(having('ports')).toEqual(['api']);
  expect(services.api.ports[0].host_ip).toBe('127.0.0.1');
  expect([having('profiles'), having('devices')]).toEqual([['hardware-lab'], ['hardware-lab']]);
  // Either would keep --scale from working.
  expect(having('container_name')).toEqual([]);
  expect(having('volumes')).toEqual(['api', 'hardware-lab', 'redis']);
  for (const { user, build } of Object.values(services)) {
    expect(['node', 'redis']).toContain(user);
    if (build) expect(readText(checkout, 'Dockerfile')).toContain(` AS ${build.target}\n`);
  }
});

test('its services, each with its own network and folders, run a job for a remote client', async () => {
  const host = await ContainerHost.open([...Object.keys(services), 'phase-runner-2', 'laptop']);
  async function up(name: string, service = services[name]) {
    const volumes = service.volumes?.filter(({ source }) => !source.startsWith('/dev/'));
    const container = await host.start(name, { ...service, volumes });
    await waitFor(`${name} to be healthy`, container.isHealthy, 60_000);
    return container;
  }
  try {
    const redis = await up('redis');
    const [api] = await Promise.all([up('api'), up('scheduler')]);
    const workers = ['phase-runner', 'gate-runner', 'hardware-lab'].map((name) => up(name));
    await Promise.all([...workers, up('phase-runner-2', services['phase-runner'])]);
    expect(api.daemon.log).not.toContain('a crash can lose jobs');
    const stranger = await redis.exec('env', '-u', 'REDISCLI_AUTH', 'redis-cli', 'ping');
    expect(stranger.stdout).toContain('NOAUTH');

    const where = 'echo $(uname -n) $(readlink /proc/self/ns/net) > output/where';
    const alone = 'test ! -e /srv/work && test ! -e /var/lib/helix/files';
    const work = tempFolder({
      'demo/greeting': 'hello\n',
      'demo/phases.yaml': {
        phases: [
          {
            id: 'build',
            run: `${alone} && ${where} && tr a-z A-Z < "$HELIX_PROJECT_DIR/greeting" > output/loud`,
            gates: [{ type: 'command', command: `${alone} && grep HELLO output/loud` }],
          },
          { id: 'bench', tools: ['serial'], run: `${where} && cp input/build/loud output/seen` },
        ],
      },
    });
    const laptop = await host.start('laptop', {
      command: [],
      entrypoint: ['sleep', '600'],
      environment: { HELIX_URL: 'http://api:8001', HELIX_TOKEN: secrets.HELIX_TOKEN },
      volumes: [{ type: 'bind', source: work, target: '/srv/work' }],
    });
    const ran = await laptop.exec('helix', 'run', '/srv/work/demo', '--json');
    expect(ran.code === 0 || ran).toBe(true);
    const id = JSON.parse(ran.stdout).job_id;
    expect(await laptop.exec('helix', 'pull', id, '--tree', '/srv/work/result')).toMatchObject({
      code: 0,
    });
    expect(readText(work, 'result/seen')).toBe('HELLO\n');
    const [machine, network] = readText(work, 'result/where').trim().split(' ');
    expect(machine).toBe('hardware-lab');
    expect(network).not.toBe(fs.readlinkSync(`/proc/${api.daemon.pid}/ns/net`));

    const backup = await api.exec('sh', '-c', 'helix backup - | tar -tz');
    expect(backup.stdout).toMatch(/^backup\.json\n.*\nend\.json\n$/s);
    const { stdout } = await api.exec('node', '-e', METRICS);
    expect(stdout).toContain('helix_workers{pool="phase-runner"} 2\n');
    expect(stdout).toContain('helix_bench_status{bench="desk",status="free"} 1\n');
    expect(stdout).toMatch(/^helix_bench_busy_seconds_total{bench="desk"} [\d.]*[1-9]/m);
  } finally {
    await host.close();
  }
}, 240_000);

const METRICS = `const { HELIX_URL: url, HELIX_TOKEN: token } = process.env;
fetch(url + '/metrics', { headers: { authorization: 'Bearer ' + token } })
  .then((response) => response.text()).then(console.log)`;

test("systemd accepts the lab machine's unit, and its command serves the benches", async () => {
  const file = path.join(checkout, 'deploy/helix-lab.service');
  const verdict = await runProgram(['systemd-analyze', 'verify', file]);
  expect(verdict.code).toBe(0);
  expect(verdict.stderr).not.toContain('helix-lab');

  const values = (key: string) =>
    [...readText(file).matchAll(new RegExp(`^${key}=(.*)$`, 'gm'))].map(([, value]) => value);
  const bin = tempFolder();
  fs.symlinkSync(path.join(checkout, 'dist/helix.js'), path.join(bin, 'helix'));
  const cluster = await startCluster(['scheduler']);
  const { PATH, HELIX_URL, HELIX_TOKEN, HELIX_HOME, TMPDIR } = cluster.helix.env;
  const worker = new Daemon(values('ExecStart')[0].split(' '), {
    ...Object.fromEntries(values('Environment').map((pair) => pair.split('='))),
    ...{ HELIX_REDIS_URL: cluster.redis.url, HELIX_URL, HELIX_TOKEN },
    ...{ PATH: `${bin}:${PATH}`, HELIX_HOME, TMPDIR, HELIX_LAB: lab },
  });
  try {
    await worker.start(async () => (await cluster.helix.api('/helix/lab')).benches.length > 0);
    await worker.stop();
    await waitFor('its last line', () => worker.log.includes('"msg":"Stopped"'));
  } finally {
    await worker.stop();
    await cluster.stop();
  }
});
