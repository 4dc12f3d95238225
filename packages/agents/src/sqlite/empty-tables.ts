import { existsSync, realpathSync } from 'node:fs';
import {
  FILE_HEADER,
  isOutOfRange,
  pagesOf,
  type Row,
  rowsOn,
  TABLE_LEAF,
  type TakePage,
} from './pages.ts';

const TABLE_BRANCH = 0x05;
const SCHEMA_PAGE = 1;

/** Whether these tables have no row, which also holds if they or the database don't exist. False if it is damaged. */
export function areTablesEmpty(database: string, tables: string[]): boolean {
  if (!existsSync(database)) return true;
  try {
    const takePage = pagesOf(realpathSync(database));
    return schemaOf(takePage)
      .filter(([type, name]) => type === 'table' && tables.includes(String(name)))
      .map(([, , , rootPage]) => takePage(Number(rootPage)))
      .every((root) => root?.[0] === TABLE_LEAF && root.readUInt16BE(3) === 0);
  } catch (error) {
    if (isOutOfRange(error)) return false;
    throw error;
  }
}

function schemaOf(takePage: TakePage): Row[] {
  const rows: Row[] = [];
  const pageNumbers = [SCHEMA_PAGE];
  // The loop also visits the pages that it adds.
  for (const pageNumber of pageNumbers) {
    const page = takePage(pageNumber) ?? Buffer.alloc(0);
    const start = pageNumber === SCHEMA_PAGE ? FILE_HEADER : 0;
    rows.push(...rowsOn(page, takePage, start));
    if (page.readUInt8(start) !== TABLE_BRANCH) continue;
    for (let cell = 0; cell < page.readUInt16BE(start + 3); cell++)
      pageNumbers.push(page.readUInt32BE(page.readUInt16BE(start + 12 + 2 * cell)));
    pageNumbers.push(page.readUInt32BE(start + 8));
  }
  return rows;
}
