// Reads what a running program writes to an SQLite database, from the pages in its write-ahead log.
// It never opens the database itself, which may hold years of a user's sessions.
import { type Frame, framesOf, LOG_HEADER, readLogHeader, type Row, rowsOn } from './pages.ts';

const MAX_BYTES_READ_AGAIN = 1024 * 1024;

export class DatabaseLog {
  readonly #file: string;
  /** The last commit that was read. Its page may have been half written, and what follows may be rolled back. */
  #last: { round: number; at: number } | null = null;

  constructor(file: string) {
    this.#file = file;
  }

  /** The texts of each row on the pages that were written since the last call, oldest page first. A row may come again. */
  newRows(): string[][] {
    const header = readLogHeader(this.#file);
    if (!header) return [];
    const { pageSize, round } = header;
    const ageOf = (it: { round: number }): number => (round - it.round) >>> 0;
    const last = this.#last;
    const start = last?.round === round ? last.at : LOG_HEADER;
    const next = { round, at: start };
    const frames: Frame[] = [];
    // Behind the frames of this round lies what is left of earlier ones.
    for (const frame of framesOf(this.#file, start, pageSize)) {
      if (last && ageOf(frame) > ageOf(last)) break;
      if (frame.round !== last?.round || frame.at >= last.at) frames.push(frame);
      if (frame.round === round && (frame.isCommit || frame.at - next.at > MAX_BYTES_READ_AGAIN))
        next.at = frame.at;
    }
    this.#last = next;
    return transactionsIn(frames.sort((a, b) => ageOf(b) - ageOf(a)))
      .flatMap(rowsIn)
      .map((row) => row.filter((value) => typeof value === 'string'));
  }
}

function transactionsIn(frames: Frame[]): Frame[][] {
  const transactions: Frame[][] = [[]];
  for (const frame of frames) {
    transactions.at(-1)?.push(frame);
    if (frame.isCommit) transactions.push([]);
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
