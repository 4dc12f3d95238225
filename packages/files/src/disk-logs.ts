import { closeSync, constants, mkdirSync, openSync, writeSync } from 'node:fs';
import { open, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { namesIn } from './disk-io.ts';
import { hasCode, UnsafePathError } from './errors.ts';

/** One folder for each job, one file for each log. Logs are not synced: no record rests on them. */
export class DiskLogs {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  write(jobId: string, name: string, offset: number, bytes: Uint8Array): void {
    if (bytes.length === 0) return;
    const file = path.join(this.#folder, fileName(jobId), fileName(name));
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    const descriptor = openSync(file, constants.O_WRONLY | constants.O_CREAT, 0o600);
    try {
      for (let done = 0; done < bytes.length;) {
        done += writeSync(descriptor, bytes, done, bytes.length - done, offset + done);
      }
    } finally {
      closeSync(descriptor);
    }
  }

  async read(jobId: string, name: string, offset: number, maxBytes: number): Promise<Buffer> {
    let handle;
    try {
      handle = await open(path.join(this.#folder, fileName(jobId), fileName(name)));
      const length = Math.max(0, Math.min(maxBytes, (await handle.stat()).size - offset));
      const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, offset);
      return buffer.subarray(0, bytesRead);
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return Buffer.alloc(0);
      throw error;
    } finally {
      await handle?.close();
    }
  }

  async jobs(): Promise<string[]> {
    return (await namesIn(this.#folder)).map(decodeURIComponent);
  }

  async remove(jobId: string): Promise<void> {
    await rm(this.folderOf(jobId), { recursive: true, force: true });
  }

  async removeBefore(jobId: string, time: number): Promise<void> {
    for (const name of await namesIn(this.folderOf(jobId))) {
      const file = path.join(this.folderOf(jobId), name);
      if ((await stat(file)).mtimeMs < time) await rm(file, { force: true });
    }
  }

  folderOf(jobId: string): string {
    return path.join(this.#folder, fileName(jobId));
  }
}

function fileName(name: string): string {
  if (name === '') throw new UnsafePathError(name, 'is no name for a log');
  return encodeURIComponent(name).replace(/^\./, '%2E');
}
