// Reads what a running program writes to an SQLite database, from the pages in its write-ahead log.
// It does not search the database itself, which may hold years of a user's sessions.
import {
  type Frame,
  framesOf,
  LOG_HEADER,
  type LogHeader,
  pagesOf,
  readLogHeader,
  type Row,
  rowsOn,
  TABLE_LEAF,
} from './pages.ts';

const MAX_BYTES_READ_AGAIN = 1024 * 1024;
const MAX_NEW_PAGES = 1000;

export class DatabaseLog {
  readonly #file: string;
  /** The last commit that was read. Its page may have been half written, and what follows may be rolled back. */
  #last: { round: number; at: number } | null = null;

  /** The pages with rows that the log has had in this round. */
  readonly #leaves = new Set<number>();
  #databasePages = 0;

  constructor(file: string) {
    this.#file = file;
  }

  /** The texts of each row on the pages that were written since the last call, oldest page first. A row may come again. */
  newRows(): string[][] {
    const header = readLogHeader(this.#file);
    const missed = header?.round === this.#last?.round ? [] : this.#missedRows();
    const frames = header ? this.#newFrames(header) : [];
    for (const { page, pageNumber, committedPages } of frames) {
      if (page[0] === TABLE_LEAF) this.#leaves.add(pageNumber);
      this.#databasePages = committedPages || this.#databasePages;
    }
    return [...transactionsIn(frames).flatMap(rowsIn), ...missed].map((row) =>
      row.filter((value) => typeof value === 'string'),
    );
  }

  /**
   * The log is emptied when its program exits, moments after the last reply. That has then gone to the database,
   * to a page that was being filled or to a new one.
   */
  #missedRows(): Row[] {
    if (this.#leaves.size === 0) return [];
    const added = Array.from({ length: MAX_NEW_PAGES }, (_, at) => this.#databasePages + at + 1);
    const pageNumbers = [...this.#leaves, ...added];
    this.#leaves.clear();
    const database = this.#file.replace(/-wal$/, '');
    const [takePage, takeOverflow] = [pagesOf(database), pagesOf(database)];
    return pageNumbers.flatMap((it) => rowsOn(takePage(it) ?? Buffer.alloc(0), takeOverflow));
  }

  #newFrames({ pageSize, round }: LogHeader): Frame[] {
    const ageOf = (it: { round: number }): number => (round - it.round) >>> 0;
    const last = this.#last;
    const start = last?.round === round ? last.at : LOG_HEADER;
    const next = { round, at: start };
    const frames: Frame[] = [];
    // Behind the frames of this round lies what is left of earlier ones.
    for (const frame of framesOf(this.#file, start, pageSize)) {
      if (last && ageOf(frame) > ageOf(last)) break;
      if (frame.round !== last?.round || frame.at >= last.at) frames.push(frame);
      if (
        frame.round === round &&
        (frame.committedPages > 0 || frame.at - next.at > MAX_BYTES_READ_AGAIN)
      )
        next.at = frame.at;
    }
    this.#last = next;
    return frames.sort((a, b) => ageOf(b) - ageOf(a));
  }
}

function transactionsIn(frames: Frame[]): Frame[][] {
  const transactions: Frame[][] = [[]];
  for (const frame of frames) {
    transactions.at(-1)?.push(frame);
    if (frame.committedPages > 0) transactions.push([]);
  }
  return transactions;
}

/** All pages of a new row are written together. Those of an older long row are not here, and it was read before. */
function rowsIn(transaction: Frame[]): Row[] {
  const pages = new Map(transaction.map(({ pageNumber, page }) => [pageNumber, page]));
  const takePage = (pageNumber: number): Buffer | undefined => {
    const page = pages.get(pageNumber);
    pages.delete(pageNumber);
    return page;
  };
  return transaction.flatMap(({ page }) => rowsOn(page, takePage));
}
