// Stores a home as this version leaves it: `npx tsx tests/stored-home/make.ts NAME`.
// When the format changes, add a fixture. One of a released format must never be made again.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ensureBuilt } from '../../scripts/build/ensure-built.mjs';
import { checkout, tempFolder, writeFiles } from '../support/folders.ts';
import { createHelix } from '../support/helix.ts';
import { mustRun } from '../support/processes.ts';
import { waitFor } from '../support/waiting.ts';
import { upload } from './projects.ts';

const [name] = process.argv.slice(2);
if (!name) throw new Error('Name the fixture, such as format-1.');
const fixture = path.join(import.meta.dirname, 'fixtures', name);
const scratch = (process.env.TMPDIR = tempFolder());

await ensureBuilt();
// A copy without the shipped skills, which every project with an agent would store.
const installation = tempFolder();
for (const part of ['package.json', 'dist', 'config']) {
  fs.cpSync(path.join(checkout, part), path.join(installation, part), { recursive: true });
}
// Workers are named after their machine.
const renamed = ['sh', '-c', 'hostname fixture && exec "$@"', 'sh'];
const helix = await createHelix({}, [
  ...['unshare', '--uts', '--map-root-user', ...renamed],
  ...[process.execPath, path.join(installation, 'dist/helix.js')],
]);

try {
  await helix.up();
  const jobs = {
    finished: await upload(helix, 'finished'),
    failed: await upload(helix, 'failed'),
    waiting: await upload(helix, 'waiting'),
    running: await upload(helix, 'running'),
  };
  await helix.waitForJob(jobs.finished, 'completed');
  await helix.waitForJob(jobs.failed, 'failed');
  await helix.waitForJob(jobs.waiting, 'waiting');
  await waitFor('the slow phase', async () =>
    (await (await helix.fetch(`/helix/logs/${jobs.running}`)).text()).includes('asleep'),
  );
  await helix.json(['gc']);
  const { token } = await helix.json(['token', 'create', 'fixture', '--role', 'operator']);
  const { file } = await helix.json(['backup', 'backup.tar.gz']);

  fs.rmSync(fixture, { recursive: true, force: true });
  writeFiles(fixture, { 'contents.json': { jobs, token }, 'backup/backup.json': '' });
  await mustRun(['tar', '-xzf', file, '-C', path.join(fixture, 'backup')]);
} finally {
  await helix.down();
  fs.rmSync(scratch, { recursive: true });
}

for (const entry of fs.readdirSync(fixture, { recursive: true, withFileTypes: true })) {
  const bytes = entry.isFile() ? fs.readFileSync(path.join(entry.parentPath, entry.name)) : '';
  const text = String(entry.name.endsWith('.gz') ? gunzipSync(bytes) : bytes);
  const trace = [scratch, checkout, `@${os.hostname()}.`].find((it) => text.includes(it));
  if (trace) throw new Error(`${entry.name} names ${trace}, which is of this machine.`);
}
