// Reading, writing, syncing and listing files on this machine's disk.
import {
  closeSync,
  existsSync,
  fsync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  unlinkSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { hasCode } from './errors.ts';
import { yieldPeriodically } from './pacing.ts';

/** Files up to this size are handled in memory, larger ones as streams. */
export const SMALL_BYTES = 256 * 1024;

const flush = promisify(fsync);

/** Reading into this costs less than asking a file for its size first. */
const scratch = Buffer.allocUnsafeSlow(SMALL_BYTES + 1);

/** Null if the file is too large to be handled in memory. */
export function readIfSmall(file: string): Buffer | null {
  const descriptor = openSync(file, 'r');
  try {
    for (let length = 0; length <= SMALL_BYTES;) {
      const count = readSync(descriptor, scratch, length, scratch.length - length, length);
      if (count === 0) return Buffer.from(scratch.subarray(0, length));
      length += count;
    }
    return null;
  } finally {
    closeSync(descriptor);
  }
}

export function writeNewFile(file: string, bytes: Uint8Array, executable: boolean): void {
  const descriptor = createFile(file, executable);
  try {
    for (let done = 0; done < bytes.length;) done += writeSync(descriptor, bytes, done);
  } finally {
    closeSync(descriptor);
  }
}

/** Replaces what is there. Opening it instead would write through a link. */
export function createFile(file: string, executable: boolean): number {
  try {
    return openSync(file, 'wx', modeOf(executable));
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error;
    unlinkSync(file);
    return openSync(file, 'wx', modeOf(executable));
  }
}

export function modeOf(executable: boolean): number {
  return executable ? 0o755 : 0o644;
}

/** Flushes a file's bytes, or a folder's list of names, to the disk. */
export async function syncPath(target: string): Promise<void> {
  const descriptor = openSync(target, 'r');
  try {
    await flush(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Makes a folder that a power cut will not take back. */
export async function makeDurableFolder(folder: string): Promise<void> {
  const first = await mkdir(folder, { recursive: true, mode: 0o700 });
  if (first === undefined) return;
  for (let made = folder; made.length >= first.length; made = path.dirname(made)) {
    await syncPath(path.dirname(made));
  }
}

/** After a power cut the file has its old bytes or its new ones. It may have only one writer. */
export async function replaceFile(file: string, bytes: Uint8Array): Promise<void> {
  const folder = path.dirname(file);
  if (!existsSync(folder)) await makeDurableFolder(folder);
  const draft = `${file}.part`;
  try {
    if (bytes.length > SMALL_BYTES) await writeFile(draft, bytes, { mode: 0o600 });
    else writeFileSync(draft, bytes, { mode: 0o600 });
    await syncPath(draft);
    renameSync(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
  await syncPath(folder);
}

export type Skip = (path: string, isFolder: boolean) => boolean;

/** The relative path of everything below a folder that is not a folder. No link is followed. */
export async function* scanFolder(root: string, skip?: Skip): AsyncGenerator<string> {
  const pace = yieldPeriodically();
  const prefixes = [''];
  for (const prefix of prefixes) {
    for (const item of readdirSync(`${root}/${prefix}`, { withFileTypes: true })) {
      const path = prefix + item.name;
      if (skip?.(path, item.isDirectory())) continue;
      if (item.isDirectory()) prefixes.push(`${path}/`);
      else yield path;
      await pace();
    }
  }
}

/** A folder that is not there holds nothing. */
export async function namesIn(folder: string): Promise<string[]> {
  try {
    return await readdir(folder);
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return [];
    throw error;
  }
}
