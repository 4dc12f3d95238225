import { createReadStream, createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createFile, readIfSmall, writeNewFile, SMALL_BYTES } from './disk-io.ts';
import { MissingBlobError } from './errors.ts';
import type { FileStore, Hash } from './file-store.ts';
import { EMPTY, hashBytes, hashFile, isHash, verified } from './hash.ts';
import { LRUCache } from 'lru-cache';
import { bodyOf, StoreConnection } from './store-connection.ts';
import { TreeStore } from './tree-store.ts';

const CACHED_BYTES = 32 * 1024 * 1024;
const CACHE_OVERHEAD_BYTES = 300;

/** The file store of an API, for workers that share no disk with it. */
export class HttpStore extends TreeStore implements FileStore {
  readonly #api: StoreConnection;
  /** Every attempt lays out the same shared files, and a request for each would be slow. */
  readonly #small = new LRUCache<Hash, Buffer>({ maxSize: CACHED_BYTES });

  /** `url` is the API's own address. `retryDelaysMs` are the pauses between tries. */
  constructor(url: string, token: string, retryDelaysMs?: readonly number[]) {
    super();
    this.#api = new StoreConnection(url, token, retryDelaysMs);
  }

  async putBytes(bytes: Uint8Array): Promise<Hash> {
    const hash = hashBytes(bytes);
    if (hash !== EMPTY) await this.#api.call('PUT', `blobs/${hash}`, bodyOf, bytes);
    return hash;
  }

  async putFile(source: string): Promise<{ hash: Hash; size: number }> {
    const bytes = readIfSmall(source);
    if (bytes) return { hash: await this.putBytes(bytes), size: bytes.length };
    const blob = await hashFile(source);
    if (!(await this.has(blob.hash))) {
      await this.#api.call('PUT', `blobs/${blob.hash}`, bodyOf, () => createReadStream(source));
    }
    return blob;
  }

  async has(hash: Hash): Promise<boolean> {
    if (hash === EMPTY) return true;
    try {
      await this.#api.call('HEAD', blobRoute(hash), bodyOf);
      return true;
    } catch (error) {
      if (error instanceof MissingBlobError) return false;
      throw error;
    }
  }

  async readBytes(hash: Hash): Promise<Buffer> {
    if (hash === EMPTY) return Buffer.alloc(0);
    return this.#api.call('GET', blobRoute(hash), (response) => bodyOf(checked(response, hash)));
  }

  async open(hash: Hash): Promise<Readable> {
    if (hash === EMPTY) return Readable.from([], { objectMode: false });
    return this.#api.call('GET', blobRoute(hash), (response) => {
      const stream = Readable.from(checked(response, hash), { objectMode: false });
      return stream.once('close', () => response.destroy());
    });
  }

  async copyTo(hash: Hash, target: string, executable: boolean): Promise<void> {
    const cached = hash === EMPTY ? Buffer.alloc(0) : this.#small.get(hash);
    if (cached) return writeNewFile(target, cached, executable);
    await this.#api.call('GET', blobRoute(hash), async (response) => {
      if (Number(response.headers['content-length']) <= SMALL_BYTES) {
        const bytes = await bodyOf(checked(response, hash));
        this.#small.set(hash, bytes, { size: bytes.length + CACHE_OVERHEAD_BYTES });
        return writeNewFile(target, bytes, executable);
      }
      const file = createWriteStream(target, { fd: createFile(target, executable) });
      await pipeline(checked(response, hash), file).catch(async (error: unknown) => {
        await rm(target, { force: true });
        throw error;
      });
    });
  }

  async writeLog(jobId: string, name: string, offset: number, bytes: Uint8Array): Promise<void> {
    if (bytes.length > 0) await this.#api.call('PUT', logRoute(jobId, name, offset), bodyOf, bytes);
  }

  readLog(jobId: string, name: string, offset: number, maxBytes: number): Promise<Buffer> {
    const max = Math.min(maxBytes, Number.MAX_SAFE_INTEGER);
    return this.#api.call('GET', `${logRoute(jobId, name, offset)}&max=${max}`, bodyOf);
  }
}

function checked(response: Readable, hash: Hash): AsyncIterable<Buffer> {
  return verified(response, hash, () => new MissingBlobError(hash, 'damaged'));
}

function blobRoute(hash: Hash): string {
  if (!isHash(hash)) throw new MissingBlobError(hash);
  return `blobs/${hash}`;
}

function logRoute(job: string, name: string, offset: number): string {
  return `logs?${new URLSearchParams({ job, name, offset: String(offset) }).toString()}`;
}
