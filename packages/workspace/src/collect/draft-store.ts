// Stores the files of an agent that is still at work. Unlike collecting, this changes none of them.
import {
  createReadStream,
  createWriteStream,
  lstatSync,
  mkdirSync,
  readlinkSync,
  type Stats,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import {
  type Entry,
  forEachConcurrent,
  hasCode,
  isSafePath,
  LimitError,
  staysInside,
} from '@helix/files';
import type { TaskContext } from '../task-context.ts';
import { openPlainFile } from './open-plain-file.ts';
import { removeSecrets, type Secrets } from './secret-files.ts';

/** A file is stored whole. So a larger one, such as a growing log, waits until it has stopped changing. */
const LARGE_BYTES = 8 * 1024 * 1024;
/** A file's times are too coarse to tell two writes apart that are this close. */
const SETTLED_MS = 50;

export interface DraftRequest {
  secrets: Secrets;
  /** Tells a secret that the code had before. */
  isKnown?: (value: string) => Promise<boolean>;
  /** The agent has ended, so nothing waits for a later save. */
  isLast: boolean;
}

interface Seen {
  stamp: string;
  /** As it was last stored, with its stamp then. Null if a secret kept it out. */
  stored?: { stamp: string; entry: Entry | null; notes: string[] };
}

export class DraftStore {
  /** All that it has read and stored. */
  bytesStored = 0;
  readonly #context: TaskContext;
  readonly #copies: string;
  readonly #seen = new Map<string, Seen>();

  /** `copies` is a path that no command can reach. */
  constructor(context: TaskContext, copies: string) {
    this.#context = context;
    this.#copies = copies;
  }

  /** `gone` has the names that are neither a file nor a link. */
  async store(
    folder: string,
    names: readonly string[],
    request: DraftRequest,
  ): Promise<{ entries: Entry[]; gone: string[]; notes: string[] }> {
    const found = names
      .filter(isSafePath)
      .map((name) => ({ name, stats: statsOf(`${folder}/${name}`) }));
    const { treeFiles, treeBytes } = this.#context.limits;
    if (found.length > treeFiles) throw new LimitError('treeFiles', treeFiles);
    if (found.reduce((sum, { stats }) => sum + (stats?.size ?? 0), 0) > treeBytes)
      throw new LimitError('treeBytes', treeBytes);

    const [entries, gone, notes]: [Entry[], string[], string[]] = [[], [], []];
    await forEachConcurrent(found, async ({ name, stats }) => {
      if (stats?.isSymbolicLink()) {
        const target = readlinkSync(`${folder}/${name}`);
        if (staysInside(name, target)) entries.push({ kind: 'link', path: name, target });
      } else if (stats?.isFile()) {
        const stored = await this.#storeIfChanged(folder, name, stats, request);
        if (stored?.entry) entries.push(stored.entry);
        notes.push(...(stored?.notes ?? []));
      } else {
        gone.push(name);
      }
    }).finally(() => rm(this.#copies, { recursive: true, force: true }));
    return { entries, gone: gone.sort(), notes: notes.sort() };
  }

  async #storeIfChanged(
    folder: string,
    name: string,
    stats: Stats,
    request: DraftRequest,
  ): Promise<Seen['stored']> {
    const file = `${folder}/${name}`;
    const stamp = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
    const before = this.#seen.get(file);
    const seen: Seen = { stamp, stored: before?.stored };
    this.#seen.set(file, seen);
    const isChanging = stats.size > LARGE_BYTES && before?.stamp !== stamp && !request.isLast;
    if (seen.stored?.stamp === stamp || (isChanging && before)) return seen.stored;

    const isSettled = Date.now() - stats.ctimeMs > SETTLED_MS;
    const fd = openPlainFile(file);
    if (fd === null) return seen.stored;
    const copy = path.join(this.#copies, name);
    const source = createReadStream('', { fd, end: Math.max(0, stats.size - 1) });
    try {
      mkdirSync(path.dirname(copy), { recursive: true, mode: 0o700 });
      await pipeline(source, createWriteStream(copy));
    } finally {
      source.destroy();
    }
    const notes = await removeSecrets(this.#copies, [name], request.secrets, request.isKnown);
    const blob = statsOf(copy) && (await this.#context.files.putFile(copy));
    await rm(copy, { force: true });
    this.bytesStored += stats.size;
    const entry: Entry | null = blob
      ? { kind: 'file', path: name, ...blob, executable: (stats.mode & 0o100) !== 0 }
      : null;
    return (seen.stored = { stamp: isSettled ? stamp : '', entry, notes });
  }
}

function statsOf(file: string): Stats | undefined {
  try {
    return lstatSync(file);
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'ELOOP', 'EACCES')) return undefined;
    throw error;
  }
}
