import { closeSync, createReadStream, openSync, readSync } from 'node:fs';
import type { DiskStore } from './disk-store.ts';
import { hasCode } from './errors.ts';
import type { Hash } from './file-store.ts';
import { EMPTY } from './hash.ts';
import { yieldPeriodically } from './pacing.ts';

const HASH_LENGTH = 64;
const HASHES = /[0-9a-f]{64}/g;
/** How the blobs begin that can name others: trees, and JSON. */
const NAMES_OTHERS = /^(helix-tree |\s*[[{])/;
const PEEK_BYTES = 16;

/**
 * The stored blobs that some texts name, directly or through other blobs. It knows no record's
 * fields: whatever looks like a hash counts. So it may keep too much, but no new field escapes it.
 * Each blob that it finds is touched, and so is safe from collection for a while.
 */
export class Reachable {
  readonly blobs = new Set<Hash>();
  readonly #store: DiskStore;
  readonly #pace = yieldPeriodically();

  constructor(store: DiskStore) {
    this.#store = store;
  }

  async add(texts: Iterable<string>): Promise<void> {
    // A set visits what is added while it is walked.
    const found = new Set<Hash>();
    for (const text of texts) collectHashes(text, found);
    for (const hash of found) {
      await this.#pace();
      if (hash === EMPTY || this.blobs.has(hash) || !(await this.#store.has(hash))) continue;
      this.blobs.add(hash);
      await collectFromFile(this.#store.locate(hash), found).catch((error: unknown) => {
        if (!hasCode(error, 'ENOENT')) throw error;
        this.blobs.delete(hash);
      });
    }
  }
}

async function collectFromFile(file: string, found: Set<Hash>): Promise<void> {
  if (!NAMES_OTHERS.test(startOf(file))) return;
  let tail = '';
  for await (const chunk of createReadStream(file, 'latin1') as AsyncIterable<string>) {
    collectHashes(tail + chunk, found);
    tail = chunk.slice(1 - HASH_LENGTH);
  }
}

function startOf(file: string): string {
  const descriptor = openSync(file, 'r');
  try {
    const start = Buffer.alloc(PEEK_BYTES);
    return start.toString('latin1', 0, readSync(descriptor, start));
  } finally {
    closeSync(descriptor);
  }
}

function collectHashes(text: string, found: Set<Hash>): void {
  // A copy, since a match would keep the whole text that it was cut from in memory.
  for (const [hash] of text.matchAll(HASHES)) found.add(Buffer.from(hash).toString());
}
