import fs from 'node:fs';
import path from 'node:path';
import { Redis } from 'ioredis';
import { createHelix, mustRun, phaseOf, readText, startRedis } from '../support/index.ts';
import { statusesOf, tempFolder, writeFiles } from '../support/index.ts';
import { upload } from './projects.ts';

// These are homes as earlier versions left them. If a test here fails, users' jobs would be lost
// in an upgrade: change the code, not the fixture.
const fixtures = path.join(import.meta.dirname, 'fixtures');

/** Puts the keys into Redis as they were, since an upgrade goes through no restore. */
async function loadRecords(socket: string, folder: string) {
  const redis = new Redis({ path: socket });
  const commands = { string: 'SET', hash: 'HSET', list: 'RPUSH', set: 'SADD', zset: 'ZADD' };
  for (const file of fs.readdirSync(folder).sort((a, b) => parseInt(a) - parseInt(b))) {
    const [key, type, values] = JSON.parse(readText(folder, file));
    await redis.del(key);
    if (type === 'stream') for (const value of values) await redis.xadd(key, '*', 'message', value);
    // The cursor is a time, and this machine's clock may be behind it.
    else if (key === 'helix:cursor') continue;
    else await redis.call(commands[type], key, ...(type === 'zset' ? values.reverse() : values));
  }
  redis.disconnect();
}

describe.each(fs.readdirSync(fixtures))('%s', (name) => {
  const backup = path.join(fixtures, name, 'backup');
  const { jobs, token } = JSON.parse(readText(fixtures, name, 'contents.json'));

  test('its jobs can be read, go on, and be reused', async () => {
    const redis = await startRedis();
    const helix = await createHelix({ HELIX_REDIS_URL: redis.url });
    const text = async (route: string) => (await helix.fetch(route)).text();
    await loadRecords(redis.socket, path.join(backup, 'records'));
    fs.cpSync(path.join(backup, 'home'), helix.env.HELIX_HOME, { recursive: true });
    writeFiles(helix.env.HOME, { go: '' });
    try {
      await helix.up();
      // This moves the finished jobs of format 1 to the archive.
      await helix.json(['gc', '--older-than', '36500d']);
      const archived = path.join(helix.env.HELIX_HOME, 'archive/jobs', jobs.finished.slice(0, 2));
      expect(fs.readdirSync(archived)).toContain(`${jobs.finished}.gz`);
      expect(phaseOf(await helix.job(jobs.finished), 'build')).toMatchObject({
        status: 'completed',
        attempts: 2,
        gates: [{ gate: 'command', passed: true }],
      });
      expect((await helix.events(jobs.finished)).at(-1).name).toBe('job_completed');
      expect(await text(`/helix/logs/${jobs.finished}`)).toContain('building');
      expect(statusesOf(await helix.job(jobs.failed))).toEqual({
        break: 'failed',
        never: 'skipped',
      });

      await helix.api(`/helix/jobs/${jobs.waiting}/phases/draft/decision`, {
        json: { action: 'approve' },
        headers: { authorization: `Bearer ${token}` },
      });
      await helix.waitForJob(jobs.waiting, 'completed');
      expect(await text(`/helix/jobs/${jobs.waiting}/phases/edit/files/text`)).toMatch(
        /^draft\nEdit the/,
      );

      await helix.waitForJob(jobs.running, 'completed');
      expect(await text(`/helix/jobs/${jobs.running}/phases/slow/files/a`)).toBe('first\n');

      const again = await helix.waitForJob(
        await upload(helix, 'finished', '&resume=true'),
        'completed',
      );
      expect(again.phases.map(({ reused }) => reused)).toEqual([true, true]);
    } finally {
      await helix.down();
      await redis.stop();
    }
  });

  test('its backup can be restored', async () => {
    const archive = path.join(tempFolder(), 'backup.tar.gz');
    await mustRun(['tar', '-czf', archive, '-C', backup, '.']);
    expect(await (await createHelix()).json(['restore', archive])).toMatchObject({ jobs: 4 });
  });
});
