import { execFileSync } from 'node:child_process';

const WRITER = `import json, os, sqlite3, sys
rows = json.load(sys.stdin)
db = sqlite3.connect("a.db", isolation_level=None)
db.executescript("pragma journal_mode = wal; pragma synchronous = off; create table item (a, b, c, d)")
db.executemany("insert into item values (?, ?, ?, ?)", [(row + [None] * 4)[:4] for row in rows])
os._exit(0)`;

/** Has real SQLite write rows of up to four columns, and leave them in its log as a running program does. */
export function logRows(folder: string, rows: string[][]): void {
  execFileSync('python3', ['-c', WRITER], { cwd: folder, input: JSON.stringify(rows) });
}
