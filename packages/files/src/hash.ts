import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readIfSmall } from './disk-io.ts';
import type { Hash } from './file-store.ts';

/** The hash of no bytes: the empty blob and the empty tree. Neither is ever stored. */
export const EMPTY: Hash = hashBytes(new Uint8Array());

export function hashBytes(bytes: Uint8Array): Hash {
  return createHash('sha256').update(bytes).digest('hex');
}

export async function hashFile(path: string): Promise<{ hash: Hash; size: number }> {
  const bytes = readIfSmall(path);
  if (bytes) return { hash: hashBytes(bytes), size: bytes.length };
  const hash = createHash('sha256');
  let size = 0;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    hash.update(chunk);
    size += chunk.length;
  }
  return { hash: hash.digest('hex'), size };
}

export function isHash(text: string): boolean {
  return /^[0-9a-f]{64}$/.test(text);
}

/** Passes the chunks on, and throws `mismatch()` in place of their end if they are not `expected`. */
export async function* verified(
  chunks: AsyncIterable<Buffer>,
  expected: Hash,
  mismatch: () => Error,
): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  for await (const chunk of chunks) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest('hex') !== expected) throw mismatch();
}
