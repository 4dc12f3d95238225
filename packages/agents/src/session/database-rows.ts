// Reads what a running program writes to an SQLite database, from the pages in its write-ahead log.
// That takes no lock, and never opens the database itself, which may hold years of a user's sessions.
// The formats are described at https://sqlite.org/fileformat2.html.
import { readPlainFile } from '@helix/workspace';

/** The rest of a long log is left for the next call. */
const MAX_BYTES_A_CALL = 16 * 1024 * 1024;
const MAX_BYTES_READ_AGAIN = 1024 * 1024;
const FRAMES_A_READ = 32;
const PAGE_SIZES = [512, 1024, 2048, 4096, 8192, 16_384, 32_768, 65_536];
const LOG_HEADER = 32;
const FRAME_HEADER = 24;
const TABLE_LEAF = 0x0d;
/** A row that is not this much smaller than a page goes on in other pages. */
const PAGE_OVERHEAD = 35;
/** By a column's type. From 12 on, even types are blobs and odd ones are texts. */
const NUMBER_BYTES = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0];

interface Frame {
  at: number;
  /** The log is written over from its start in rounds. Its first salt counts them. */
  round: number;
  isCommit: boolean;
  page: Buffer;
}

export class DatabaseLog {
  readonly #file: string;
  /** The last commit that was read. Its page may have been half written, and what follows may be rolled back. */
  #last: { round: number; at: number } | null = null;

  constructor(file: string) {
    this.#file = file;
  }

  /**
   * The texts of each row on the pages that were written since the last call, oldest page first. A row may
   * come again. Rows that are longer than a page are left out.
   */
  newRows(): string[][] {
    const header = readPlainFile(this.#file, LOG_HEADER);
    if (header?.length !== LOG_HEADER || !PAGE_SIZES.includes(header.readUInt32BE(8))) return [];
    const [pageSize, round] = [header.readUInt32BE(8), header.readUInt32BE(16)];
    const ageOf = (it: { round: number }): number => (round - it.round) >>> 0;
    const last = this.#last;
    const start = last?.round === round ? last.at : LOG_HEADER;
    const next = { round, at: start };
    const frames: Frame[] = [];
    // Behind the frames of this round lies what is left of earlier ones.
    for (const frame of framesOf(this.#file, start, FRAME_HEADER + pageSize)) {
      if (last && ageOf(frame) > ageOf(last)) break;
      if (frame.round !== last?.round || frame.at >= last.at) frames.push(frame);
      if (frame.round === round && (frame.isCommit || frame.at - next.at > MAX_BYTES_READ_AGAIN))
        next.at = frame.at;
    }
    this.#last = next;
    return frames.sort((a, b) => ageOf(b) - ageOf(a)).flatMap(({ page }) => rowsOn(page));
  }
}

function* framesOf(file: string, start: number, size: number): Generator<Frame> {
  for (let from = start; from < start + MAX_BYTES_A_CALL; from += FRAMES_A_READ * size) {
    const bytes = readPlainFile(file, FRAMES_A_READ * size, from) ?? Buffer.alloc(0);
    for (let at = 0; at + size <= bytes.length; at += size) {
      yield {
        at: from + at,
        round: bytes.readUInt32BE(at + 8),
        isCommit: bytes.readUInt32BE(at + 4) > 0,
        page: bytes.subarray(at + FRAME_HEADER, at + size),
      };
    }
    if (bytes.length < FRAMES_A_READ * size) return;
  }
}

function rowsOn(page: Buffer): string[][] {
  if (page[0] !== TABLE_LEAF) return [];
  const rows: string[][] = [];
  let room = page.length;
  try {
    for (let cell = 0; cell < page.readUInt16BE(3); cell++) {
      const [size, rowId] = varint(page, page.readUInt16BE(8 + 2 * cell));
      const [, start] = varint(page, rowId);
      if (size > page.length - PAGE_OVERHEAD) continue;
      // The cells of a damaged page may all point to one long row.
      if ((room -= size) < 0) break;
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
