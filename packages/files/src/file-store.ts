import type { Readable } from 'node:stream';

/** A SHA-256 in lower-case hex. */
export type Hash = string;

export type Entry =
  | { kind: 'file'; path: string; hash: Hash; size: number; executable: boolean }
  | { kind: 'link'; path: string; target: string };

/** Entries with relative paths, sorted by path. Folders are implied. */
export type Tree = readonly Entry[];

/** Texts by name, which only save work: any of them may be gone. */
export interface Notes {
  read(name: string): Promise<string | null>;
  write(name: string, text: string): Promise<void>;
}

/** Blobs and trees by content hash, and logs by name. What a `put` has returned is on disk. */
export interface FileStore {
  /** Only a store on this machine's disk has them. */
  readonly notes?: Notes;
  putBytes(bytes: Uint8Array): Promise<Hash>;
  putFile(path: string): Promise<{ hash: Hash; size: number }>;
  has(hash: Hash): Promise<boolean>;
  readBytes(hash: Hash): Promise<Buffer>;
  open(hash: Hash): Promise<Readable>;
  /** Writes a verified copy, never a link. */
  copyTo(hash: Hash, path: string, executable: boolean): Promise<void>;
  putTree(entries: Iterable<Entry>): Promise<Hash>;
  getTree(hash: Hash): Promise<Tree>;
  /** Writes at `offset`, so that sending the same bytes twice does no harm. */
  writeLog(jobId: string, name: string, offset: number, bytes: Uint8Array): Promise<void>;
  /** A log that was never written is empty. */
  readLog(jobId: string, name: string, offset: number, maxBytes: number): Promise<Buffer>;
}
