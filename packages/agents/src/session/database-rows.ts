// Reads what a running program writes to an SQLite database, from the pages in its write-ahead log.
// That takes no lock, and never opens the database itself, which may hold years of a user's sessions.
// The formats are described at https://sqlite.org/fileformat2.html.
import { readPlainFile } from '@helix/workspace';

const MAX_LOG_BYTES = 64 * 1024 * 1024;
const LOG_HEADER = 32;
const FRAME_HEADER = 24;
const TABLE_LEAF = 0x0d;
/** A row that is not this much smaller than a page goes on in other pages. */
const PAGE_OVERHEAD = 35;
/** By a column's type. From 12 on, even types are blobs and odd ones are texts. */
const NUMBER_BYTES = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0];

export class DatabaseLog {
  readonly #file: string;
  /** The log is written over from its start. A frame's header has a checksum, so it shows what is new. */
  readonly #headers = new Map<number, string>();

  constructor(file: string) {
    this.#file = file;
  }

  /** The texts of each row on the pages that were written since the last call, but for rows longer than a page. */
  newRows(): string[][] {
    const log = readPlainFile(this.#file, MAX_LOG_BYTES);
    if (!log || log.length < LOG_HEADER) return [];
    const pageSize = log.readUInt32BE(8);
    if (pageSize < 512) return [];
    const frameSize = FRAME_HEADER + pageSize;
    const rows: string[][] = [];
    for (let at = LOG_HEADER; at + frameSize <= log.length; at += frameSize) {
      const header = log.toString('latin1', at, at + FRAME_HEADER);
      if (this.#headers.get(at) === header) continue;
      this.#headers.set(at, header);
      rows.push(...rowsOn(log.subarray(at + FRAME_HEADER, at + frameSize)));
    }
    return rows;
  }
}

function rowsOn(page: Buffer): string[][] {
  if (page[0] !== TABLE_LEAF) return [];
  const rows: string[][] = [];
  try {
    for (let cell = 0; cell < page.readUInt16BE(3); cell++) {
      const [size, rowId] = varint(page, page.readUInt16BE(8 + 2 * cell));
      const [, start] = varint(page, rowId);
      if (size <= page.length - PAGE_OVERHEAD)
        rows.push(textsIn(page.subarray(start, start + size)));
    }
  } catch (error) {
    // The page is half written, or only begins like a table's.
    if ((error as NodeJS.ErrnoException).code?.includes('_OUT_OF_') !== true) throw error;
  }
  return rows;
}

function textsIn(row: Buffer): string[] {
  const [headerSize, firstType] = varint(row, 0);
  const texts: string[] = [];
  for (let [at, value] = [firstType, headerSize]; at < headerSize;) {
    const [type, next] = varint(row, at);
    const size = NUMBER_BYTES[type] ?? Math.floor((type - 12) / 2);
    if (type > 12 && type % 2 === 1) texts.push(row.toString('utf8', value, value + size));
    [at, value] = [next, value + size];
  }
  return texts;
}

/** The number, and where what follows it begins. */
function varint(bytes: Buffer, start: number): [number, number] {
  let value = 0;
  for (let at = start; at < start + 8; at++) {
    const byte = bytes.readUInt8(at);
    value = value * 128 + (byte & 0x7f);
    if (byte < 0x80) return [value, at + 1];
  }
  return [value * 256 + bytes.readUInt8(start + 8), start + 9];
}
