import * as fs from 'node:fs';
import { randomUUID } from 'node:crypto';
import { chmod, copyFile, open, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import {
  makeDurableFolder,
  modeOf,
  namesIn,
  readIfSmall,
  SMALL_BYTES,
  syncPath,
  writeNewFile,
} from './disk-io.ts';
import { DiskLogs } from './disk-logs.ts';
import { DiskNotes } from './disk-notes.ts';
import { hasCode, MissingBlobError } from './errors.ts';
import type { FileStore, Hash } from './file-store.ts';
import { EMPTY, hashBytes, hashFile, isHash, verified } from './hash.ts';
import { TreeStore } from './tree-store.ts';

const PRIVATE = { flag: 'wx', mode: 0o600 };
const CLONE = fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL;

/** The file store in a folder. Several processes may use one folder at once. */
export class DiskStore extends TreeStore implements FileStore {
  readonly notes: DiskNotes;
  readonly #blobs: string;
  readonly #temporary: string;
  readonly #logs: DiskLogs;
  readonly #arriving = new Map<Hash, Promise<void>>();

  constructor(folder: string) {
    super();
    this.notes = new DiskNotes(path.resolve(folder, 'notes'));
    this.#blobs = path.resolve(folder, 'blobs');
    this.#temporary = path.resolve(folder, 'tmp');
    this.#logs = new DiskLogs(path.resolve(folder, 'logs'));
  }

  async putBytes(bytes: Uint8Array): Promise<Hash> {
    const hash = hashBytes(bytes);
    if (await this.has(hash)) return hash;
    await this.#withTemporary(async (file) => {
      if (bytes.length > SMALL_BYTES) await writeFile(file, bytes, PRIVATE);
      else fs.writeFileSync(file, bytes, PRIVATE);
      await this.#admit(file, hash);
    });
    return hash;
  }

  async putFile(source: string): Promise<{ hash: Hash; size: number }> {
    const bytes = readIfSmall(source);
    if (bytes) return { hash: await this.putBytes(bytes), size: bytes.length };
    const seen = await hashFile(source);
    if (await this.has(seen.hash)) return seen;
    return this.#withTemporary(async (file) => {
      await copyFile(source, file, CLONE);
      await chmod(file, 0o600);
      // The source may have changed since it was hashed, so the copy names itself.
      const copied = await hashFile(file);
      await this.#admit(file, copied.hash);
      return copied;
    });
  }

  /** Stores nothing, and throws, unless the chunks have that hash. */
  async putStream(hash: Hash, chunks: AsyncIterable<Buffer>): Promise<void> {
    await this.#withTemporary(async (file) => {
      const checked = verified(chunks, hash, () => new MissingBlobError(hash, 'damaged'));
      await writeFile(file, checked, PRIVATE);
      if (!(await this.has(hash))) await this.#admit(file, hash);
    });
  }

  /** Whoever asks is about to name the blob, so this also keeps collection away from it. */
  async has(hash: Hash): Promise<boolean> {
    if (hash === EMPTY) return true;
    // A blob has its name a moment before that name is on the disk.
    await this.#arriving.get(hash);
    try {
      const now = new Date();
      fs.utimesSync(this.#pathOf(hash), now, now);
      return true;
    } catch (error) {
      if (error instanceof MissingBlobError || hasCode(error, 'ENOENT')) return false;
      throw error;
    }
  }

  sizeOf(hash: Hash): number {
    return hash === EMPTY ? 0 : fs.statSync(this.#pathOf(hash)).size;
  }

  async readBytes(hash: Hash): Promise<Buffer> {
    return this.#readSmall(hash) ?? Buffer.concat(await (await this.open(hash)).toArray());
  }

  async open(hash: Hash): Promise<Readable> {
    const bytes = this.#readSmall(hash);
    if (bytes) return Readable.from(bytes, { objectMode: false });
    const source = (await open(this.#pathOf(hash))).createReadStream();
    const chunks = verified(source, hash, () => this.#discard(hash));
    return Readable.from(chunks, { objectMode: false }).once('close', () => source.destroy());
  }

  /** Throws unless the blob is there, and fits its hash. */
  async verify(hash: Hash): Promise<void> {
    if (this.#readSmall(hash)) return;
    if ((await hashFile(this.#pathOf(hash))).hash !== hash) throw this.#discard(hash);
  }

  async copyTo(hash: Hash, target: string, executable: boolean): Promise<void> {
    const bytes = this.#readSmall(hash);
    if (bytes) return writeNewFile(target, bytes, executable);
    await rm(target, { force: true });
    await copyFile(this.#pathOf(hash), target, CLONE);
    await chmod(target, modeOf(executable));
    if ((await hashFile(target)).hash === hash) return;
    await rm(target);
    throw this.#discard(hash);
  }

  writeLog(jobId: string, name: string, offset: number, bytes: Uint8Array): Promise<void> {
    return Promise.resolve().then(() => this.#logs.write(jobId, name, offset, bytes));
  }

  readLog(jobId: string, name: string, offset: number, maxBytes: number): Promise<Buffer> {
    return this.#logs.read(jobId, name, offset, maxBytes);
  }

  listLogJobs(): Promise<string[]> {
    return this.#logs.jobs();
  }

  removeLogs(jobId: string): Promise<void> {
    return this.#logs.remove(jobId);
  }

  removeLogsBefore(jobId: string, time: number): Promise<void> {
    return this.#logs.removeBefore(jobId, time);
  }

  /** Where a blob's file is or would be. */
  locate(hash: Hash): string {
    return this.#pathOf(hash);
  }

  locateLogs(jobId: string): string {
    return this.#logs.folderOf(jobId);
  }

  async *listBlobs(): AsyncGenerator<Hash> {
    for (const shard of await namesIn(this.#blobs)) {
      yield* (await namesIn(path.join(this.#blobs, shard))).filter(isHash);
    }
  }

  /** Removes a blob unless it was put or asked for in the last `ageMs`. */
  removeBlobIfOlder(hash: Hash, ageMs: number): boolean {
    // Blocking, so that no put in this process can come between the look and the removal.
    const stats = fs.statSync(this.#pathOf(hash), { throwIfNoEntry: false });
    if (!stats || Date.now() - stats.mtimeMs < ageMs) return false;
    fs.rmSync(this.#pathOf(hash), { force: true });
    return true;
  }

  /** Removes what killed writers left behind. */
  async sweepTemporary(ageMs: number): Promise<void> {
    for (const name of await namesIn(this.#temporary)) {
      const file = path.join(this.#temporary, name);
      const stats = await stat(file).catch(() => null);
      if (stats && Date.now() - stats.ctimeMs >= ageMs) await rm(file, { force: true });
    }
  }

  #pathOf(hash: Hash): string {
    if (!isHash(hash)) throw new MissingBlobError(hash);
    return `${this.#blobs}/${hash.slice(0, 2)}/${hash}`;
  }

  /** Null if the blob is too large to be handled in memory. */
  #readSmall(hash: Hash): Buffer | null {
    if (hash === EMPTY) return Buffer.alloc(0);
    let bytes;
    try {
      bytes = readIfSmall(this.#pathOf(hash));
    } catch (error) {
      throw hasCode(error, 'ENOENT') ? new MissingBlobError(hash) : error;
    }
    if (bytes && hashBytes(bytes) !== hash) throw this.#discard(hash);
    return bytes;
  }

  /** A damaged blob has to go, or it would keep the right bytes from being put again. */
  #discard(hash: Hash): MissingBlobError {
    fs.rmSync(this.#pathOf(hash), { force: true });
    return new MissingBlobError(hash, 'damaged');
  }

  async #withTemporary<Value>(use: (file: string) => Promise<Value>): Promise<Value> {
    if (!fs.existsSync(this.#temporary)) await makeDurableFolder(this.#temporary);
    const file = path.join(this.#temporary, randomUUID());
    try {
      return await use(file);
    } finally {
      fs.rmSync(file, { force: true });
    }
  }

  async #admit(file: string, hash: Hash): Promise<void> {
    const arrival = this.#arriving.get(hash) ?? syncAndRename(file, this.#pathOf(hash));
    this.#arriving.set(hash, arrival);
    try {
      await arrival;
    } finally {
      this.#arriving.delete(hash);
    }
  }
}

async function syncAndRename(file: string, target: string): Promise<void> {
  const shard = path.dirname(target);
  if (!fs.existsSync(shard)) await makeDurableFolder(shard);
  await syncPath(file);
  fs.renameSync(file, target);
  await syncPath(shard);
}
