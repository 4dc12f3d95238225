import fs from 'node:fs';
import path from 'node:path';
import { findRedis } from '../../packages/cli/src/local/private-redis.ts';
import { findRedisDamage, keepCopy } from '../../packages/cli/src/local/redis-files.ts';
import { builtHelix, createHelix, Daemon, mustRun, readText } from '../support/index.ts';
import { tempFolder, tempProject, waitFor, writeFiles } from '../support/index.ts';

const quick = () => tempProject([{ id: 'a', run: 'echo hello' }]);
const asking = () => tempProject([{ id: 'a', run: 'echo hello', requires_approval: true }]);

describe("damage to Redis's files", () => {
  const original = tempFolder();
  const LOG = 'redis/appendonlydir/appendonly.aof.1.incr.aof';
  let archived: string, early: string, late: string, beforeLate: number;

  beforeAll(async () => {
    const helix = await createHelix({ HELIX_HOME: original });
    early = (await helix.run(asking(), { code: 3 })).job_id;
    archived = (await helix.run(quick())).job_id;
    await helix.json(['gc']);
    beforeLate = fs.statSync(path.join(original, LOG)).size;
    late = (await helix.run(asking(), { code: 3 })).job_id;
    await helix.down();
  });

  const overwrite = (file: string, at: number, text: string) => {
    const bytes = fs.readFileSync(file);
    bytes.write(text, at, 'latin1');
    fs.writeFileSync(file, bytes);
  };
  const DAMAGE: Record<string, [(home: string) => void, RegExp, () => string[]]> = {
    'a cut between two commands': [
      (home) => fs.truncateSync(`${home}/${LOG}`, beforeLate),
      /incr.aof has been cut from \d+ to \d+ bytes/,
      () => [late],
    ],
    'changed bytes in the record of a job that was archived later': [
      (home) => {
        const bytes = fs.readFileSync(`${home}/${LOG}`);
        const at = bytes.indexOf('"status":"running"', bytes.indexOf(`{"id":"${archived}"`));
        overwrite(`${home}/${LOG}`, at, '\xff\0\0\0');
      },
      /incr.aof is damaged from byte/,
      () => [late],
    ],
    'a damaged manifest': [
      (home) => overwrite(`${home}/redis/appendonlydir/appendonly.aof.manifest`, 0, 'rubbish'),
      /manifest is damaged/,
      () => [],
    ],
    'a damaged snapshot': [
      (home) => overwrite(`${home}/redis/appendonlydir/appendonly.aof.1.base.rdb`, 30, 'rubbish'),
      /base.rdb is damaged/,
      () => [early, late],
    ],
  };

  test.each(Object.keys(DAMAGE))('%s is named and repaired', async (name) => {
    const [damage, words, lostJobs] = DAMAGE[name];
    const helix = await createHelix();
    const home = helix.env.HELIX_HOME;
    await mustRun(['cp', '-a', `${original}/.`, home]);
    damage(home);
    const damaged = fs.readFileSync(`${home}/${LOG}`);
    try {
      const doctor = await helix.cli(['doctor']);
      expect([doctor.code, doctor.stdout]).toEqual([4, expect.stringMatching(words)]);

      const { stdout, stderr } = await helix.cli(['jobs', '--json']);
      const lost = lostJobs().sort();
      expect(stderr).toMatch(words);
      expect(stderr).toContain('helix trigger list');
      expect(stderr).toContain(lost.length > 0 ? `: ${lost.join(', ')}.` : 'No job');
      const statuses = { [late]: 'waiting', [archived]: 'completed', [early]: 'waiting' };
      expect(JSON.parse(stdout).map(({ job_id, status }) => [job_id, status])).toEqual(
        [late, archived, early].filter((id) => !lost.includes(id)).map((id) => [id, statuses[id]]),
      );
      const copy = /as they were are in (\S+)\. /.exec(stderr)[1];
      expect(fs.readFileSync(path.join(copy, LOG.slice('redis/'.length))).equals(damaged)).toBe(
        true,
      );
      await helix.run(quick());
    } finally {
      await helix.down();
    }
    expect((await helix.cli(['doctor'])).stdout).toMatch(/Redis +ok[^]*repair +warning/);
  });

  test('a repair that was cut off is finished, so that no archived job runs again', async () => {
    const helix = await createHelix();
    const home = helix.env.HELIX_HOME;
    await mustRun(['cp', '-a', `${original}/.`, home]);
    DAMAGE['changed bytes in the record of a job that was archived later'][0](home);
    const damage = findRedisDamage(home, await findRedis());
    keepCopy(home, damage.description);
    damage.repair();
    try {
      expect((await helix.cli(['jobs'])).stderr).toContain(`before: ${late}.`);
      expect((await helix.job(archived)).status).toBe('completed');
      await helix.down();
      expect((await helix.cli(['jobs'])).stderr).not.toContain('damaged');
    } finally {
      await helix.down();
    }
  });
});

