import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fs from 'node:fs';
import {
  createHelix,
  helixForFile,
  readLines,
  tempFolder,
  tempProject,
  waitFor,
  writeFiles,
} from '../support/index.ts';

const helix = await helixForFile();

const triggerOf = async (id: string, on = helix) =>
  (await on.api('/helix/triggers')).find((it) => it.id === id);

test('a schedule that could never run is refused, and says why', async () => {
  const project = tempProject([{ id: 'a', run: 'true' }]);
  const add = async (fields: object) => {
    const json = { kind: 'schedule', cron: '0 2 * * *', project_path: project, ...fields };
    const response = await helix.fetch('/helix/triggers', { json });
    return `${response.status} ${(await response.json()).detail}`;
  };
  expect(await add({ cron: '0 2 *' })).toMatch(/^422 .*needs five fields/);
  expect(await add({ cron: '0 25 * * *' })).toMatch(/^422 .*25/);
  expect(await add({ cron: '0 0 31 2 *' })).toMatch(/^422 The schedule "0 0 31 2 \*"/);
  expect(await add({ time_zone: 'Mars/Base' })).toMatch(/^422 There is no time zone/);
  expect(await add({ params: { board: 'f7' } })).toMatch(/^422 .*board/);
  expect(await add({ repo: 'https://me:tangerine@127.0.0.1/a/b' })).toMatch(
    /^422 .*may hold no login/,
  );
  expect(await add({ project_path: tempFolder() })).toMatch(/^404 /);
  expect(await helix.cli(['trigger', 'add', project])).toMatchObject({ code: 2 });
  expect(await helix.cli(['trigger', 'remove', 'none'])).toMatchObject({ code: 2 });
  expect(await helix.json(['trigger', 'list'])).toEqual([]);
});

test("a schedule keeps its caller's time zone", async () => {
  const project = tempProject([{ id: 'a', run: 'true' }]);
  const { id, next_run } = await helix.json(['trigger', 'add', '--cron', '0 2 1 1 *', project], {
    env: { TZ: 'Asia/Tokyo' },
  });
  expect(next_run).toMatch(/-12-31T17:00:00/);
  expect((await helix.cli(['trigger', 'list'])).stdout).toMatch(
    /0 2 1 1 \* \(Asia\/Tokyo\).*never/,
  );
  await helix.json(['trigger', 'remove', id]);
});

test('a run is skipped while the last one goes on, and none starts after the removal', async () => {
  const trace = tempFolder();
  const run = `echo "$HELIX_PARAM_BOARD $KEY" >> ${trace}/runs; until test -e ${trace}/go; do sleep 0.1; done`;
  const project = tempProject([{ id: 'a', run, secrets: ['KEY'] }], {
    'project.yaml': { params: { board: { default: 'f4' } } },
  });
  const args = ['trigger', 'add', '--cron', '* * * * * *', project, '--param', 'board=f7'];
  const { id } = await helix.json(args, { env: { KEY: 'tangerine-4711' } });
  await waitFor('a skipped run', async () => /skipped/.test((await triggerOf(id)).last_error));
  await waitFor('the first run', () => readLines(trace, 'runs').length);
  expect(await helix.api('/helix/jobs')).toHaveLength(1);
  writeFiles(trace, { go: '' });
  await waitFor('a second run', () => readLines(trace, 'runs').length > 1);
  expect(readLines(trace, 'runs')[1]).toBe('f7 tangerine-4711');
  await helix.json(['trigger', 'remove', id]);
  const count = (await helix.api('/helix/jobs')).length;
  await sleep(2000);
  expect(await helix.api('/helix/jobs')).toHaveLength(count);
  const redis = path.join(helix.env.HELIX_HOME, 'redis');
  const files = fs
    .readdirSync(redis, { recursive: true, withFileTypes: true })
    .filter((it) => it.isFile());
  const stored = files
    .map((it) => fs.readFileSync(path.join(it.parentPath ?? it.path, it.name), 'latin1'))
    .join();
  expect([stored.includes(`"id":"${id}"`), stored.includes('tangerine')]).toEqual([true, false]);
});

/** A backup with a schedule that has yet to run: in three seconds in a row, and then not for an hour. */
async function backupWithSchedule(aheadMs = 2000) {
  const project = tempProject([{ id: 'a', run: 'true' }]);
  const first = new Date(Math.ceil(Date.now() / 1000) * 1000 + aheadMs);
  if (first.getUTCSeconds() > 57) first.setUTCSeconds(60);
  const cron = `${first.getUTCSeconds()}-${first.getUTCSeconds() + 2} ${first.getUTCMinutes()} * * * *`;
  const json = { kind: 'schedule', cron, project_path: project, time_zone: 'UTC' };
  const { id } = await helix.api('/helix/triggers', { json });
  const archive = path.join(tempFolder(), 'backup.tar.gz');
  fs.writeFileSync(archive, Buffer.from(await (await helix.fetch('/helix/backup')).arrayBuffer()));
  const wasInTime = Date.now() < first.getTime();
  await helix.api(`/helix/triggers/${id}`, { method: 'DELETE' });
  return wasInTime ? { id, project, first, archive } : backupWithSchedule(aheadMs * 2);
}

test('a schedule is in a backup, and makes up one of the runs that it missed', async () => {
  const { id, project, first, archive } = await backupWithSchedule();
  const restored = await createHelix();
  try {
    await restored.json(['restore', archive]);
    await restored.down();
    await sleep(first.getTime() + 2500 - Date.now());
    await restored.up();
    const trigger = await waitFor('the run', async () => {
      const it = await triggerOf(id, restored);
      return it.last_job_id && it;
    });
    await restored.waitForJob(trigger.last_job_id, 'completed');
    expect(Date.parse(trigger.next_run)).toBe(first.getTime() + 3_600_000);
    expect(await restored.api(`/helix/jobs?project=${path.basename(project)}`)).toHaveLength(1);
  } finally {
    await restored.down();
  }
});
