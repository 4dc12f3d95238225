import type { Entry, Hash, Tree } from './file-store.ts';
import { EMPTY } from './hash.ts';
import { LRUCache } from 'lru-cache';
import { checkedTree, decodeTree, encodeTree } from './tree.ts';

const CACHED_ENTRIES = 50_000;

/** Trees on top of blobs: the part that all stores have in common. */
export abstract class TreeStore {
  readonly #trees = new LRUCache<Hash, Tree>({ maxSize: CACHED_ENTRIES });

  abstract putBytes(bytes: Uint8Array): Promise<Hash>;
  abstract readBytes(hash: Hash): Promise<Buffer>;

  async putTree(entries: Iterable<Entry>): Promise<Hash> {
    return this.putBytes(encodeTree(checkedTree(entries)));
  }

  async getTree(hash: Hash): Promise<Tree> {
    if (hash === EMPTY) return [];
    const cached = this.#trees.get(hash);
    if (cached) return cached;
    const tree = decodeTree(await this.readBytes(hash));
    this.#trees.set(hash, tree, { size: tree.length + 1 });
    return tree;
  }
}
