import { useState, type ReactNode } from 'react';

const PAGE = 100;

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** On a phone, a `long` cell gets a line to itself. */
  className?: 'long' | 'number';
}

interface TableProps<Row> {
  label?: string;
  /** It fits a phone as it is. Any other table's rows become cards there. */
  isNarrow?: boolean;
  rows: Row[];
  keyOf?: (row: Row) => string;
  columns: Column<Row>[];
}

export function Table<Row>({ label, isNarrow, rows, keyOf, columns }: TableProps<Row>): ReactNode {
  const [shown, setShown] = useState(PAGE);
  return (
    <div className={isNarrow ? 'card table' : 'card table stacks'}>
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ title, className }) => (
              <th key={title} className={className}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map((row, index) => (
            <tr key={keyOf?.(row) ?? index}>
              {columns.map(({ title, className, cell }) => (
                <td key={title} className={className} data-title={title}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <button className="more" onClick={() => setShown(shown * 4)}>
          Show more of {rows.length}
        </button>
      )}
    </div>
  );
}
