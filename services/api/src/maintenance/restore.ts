import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rename } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import {
  DiskStore,
  forEachConcurrent,
  hashFile,
  namesIn,
  scanFolder,
  syncPath,
} from '@helix/files';
import {
  Archive,
  ARCHIVE_FOLDER,
  openMaintenanceStore,
  type StoredKey,
  type StoreSettings,
} from '@helix/store';
import { removeFolder } from '@helix/workspace';
import { ArchiveError } from '../archive/read-archive.ts';
import { unpack } from '../archive/unpack.ts';
import { BACKUP_FORMAT, BackupEnd, BackupStart, HOME_FOLDERS, HOME_ID } from './backup-format.ts';

const NO_LIMITS = { treeBytes: Infinity, treeFiles: Infinity };
const RESTORED_PARTS = ['files', ARCHIVE_FOLDER, ...HOME_FOLDERS, HOME_ID];

/** The archive or the place is not fit for a restore. Nothing has been changed. */
export class RestoreRefusal extends Error {}

export interface Restored extends BackupStart, Omit<BackupEnd, 'entries'> {}

/** Settings may be there, and so may what a command leaves that started no service. */
export function refuseUnlessEmpty(home: string): void {
  const found = [...RESTORED_PARTS, 'redis'].find((name) => existsSync(path.join(home, name)));
  if (!found) return;
  throw new RestoreRefusal(
    `${home} is in use: it has ${found}. Set HELIX_HOME to a new folder, and restore into that.`,
  );
}

/** Checks the whole archive first. Only then does it call `reachRedis` and write anything. */
export async function restoreBackup(
  archive: Readable,
  home: string,
  reachRedis: () => Promise<StoreSettings>,
): Promise<Restored> {
  const staging = await mkdtemp(path.join(home, 'restoring-'));
  try {
    await unpack(archive, staging, NO_LIMITS).catch((error: unknown) => {
      throw error instanceof ArchiveError ? damaged('it is not a whole .tar.gz archive') : error;
    });
    const restored = await verify(staging);
    const upkeep = await openMaintenanceStore(await reachRedis(), new Archive(home));
    try {
      if (await upkeep.loadIfEmpty(records(staging), () => moveIn(staging, home))) return restored;
    } finally {
      upkeep.close();
    }
    throw new RestoreRefusal(
      'The Redis of HELIX_REDIS_URL already has data of HELIX. Name an empty Redis or database, ' +
        'and start no service on it before the restore.',
    );
  } finally {
    await removeFolder(staging);
  }
}

async function verify(staging: string): Promise<Restored> {
  const first = await readJson(staging, 'backup.json');
  const { format } = BackupStart.pick({ format: true }).safeParse(first).data ?? {};
  if (format !== undefined && format > BACKUP_FORMAT) {
    throw new RestoreRefusal(
      `The backup has format ${format}, and this HELIX knows format ${BACKUP_FORMAT}. Upgrade HELIX.`,
    );
  }
  const start = BackupStart.safeParse(first).data;
  if (!start) throw new RestoreRefusal('This archive is not one that `helix backup` wrote.');

  const end = BackupEnd.safeParse(await readJson(staging, 'end.json')).data;
  const names: string[] = [];
  for await (const name of scanFolder(staging)) names.push(name);
  if (!end || end.entries > names.length - 1) throw damaged('some of its files are missing');

  const files = new DiskStore(path.join(staging, 'home', 'files'));
  for await (const hash of files.listBlobs()) {
    const found = await hashFile(files.locate(hash));
    if (found.hash !== hash) throw damaged(`the file ${hash} has changed`);
  }
  const inHome = names.filter((name) => name.startsWith('home/'));
  const paths = new Set(inHome.flatMap((name) => [name, path.dirname(name)]));
  await forEachConcurrent([...paths], (name) => syncPath(path.join(staging, name)));
  return { ...start, jobs: end.jobs, left_out: end.left_out };
}

async function* records(staging: string): AsyncGenerator<StoredKey> {
  const folder = path.join(staging, 'records');
  for (const name of (await namesIn(folder)).sort((a, b) => parseInt(a) - parseInt(b))) {
    yield JSON.parse(await readFile(path.join(folder, name), 'utf8')) as StoredKey;
  }
}

async function moveIn(staging: string, home: string): Promise<void> {
  for (const part of RESTORED_PARTS) {
    const source = path.join(staging, 'home', part);
    if (existsSync(source)) await rename(source, path.join(home, part));
  }
  await syncPath(home);
}

function readJson(staging: string, name: string): Promise<unknown> {
  return readFile(path.join(staging, name), 'utf8')
    .then((text): unknown => JSON.parse(text))
    .catch(() => null);
}

function damaged(reason: string): RestoreRefusal {
  return new RestoreRefusal(`The backup can't be used: ${reason}. Nothing was restored.`);
}
