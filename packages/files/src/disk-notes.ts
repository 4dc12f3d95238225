import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { namesIn } from './disk-io.ts';
import { hasCode } from './errors.ts';
import type { Notes } from './file-store.ts';
import { hashBytes } from './hash.ts';

/** A file for each note. Notes are not synced, so the first line has the hash of the rest. */
export class DiskNotes implements Notes {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async read(name: string): Promise<string | null> {
    const file = path.join(this.#folder, name);
    if (!existsSync(file)) return null;
    try {
      await utimes(file, new Date(), new Date());
      const bytes = await readFile(file);
      const end = bytes.indexOf('\n');
      const text = bytes.subarray(end + 1);
      return bytes.toString('latin1', 0, end) === hashBytes(text) ? text.toString() : null;
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return null;
      throw error;
    }
  }

  async write(name: string, text: string): Promise<void> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    const draft = path.join(this.#folder, randomUUID());
    await writeFile(draft, `${hashBytes(Buffer.from(text))}\n${text}`, { mode: 0o600 });
    await rename(draft, path.join(this.#folder, name));
  }

  async removeUnusedSince(time: number): Promise<void> {
    for (const name of await namesIn(this.#folder)) {
      const file = path.join(this.#folder, name);
      const stats = await stat(file).catch(() => null);
      if (stats && stats.mtimeMs < time) await rm(file, { force: true });
    }
  }
}
