import fs from 'node:fs';
import { mkdir, mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { namesIn, staysInside } from '@helix/files';
import type { Settings } from '@helix/project';
import { removeFolder } from '@helix/workspace';
import type { ReadEntry } from 'tar';
import {
  ArchiveError,
  LimitCounter,
  readArchive,
  readUpload,
  type TreeLimits,
  unsound,
  type Visit,
} from './read-archive.ts';

const ABANDONED_AFTER_MS = 24 * 3_600_000;
/** What an archive's own names and bytes can cause, as opposed to a full disk. */
const BAD_ARCHIVE = /^(Z_|TAR_|EEXIST|ENOTDIR|EISDIR|ENAMETOOLONG|EILSEQ|ERR_INVALID_ARG_VALUE)/;

/** Unpacks a gzipped tar archive into a folder called `name`, which is gone after `use`. */
export async function withUnpacked<T>(
  body: Readable,
  { home, limits }: Pick<Settings, 'home' | 'limits'>,
  name: string,
  use: (folder: string) => Promise<T>,
): Promise<T> {
  await mkdir(uploadsFolder(home), { recursive: true, mode: 0o700 });
  const scratch = await mkdtemp(path.join(uploadsFolder(home), 'upload-'));
  try {
    const folder = path.join(scratch, 'unpacked', name);
    await mkdir(folder, { recursive: true });
    const copy = path.join(scratch, 'archive');
    await writeInto(folder, limits, (write) => readUpload(body, copy, limits, write));
    return await use(folder);
  } finally {
    await removeFolder(scratch);
  }
}

/** Removes what uploads left behind when an API was killed. */
export async function sweepUploads(home: string): Promise<void> {
  for (const name of await namesIn(uploadsFolder(home))) {
    const folder = path.join(uploadsFolder(home), name);
    const changed = fs.statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - changed > ABANDONED_AFTER_MS) await removeFolder(folder);
  }
}

export function uploadsFolder(home: string): string {
  return path.join(home, 'uploads');
}

export function unpack(body: Readable, folder: string, limits: TreeLimits): Promise<void> {
  return writeInto(folder, limits, (write) => readArchive(body, limits, write));
}

async function writeInto(
  folder: string,
  limits: TreeLimits,
  read: (write: Visit) => Promise<void>,
): Promise<void> {
  const writer = new EntryWriter(folder, limits);
  try {
    await read((entry) => writer.add(entry));
    writer.makeLinks();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    if (!BAD_ARCHIVE.test(code)) throw error;
    throw unsound(message.replaceAll(`${folder}/`, ''));
  } finally {
    writer.closeFile();
  }
}

/** Writes synchronously, so that nothing is still in flight when a refused upload is removed. */
class EntryWriter {
  readonly #root: string;
  readonly #counter: LimitCounter;
  readonly #links = new Map<string, string>();
  #descriptor: number | null = null;

  constructor(root: string, limits: TreeLimits) {
    this.#root = root;
    this.#counter = new LimitCounter(limits);
  }

  add(entry: ReadEntry): void {
    this.closeFile();
    const name = confined(entry.path);
    const file = path.join(this.#root, name);
    const isFolder = entry.type === 'Directory';
    this.#counter.addEntry(entry);
    fs.mkdirSync(isFolder ? file : path.dirname(file), { recursive: true });

    if (isFolder || isFinderData(name)) {
      entry.resume();
    } else if (['File', 'OldFile', 'ContiguousFile'].includes(entry.type)) {
      const descriptor = fs.openSync(file, 'w', (entry.mode ?? 0) & 0o100 ? 0o755 : 0o644);
      this.#descriptor = descriptor;
      entry.on('data', (chunk: Buffer) => fs.writeFileSync(descriptor, chunk));
    } else {
      this.#addLink(name, entry);
      entry.resume();
    }
  }

  /** Links come last, when all folders exist. So nothing can be written through one. */
  makeLinks(): void {
    for (const [name, target] of this.#links) fs.symlinkSync(target, path.join(this.#root, name));
  }

  closeFile(): void {
    if (this.#descriptor !== null) fs.closeSync(this.#descriptor);
    this.#descriptor = null;
  }

  #addLink(name: string, { type, linkpath = '' }: ReadEntry): void {
    if (type === 'SymbolicLink') {
      const target = path.posix.normalize(linkpath);
      if (!staysInside(name, target)) throw refusal(name, `is a link to ${linkpath}, outside it`);
      this.#links.set(name, target);
    } else if (type === 'Link') {
      const source = path.join(this.#root, confined(linkpath));
      const stats = fs.statSync(source, { throwIfNoEntry: false });
      if (!stats?.isFile()) throw refusal(name, `is a link to ${linkpath}, which it lacks`);
      this.#counter.addBytes(stats.size);
      fs.copyFileSync(source, path.join(this.#root, name));
    } else {
      throw refusal(name, 'is not a file, a folder or a link');
    }
  }
}

function confined(name: string): string {
  const parts = name.split('/').filter((part) => part !== '' && part !== '.');
  if (name.startsWith('/') || parts.includes('..')) throw refusal(name, 'leads outside it');
  return parts.join('/');
}

/** The tar of macOS puts a `._NAME` beside each file that has extended attributes. */
export function isFinderData(name: string): boolean {
  return path.posix.basename(name).startsWith('._');
}

function refusal(name: string, problem: string): ArchiveError {
  return new ArchiveError(`The archive is refused: ${JSON.stringify(name)} ${problem}.`);
}
