import stringWidth from 'fast-string-width';
import { oneLine } from './printable.ts';
import { pad } from './width.ts';

/** Aligns rows below a header, and leaves out each column in which no row has anything. */
export function table(header: string[], rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(oneLine));
  const columns = header
    .map((title, index) => ({
      index,
      title,
      width: cells.reduce((widest, row) => Math.max(widest, stringWidth(row[index] ?? '')), 0),
    }))
    .filter(({ width }) => width > 0);
  return [header, ...cells].map((row) =>
    columns
      .map(({ index, title, width }) => pad(row[index] ?? '', Math.max(width, title.length)))
      .join('  ')
      .trimEnd(),
  );
}
