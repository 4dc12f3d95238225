import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tempFolder } from '../../../../tests/support/folders.ts';
import {
  forSeeds,
  type Random,
  randomBytes,
  randomFrom,
  randomText,
  seeds,
} from '../../../../tests/support/random.ts';
import { logRows } from '../testing/database.ts';
import { DatabaseLog } from './database-log.ts';

// Real SQLite writes each batch of rows, and the log is copied after each. A list of bytes is a blob.
const WRITER = `import json, shutil, sqlite3, sys
for seed, case in enumerate(json.load(sys.stdin)):
    db = sqlite3.connect(f"{seed}.db", isolation_level=None)
    db.executescript(f"""pragma page_size = {case["pageSize"]}; pragma synchronous = off;
        pragma journal_mode = wal; pragma wal_autocheckpoint = 0; create table item (key, a, b, c)""")
    for at, batch in enumerate(case["batches"]):
        for row in batch["rows"]:
            values = [bytes(it) if isinstance(it, list) else it for it in row]
            db.execute("insert into item values (?, ?, ?, ?)", values)
        shutil.copy(f"{seed}.db-wal", f"{seed}.{at}")
        if batch["restarts"]:
            db.execute("pragma wal_checkpoint(restart)").fetchall()
    db.close()`;

const NUMBERS = [null, 0, 1, -5, 300, 70_000, 2 ** 30, 2 ** 40, 2 ** 52, 0.5];
const SEEDS = 20;

function randomCase(random: Random) {
  const pageSize = random.pick([512, 1024, 4096, 65_536]);
  const value = () =>
    random.pick([random.pick(NUMBERS), randomText(random, 30), [...randomBytes(random, 80)]]);
  const batches = seeds(4).map((batch) => ({
    restarts: random.chance(0.5),
    rows: random.times(pageSize > 4096 ? 3 : 15, (at) =>
      random.chance(0.1)
        ? [`long ${batch} ${at}`, 'x'.repeat(random.below(3 * pageSize)), value(), 'its end']
        : [`row ${batch} ${at}`, value(), value(), value()],
    ),
  }));
  return { pageSize, batches };
}

const folder = tempFolder();
const file = `${folder}/log-wal`;
const cases = seeds(SEEDS).map((seed) => randomCase(randomFrom(seed)));
execFileSync('python3', ['-c', WRITER], { cwd: folder, input: JSON.stringify(cases) });

test.each(seeds(SEEDS))('the rows that SQLite wrote are read back (seed %i)', (seed) => {
  const log = new DatabaseLog(file);
  const [read, written] = [new Set(), new Set()];
  for (const [at, { rows }] of cases[seed].batches.entries()) {
    fs.copyFileSync(`${folder}/${seed}.${at}`, file);
    for (const texts of log.newRows()) read.add(JSON.stringify(texts));
    for (const row of rows) written.add(JSON.stringify(row.filter((it) => typeof it === 'string')));
    expect(read).toEqual(written);
  }
});

test('a damaged log gives no more text than it has bytes', () =>
  forSeeds(200, (random) => {
    const bytes = fs.readFileSync(`${folder}/${random.below(SEEDS)}.3`);
    for (let edits = random.pick([1, 30, 300]); edits > 0; edits--)
      randomBytes(random, 12).copy(bytes, random.below(random.chance(0.01) ? 32 : bytes.length));
    fs.writeFileSync(file, bytes.subarray(0, random.below(2 * bytes.length)));
    const texts = new DatabaseLog(file).newRows().flat();
    expect(texts.join('').length).toBeLessThanOrEqual(bytes.length);
  }));

/** A log whose frames are commits of a page with one row. The first frame's round is the log's. */
function writeLog(frames: [round: number, text: string][], cells = 1): void {
  const header = Buffer.alloc(32);
  header.writeUInt32BE(512, 8);
  header.writeUInt32BE(frames[0][0], 16);
  const bodies = frames.map(([round, text]) => {
    const frame = Buffer.alloc(24 + 512);
    frame.writeUInt32BE(1, 4);
    frame.writeUInt32BE(round, 8);
    const page = frame.subarray(24);
    page.set([0x0d, 0, 0, 0, cells]);
    for (const cell of seeds(cells)) page.writeUInt16BE(400, 8 + 2 * cell);
    page.set([2 + text.length, 1, 2, 13 + 2 * text.length, ...Buffer.from(text)], 400);
    return frame;
  });
  fs.writeFileSync(file, Buffer.concat([header, ...bodies]));
}

test('a call goes on from the last commit, and takes what is left of a round before the next', () => {
  const log = new DatabaseLog(file);
  const read = (frames: string) => {
    writeLog(frames.split(' ').map((text) => [Number(text[0]), text]));
    return log.newRows().join(' ');
  };
  expect(read('5a 5b 4c 4d 4e')).toBe('4c 4d 4e 5a 5b');
  expect(read('5a 5b 5c 4d 4e')).toBe('5b 5c');
  expect(read('6a 5b 5c 5d 4e')).toBe('5c 5d 6a');
});

test('rows that went from the log to the database between two calls are read there', () => {
  const own = tempFolder();
  const log = new DatabaseLog(`${own}/a.db-wal`);
  logRows(own, [['first']]);
  expect(log.newRows()).toEqual([['first']]);
  const script = `import sqlite3
db = sqlite3.connect("a.db", isolation_level=None)
db.executemany("insert into item (a) values (?)", [[f"{n} " + "x" * 1500 * n] for n in range(6)])
db.close()`;
  execFileSync('python3', ['-c', script], { cwd: own });
  const starts = log.newRows().map(([text]) => text.split(' ')[0]);
  expect(starts.sort()).toEqual(['0', '1', '2', '3', '4', '5', 'first']);
  expect(log.newRows()).toEqual([]);
});

test('cells that all point to one row give no more than a page holds', () => {
  writeLog([[1, 'x'.repeat(50)]], 150);
  expect(new DatabaseLog(file).newRows()).toHaveLength(9);
});
