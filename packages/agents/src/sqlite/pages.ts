// The pages of an SQLite database and of its write-ahead log, as https://sqlite.org/fileformat2.html describes them.
// Reading those takes no lock and changes no file, as opening the database of a running program would.
import { readPlainFile } from '@helix/workspace';

export const FILE_HEADER = 100;
export const LOG_HEADER = 32;
export const TABLE_LEAF = 0x0d;
/** The rest of a long log is left for the next call. */
const MAX_BYTES_A_CALL = 16 * 1024 * 1024;
const FRAMES_A_READ = 32;
const FRAME_HEADER = 24;
const PAGE_SIZES = [512, 1024, 2048, 4096, 8192, 16_384, 32_768, 65_536];
/** A row that is not this much smaller than a page goes on in other pages. */
const PAGE_OVERHEAD = 35;
/** By a column's type. From 12 on, even types are blobs and odd ones are texts. */
const NUMBER_BYTES = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0];

export interface LogHeader {
  pageSize: number;
  /** The log is written over from its start in rounds. Its first salt counts them. */
  round: number;
}

export interface Frame {
  at: number;
  round: number;
  /** The number of pages that the database has after it, if it ends a transaction. Else 0. */
  committedPages: number;
  pageNumber: number;
  page: Buffer;
}

/** Its texts, and those of its numbers that take 1 to 4 bytes. */
export type Row = (string | number)[];

/** Gives each page once, so that the links of a damaged file can't lead in a circle. */
export type TakePage = (pageNumber: number) => Buffer | undefined;

export function readLogHeader(file: string): LogHeader | null {
  const header = readPlainFile(file, LOG_HEADER);
  if (header?.length !== LOG_HEADER || !PAGE_SIZES.includes(header.readUInt32BE(8))) return null;
  return { pageSize: header.readUInt32BE(8), round: header.readUInt32BE(16) };
}

export function* framesOf(file: string, start: number, pageSize: number): Generator<Frame> {
  const size = FRAME_HEADER + pageSize;
  for (let from = start; from < start + MAX_BYTES_A_CALL; from += FRAMES_A_READ * size) {
    const bytes = readPlainFile(file, FRAMES_A_READ * size, from) ?? Buffer.alloc(0);
    for (let at = 0; at + size <= bytes.length; at += size) {
      yield {
        at: from + at,
        round: bytes.readUInt32BE(at + 8),
        committedPages: bytes.readUInt32BE(at + 4),
        pageNumber: bytes.readUInt32BE(at),
        page: bytes.subarray(at + FRAME_HEADER, at + size),
      };
    }
    if (bytes.length < FRAMES_A_READ * size) return;
  }
}

/** The latest version of each page, which may be in the log. */
export function pagesOf(database: string): TakePage {
  const header = readPlainFile(database, FILE_HEADER);
  const stated = header?.length === FILE_HEADER ? header.readUInt16BE(16) : 0;
  const pageSize = stated === 1 ? 65_536 : stated;
  if (!PAGE_SIZES.includes(pageSize)) return () => undefined;
  const log = `${database}-wal`;
  const round = readLogHeader(log)?.round;
  const logged = new Map<number, Buffer>();
  for (const frame of framesOf(log, LOG_HEADER, pageSize))
    if (frame.round === round) logged.set(frame.pageNumber, frame.page);

  const taken = new Set<number>();
  return (pageNumber) => {
    if (!(pageNumber >= 1) || taken.has(pageNumber)) return undefined;
    taken.add(pageNumber);
    const offset = (pageNumber - 1) * pageSize;
    const page = logged.get(pageNumber) ?? readPlainFile(database, pageSize, offset);
    return page?.length === pageSize ? page : undefined;
  };
}

/** A long row is left out if a page of it is not to be had. The first page's own header ends at `start`. */
export function rowsOn(page: Buffer, takePage: TakePage, start = 0): Row[] {
  if (page[start] !== TABLE_LEAF) return [];
  const rows: Row[] = [];
  let room = page.length;
  try {
    for (let cell = 0; cell < page.readUInt16BE(start + 3); cell++) {
      const [size, rowId] = varint(page, page.readUInt16BE(start + 8 + 2 * cell));
      const [, at] = varint(page, rowId);
      const end = at + bytesOnLeaf(size, page.length);
      // The cells of a damaged page may all point to one long row.
      if ((room -= end - at) < 0) break;
      const rest =
        end - at < size ? overflowOf(page.readUInt32BE(end), size - (end - at), takePage) : [];
      if (rest) rows.push(valuesIn(Buffer.concat([page.subarray(at, end), ...rest])));
    }
  } catch (error) {
    // The page is half written, or only begins like a table's.
    if (!isOutOfRange(error)) throw error;
  }
  return rows;
}

export function isOutOfRange(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code?.includes('_OUT_OF_') === true;
}

function bytesOnLeaf(rowSize: number, pageSize: number): number {
  const most = pageSize - PAGE_OVERHEAD;
  if (rowSize <= most) return rowSize;
  const least = Math.floor(((pageSize - 12) * 32) / 255) - 23;
  const fillingOthers = least + ((rowSize - least) % (pageSize - 4));
  return fillingOthers <= most ? fillingOthers : least;
}

/** Each of these pages begins with the number of the next. */
function overflowOf(first: number, size: number, takePage: TakePage): Buffer[] | null {
  const pieces: Buffer[] = [];
  for (let [next, missing] = [first, size]; missing > 0;) {
    const page = takePage(next);
    if (!page) return null;
    pieces.push(page.subarray(4, 4 + missing));
    [next, missing] = [page.readUInt32BE(0), missing - (page.length - 4)];
  }
  return pieces;
}

function valuesIn(row: Buffer): Row {
  const [headerSize, firstType] = varint(row, 0);
  const values: Row = [];
  for (let [at, value] = [firstType, headerSize]; at < headerSize;) {
    const [type, next] = varint(row, at);
    const size = NUMBER_BYTES[type] ?? Math.floor((type - 12) / 2);
    if (type >= 1 && type <= 4) values.push(row.readIntBE(value, size));
    if (type > 12 && type % 2 === 1) values.push(row.toString('utf8', value, value + size));
    [at, value] = [next, value + size];
  }
  return values;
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
