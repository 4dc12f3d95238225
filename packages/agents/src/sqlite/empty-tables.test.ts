import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tempFolder } from '../../../../tests/support/folders.ts';
import { forSeeds, randomBytes, randomFrom, seeds } from '../../../../tests/support/random.ts';
import { areTablesEmpty } from './empty-tables.ts';

// Real SQLite writes each database. One that is not closed keeps its latest changes in its log.
const WRITER = `import json, os, sqlite3, sys
left_open = []
for seed, case in enumerate(json.load(sys.stdin)):
    db = sqlite3.connect(f"{seed}.db", isolation_level=None)
    db.executescript(f'pragma page_size = {case["pageSize"]}; pragma synchronous = off; pragma journal_mode = wal')
    for at, (columns, rows) in enumerate(case["tables"]):
        db.execute(f"create table t{at} (key text primary key{''.join(f', c{n}' for n in range(columns))})")
        db.execute(f"insert into t{at} (key) values ('gone')")
        if at == case["checkpoint"]:
            db.execute("pragma wal_checkpoint(restart)").fetchall()
        db.execute(f"delete from t{at}")
        db.execute(f"insert into t{at} (key) select value from json_each(?)", [json.dumps(list(range(rows)))])
    db.close() if case["closes"] else left_open.append(db)
os._exit(0)`;

const SEEDS = 12;
const folder = tempFolder();
const cases = seeds(SEEDS)
  .map(randomFrom)
  .map((random) => ({
    pageSize: random.pick([512, 4096, 65_536]),
    tables: seeds(12).map(() => [random.pick([1, 200]), random.pick([0, 0, 1, 300])]),
    checkpoint: random.below(12),
    closes: random.chance(0.5),
  }));
execFileSync('python3', ['-c', WRITER], { cwd: folder, input: JSON.stringify(cases) });

test.each(seeds(SEEDS))('it agrees with SQLite (seed %i)', (seed) => {
  const { tables } = cases[seed];
  const found = tables.map((_, at) => areTablesEmpty(`${folder}/${seed}.db`, [`t${at}`, 'none']));
  expect(found).toEqual(tables.map(([, rows]) => rows === 0));
});

test('a missing database is empty, and one that is no database is not', () => {
  const text = tempFolder({ 'a.db': 'no database' });
  expect(areTablesEmpty(`${text}/b.db`, ['t0'])).toBe(true);
  expect(areTablesEmpty(`${text}/a.db`, ['t0'])).toBe(false);
});

test('a damaged database gives an answer', () =>
  forSeeds(100, (random) => {
    const bytes = fs.readFileSync(`${folder}/${random.below(SEEDS)}.db`);
    for (let edits = random.pick([1, 30]); edits > 0; edits--)
      randomBytes(random, 12).copy(bytes, random.below(random.pick([130, bytes.length])));
    fs.writeFileSync(`${folder}/damaged.db`, bytes.subarray(0, random.below(2 * bytes.length)));
    expect(areTablesEmpty(`${folder}/damaged.db`, ['t0', 't11'])).toEqual(expect.any(Boolean));
  }));
