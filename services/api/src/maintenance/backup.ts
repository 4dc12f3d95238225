import { existsSync } from 'node:fs';
import { lstat, open } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { hasCode, scanFolder } from '@helix/files';
import { jobIdOf, OPEN_JOBS_KEY, openMaintenanceStore } from '@helix/store';
import { type ArchiveEntry, packEntries } from '../archive/pack.ts';
import { isFinderData } from '../archive/unpack.ts';
import type { Api } from '../jobs/api.ts';
import {
  BACKUP_FORMAT,
  type BackupEnd,
  type BackupStart,
  HOME_FOLDERS,
  HOME_ID,
} from './backup-format.ts';
import { Inventory } from './inventory.ts';

/** A backup, made as fast as it is read. Jobs go on meanwhile. */
export function packBackup(api: Api): Readable {
  return packEntries(backupEntries(api), new Date());
}

async function* backupEntries(api: Api): AsyncGenerator<ArchiveEntry> {
  const start: BackupStart = {
    format: BACKUP_FORMAT,
    version: api.build.version,
    created_at: new Date().toISOString(),
  };
  yield jsonEntry('backup.json', start);
  const jobIds = new Set<string>();
  const inventory = new Inventory(api.files);
  let entries = 1;
  for await (const entry of contents(api, inventory, jobIds)) {
    entries += 1;
    yield entry;
  }
  const end: BackupEnd = { entries, jobs: jobIds.size, left_out: inventory.damage };
  if (end.left_out.length > 0) api.settings.logger.warn(end, 'A backup lacks stored files');
  yield jsonEntry('end.json', end);
}

async function* contents(
  { settings, files, store }: Api,
  inventory: Inventory,
  jobIds: Set<string>,
): AsyncGenerator<ArchiveEntry> {
  const { home } = settings;
  let openJobs: string[] = [];
  const upkeep = await openMaintenanceStore(settings, store.archive);
  try {
    let number = 0;
    for await (const stored of upkeep.snapshot()) {
      const [key, type, values] = stored;
      const jobId = jobIdOf(key);
      if (jobId !== null) jobIds[type === 'none' ? 'delete' : 'add'](jobId);
      if (key === OPEN_JOBS_KEY) openJobs = values;
      await inventory.add(values, jobId);
      yield jsonEntry(`records/${++number}.json`, stored);
    }
  } finally {
    upkeep.close();
  }

  // After Redis, so that no job slips between the two. One that has ended since stays as Redis had it.
  for await (const { file, jobId } of inventory.addArchive(store.archive, new Set(openJobs))) {
    if (jobId !== null) jobIds.add(jobId);
    yield* homeFile(home, path.relative(home, file));
  }
  for await (const hash of inventory.wholeBlobs()) {
    const name = `home/${path.relative(home, files.locate(hash))}`;
    yield { path: name, size: files.sizeOf(hash), content: await files.open(hash) };
  }
  const logFolders = [...jobIds].map((id) => path.relative(home, files.locateLogs(id)));
  for (const folder of [...logFolders, ...HOME_FOLDERS]) {
    if (!existsSync(path.join(home, folder))) continue;
    for await (const name of scanFolder(path.join(home, folder))) {
      // Unpacking leaves these out, and would then find the archive short of files.
      if (!isFinderData(name)) yield* homeFile(home, `${folder}/${name}`);
    }
  }
  yield* homeFile(home, HOME_ID);
}

/** Logs grow and folders are published into, so this takes what is there when it is opened. */
async function* homeFile(home: string, name: string): AsyncGenerator<ArchiveEntry> {
  const file = path.join(home, name);
  let handle;
  try {
    if (!(await lstat(file)).isFile()) return;
    handle = await open(file);
    const { size, mode } = await handle.stat();
    const content = size === 0 ? [] : handle.createReadStream({ end: size - 1, autoClose: false });
    yield { path: `home/${name}`, size, executable: (mode & 0o100) !== 0, content };
  } catch (error) {
    if (!hasCode(error, 'ENOENT')) throw error;
  } finally {
    await handle?.close();
  }
}

function jsonEntry(name: string, value: unknown): ArchiveEntry {
  const bytes = Buffer.from(JSON.stringify(value));
  return { path: name, size: bytes.length, content: [bytes] };
}
