import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { PassThrough, type Readable, Transform } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { LimitError } from '@helix/files';
import type { Limits } from '@helix/project';
import type { Parser, ReadEntry } from 'tar';

export type TreeLimits = Pick<Limits, 'treeBytes' | 'treeFiles'>;
export type Visit = (entry: ReadEntry) => void;

/** So many entries of an upload are taken on trust, which spares most uploads a second reading. */
const TRUSTED_ENTRIES = 10_000;
/** Room for an entry's headers and padding. */
const ENTRY_OVERHEAD = 2048;
const TRAILER_BYTES = 20 * 512;
/** Far more than any tar adds to fill its last record. */
const MAX_PADDING = 16 * 1024 * 1024;
/** How gzip and zstd begin. */
const COMPRESSED = /^(1f8b|28b52ffd)/;

/** The archive is damaged, or holds something that may not be unpacked. */
export class ArchiveError extends Error {}

/** Visits each entry of a gzipped tar archive. Its bytes pass through `tap` as they arrive. */
export async function readArchive(
  body: Readable,
  limits: TreeLimits,
  visit: Visit,
  tap: Transform = new PassThrough(),
): Promise<void> {
  const { Parser } = await import('tar');
  const parser = new Parser({ strict: true, onReadEntry: visit });
  parser.on('error', (error: Error) => {
    throw error;
  });

  // Not `pipeline`: it would destroy the request, and the refusal could not be sent.
  const chunks = bounded(limits);
  const stages = [bounded(limits), tap, createGunzip(), chunks];
  for (const stage of [body, ...stages]) stage.on('error', (error) => chunks.destroy(error));
  try {
    stages.reduce<Readable>((source, stage) => source.pipe(stage), body);
    await feed(parser, chunks);
  } finally {
    body.unpipe().resume();
    for (const stage of stages) stage.destroy();
  }
}

/**
 * Making and removing files takes many times as long as counting them. So all but the first entries
 * are visited only once the archive is known to fit the limits, from a copy in the file `copy`.
 */
export async function readUpload(
  body: Readable,
  copy: string,
  limits: TreeLimits,
  visit: Visit,
  trusted = TRUSTED_ENTRIES,
): Promise<void> {
  const counter = new LimitCounter(limits);
  let counted = 0;
  const count: Visit = (entry) => {
    counter.addEntry(entry);
    if (++counted <= trusted) visit(entry);
    else entry.resume();
  };
  const file = await open(copy, 'a');
  const tap = new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      file.appendFile(chunk).then(() => done(null, chunk), done);
    },
  });
  await readArchive(body, limits, count, tap).finally(() => file.close());
  if (counted <= trusted) return;

  let passed = 0;
  await readArchive(createReadStream(copy), limits, (entry) => {
    if (++passed <= trusted) entry.resume();
    else visit(entry);
  });
}

async function feed(parser: Parser, chunks: AsyncIterable<Buffer>): Promise<void> {
  let start = '';
  let hasEnded = false;
  let padding = 0;
  parser.on('eof', () => (hasEnded = true));
  for await (const chunk of chunks) {
    // The parser would unpack a second layer by itself, past all our counting.
    if (start.length < 8) start += chunk.toString('hex', 0, 4);
    if (COMPRESSED.test(start)) throw unsound('it is compressed twice');
    // It would also keep whatever follows the archive's end, and copy all that for each chunk.
    if (!hasEnded) parser.write(chunk);
    else if ((padding += chunk.length) > MAX_PADDING) throw unsound('it goes on after its end');
  }
  parser.end();
}

function bounded({ treeBytes, treeFiles }: TreeLimits): Transform {
  let room = treeBytes + treeFiles * ENTRY_OVERHEAD + TRAILER_BYTES;
  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      room -= chunk.length;
      done(room < 0 ? new LimitError('treeBytes', treeBytes) : null, chunk);
    },
  });
}

/** Holds what an archive unpacks to within the limits. */
export class LimitCounter {
  readonly #limits: TreeLimits;
  readonly #entries = { files: 0, folders: 0 };
  #bytes = 0;

  constructor(limits: TreeLimits) {
    this.#limits = limits;
  }

  addEntry({ type, size }: ReadEntry): void {
    const { treeFiles } = this.#limits;
    this.addBytes(size);
    const count = ++this.#entries[type === 'Directory' ? 'folders' : 'files'];
    if (count > treeFiles) throw new LimitError('treeFiles', treeFiles);
  }

  addBytes(size: number): void {
    const { treeBytes } = this.#limits;
    if ((this.#bytes += size) > treeBytes) throw new LimitError('treeBytes', treeBytes);
  }
}

export function unsound(reason: string): ArchiveError {
  return new ArchiveError(`The body is not a sound .tar.gz archive (${reason}).`);
}
