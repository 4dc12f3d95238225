import fs from 'node:fs';
import { tempFolder } from '../../../../tests/support/folders.ts';
import { History } from './history.ts';

const UUID = '20261231-3b3e-4b0e-a604-eb6e6bf6b253';

function historyIn(home: string, id: string): History {
  const history = new History(tempFolder(), [{ path: home, isUsers: true, prefix: '.' }]);
  history.begin(id);
  return history;
}

function homeWith(...names: string[]): string {
  return tempFolder(Object.fromEntries(names.map((name) => [`.wren/${name}`, '{}'])));
}

function leftAfter(history: History, home: string): string[] {
  history.nameProgram('Wren Code');
  history.clear();
  return fs.readdirSync(`${home}/.wren`).sort();
}

test.each([
  ['20261231_211854_a1b2c3', ['backup-20261231.json', 'session-2026-12-31T21-20-20261231.json']],
  [UUID, ['backup-20261231.json', 'wren.db-wal']],
  ['1798752096597_0001', ['11798752096597_0001.json']],
])("the session %s takes none of the user's files with it", (id, users) => {
  const home = homeWith(`${id}.jsonl`, `rollout-${id}.json`, ...users);
  expect(leftAfter(historyIn(home, id), home)).toEqual(users);
});

test("a session's whole folder is removed, with what is not saved", () => {
  const ours = [`${UUID}/session.db`, `${UUID}/checkpoints/1.md`, `${UUID}.lock`];
  const home = homeWith(...ours, `${UUID}0.lock`);
  expect(leftAfter(historyIn(home, UUID), home)).toEqual([`${UUID}0.lock`]);
});

test("a tool's long output is removed, but not a file that a tool has only spoken of", () => {
  const [ours, users] = ['a', 'b'].map((it) => `tool-output/tool_${it.repeat(26)}`);
  const home = homeWith(ours, users);
  const history = historyIn(home, UUID);
  history.addLongOutput(`${home}/.wren/${ours}`);
  history.append({ kind: 'tool_result', output: `Full output saved to: ${home}/.wren/${users}` });
  leftAfter(history, home);
  expect([ours, users].filter((it) => fs.existsSync(`${home}/.wren/${it}`))).toEqual([users]);
});

test("Gemini CLI's file is removed, which has only the start of the id", () => {
  const home = homeWith('session-2026-12-31T21-20-20261231.jsonl');
  expect(leftAfter(historyIn(home, UUID), home)).toEqual([]);
});

test('a file that is older than the attempt stays, unless HELIX restored it', () => {
  const home = homeWith(`${UUID}.json`, `${UUID}.jsonl`);
  const now = Date.now;
  Date.now = () => now() + 60_000;
  const history = historyIn(home, UUID);
  Date.now = now;
  history.placeOf(`1/.wren/${UUID}.jsonl`);
  // The agent never says its name.
  history.clear();
  expect(fs.readdirSync(`${home}/.wren`)).toEqual([`${UUID}.json`]);
});

test('a large folder rests between searches for records, but a save misses nothing', () => {
  const home = homeWith(...Array.from({ length: 600 }, (_, at) => `${at}.json`));
  const history = historyIn(home, UUID);
  history.nameProgram('wren');
  let time = 0;
  performance.now = () => time++;
  try {
    expect(history.records()).toEqual([]);
    fs.writeFileSync(`${home}/.wren/${UUID}.json`, '{}');
    expect(history.records()).toEqual([]);
    expect(history.files().map(({ name }) => name)).toContain(`1/.wren/${UUID}.json`);
  } finally {
    delete performance.now;
  }
});