test('on a full disk, status, doctor and gc work and name the cause, and jobs go on later', async () => {
  const disk = tempFolder();
  const mount = `mount -t tmpfs -o size=16m none ${disk} && echo mounted && exec sleep 600`;
  const holder = new Daemon(['unshare', '--mount', '--map-root-user', 'sh', '-c', mount]);
  await holder.start(() => holder.log.includes('mounted'));
  const inside = [
    'nsenter',
    `--target=${holder.pid}`,
    '--mount',
    '--user',
    '--preserve-credentials',
  ];
  const env = { HELIX_HOME: `${disk}/home`, HELIX_WORK_ROOT: tempFolder() };
  const cache = writeFiles(`${env.HELIX_WORK_ROOT}/cache-0123456789abcdef/setup/entry`, { a: 'a' });
  const yesterday = new Date(Date.now() - 86_400_000);
  fs.utimesSync(cache, yesterday, yesterday);
  const helix = await createHelix(env, [...inside, ...builtHelix]);
  const fill = () => mustRun([...inside, 'sh', '-c', `cat /dev/zero >> ${disk}/filler; true`]);
  const fromOutside = `/proc/${holder.pid}/root${disk}`;
  const cause = expect.stringContaining(`The disk that holds ${disk}/home is full`);
  try {
    const project = quick();
    const [old] = [await helix.run(project), await helix.run(project)];
    const waiting = (await helix.run(asking(), { code: 3 })).job_id;
    await helix.json(['gc']);

    for (const restarts of [false, true]) {
      await fill();
      await waitFor('the reserve to go', () => !fs.existsSync(`${fromOutside}/home/run/reserve`));
      if (restarts) {
        await helix.down();
        helix.env.HELIX_WORK_ROOT = `${disk}/work`;
      }
      await fill();
      await waitFor('Redis', async () => (await helix.cli(['status', waiting])).code === 0);
      expect(await helix.cli(['status', waiting])).toMatchObject({ code: 0, stderr: cause });
      expect(await helix.cli(['doctor'])).toMatchObject({ code: 4, stdout: cause });
      expect(await helix.cli(['run', quick()])).toMatchObject({ code: 4, stderr: cause });
      const gc = await helix.cli(['gc', '--older-than', restarts ? '0s' : '9d']);
      expect(gc).toMatchObject({ code: 0, stderr: cause });
    }
    expect((await helix.fetch(`/helix/jobs/${old.job_id}`)).status).toBe(404);
    // It is on another disk, so its removal would free nothing.
    expect(fs.existsSync(cache)).toBe(true);

    fs.rmSync(`${fromOutside}/filler`);
    await waitFor('room', async () => (await helix.cli(['approve', waiting, 'a'])).code === 0);
    await helix.waitForJob(waiting, 'completed');
    const lines = readText(fromOutside, 'home/logs/helix.log').trimEnd().split('\n');
    expect(lines.map((line) => JSON.parse(line).msg)).toContain('The disk has room again');
  } finally {
    await helix.down();
    await holder.stop();
  }
});
