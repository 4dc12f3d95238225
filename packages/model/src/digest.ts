import { createHash } from 'node:crypto';

/** A SHA-256 in lower-case hex. In the file store it names a blob or a tree. */
export type Hash = string;

/** The tree with no files. Its encoding is zero bytes long, so nothing is ever stored for it. */
export const EMPTY_TREE: Hash = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';

/** A short fingerprint of a JSON value that does not depend on the order of its keys. */
export function digest(value: unknown): string {
  const text = JSON.stringify(value ?? null, withSortedKeys);
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
