import fs from 'node:fs';
import { tempFolder } from '../../../../tests/support/folders.ts';
import { logRows } from '../testing/database.ts';
import { History } from './history.ts';
import { tokensIn } from './meter.ts';
import { SessionRecords } from './record-sources.ts';
import { RecordedUsage } from './recorded-usage.ts';

const ID = 'session-of-helix-0001';
const reply = (id: string, input: number) => ({
  id,
  role: 'assistant',
  usage: { input, output: 0 },
});
const lines = (...values: unknown[]) => values.map((it) => `${JSON.stringify(it)}\n`).join('');

function watch() {
  const folder = tempFolder();
  const history = new History(tempFolder(), [{ path: folder, isUsers: false }]);
  history.begin(ID);
  const usage = new RecordedUsage(new SessionRecords(history));
  const count = () => (usage.readOnce(), tokensIn(usage.tokens));
  return { folder, file: `${folder}/${ID}`, history, usage, count };
}

test("a tool's input or output is no reply", () => {
  const { file, count } = watch();
  const fake = reply('one', 1);
  const records = [
    { role: 'assistant', content: [{ input: fake }], toolInput: fake.usage },
    { role: 'tool', message: fake },
    { type: 'tool_result', data: fake },
    { type: 'step', data: { arguments: fake, result: [fake] } },
  ];
  fs.writeFileSync(`${file}.jsonl`, lines(...records));
  expect(count()).toBe(0);
});

test('nothing that is written later lowers the count', () => {
  const { file, count } = watch();
  fs.writeFileSync(`${file}.jsonl`, lines(reply('one', 50), reply('one', 9000)));
  expect(count()).toBe(9000);
  fs.appendFileSync(`${file}.jsonl`, lines(reply('one', 1), reply('one', 1e300)));
  fs.writeFileSync(`${file}.json`, lines([reply('a', 1), reply('b', 1), reply('c', 1)]));
  expect(count()).toBe(9000);
});

test("Copilot CLI's record is read", () => {
  const { file, usage } = watch();
  const counts = { model: 'm', inputTokens: 100, outputTokens: 20, cacheReadTokens: 30, cost: 1 };
  const record = { type: 'session.usage_record', id: 'one', data: { usage: counts } };
  const compaction = {
    type: 'session.compaction_complete',
    id: 'two',
    data: { compactionTokensUsed: counts },
  };
  fs.writeFileSync(`${file}.jsonl`, lines(record, compaction));
  expect([usage.readOnce(), usage.readOnce()]).toEqual([true, false]);
  const tokens = { model: 'm', input: 100, cachedInput: 30, output: 20 };
  expect(usage.tokens).toEqual([tokens, tokens]);
});

test('a huge line is passed over', () => {
  const { file, count } = watch();
  fs.writeFileSync(`${file}.jsonl`, '');
  fs.truncateSync(`${file}.jsonl`, 33 * 1024 * 1024);
  fs.appendFileSync(`${file}.jsonl`, `\n${lines(reply('one', 9000))}`);
  expect(count()).toBe(9000);
});

test('a file whose way is barred after it was found is no error', () => {
  const { folder, history, count } = watch();
  fs.symlinkSync('loop', `${folder}/loop`);
  history.records = () => ['a.json', 'a.jsonl', 'a-wal'].map((name) => `${folder}/loop/${name}`);
  expect(count()).toBe(0);
});

test("a project that names this session does not bring in the user's others", () => {
  const { folder, count } = watch();
  const rows = [
    [ID, 'the-project-00001', ''],
    ['the-project-00001', ID, ''],
    ['session-of-user-0001', 'the-project-00001', ''],
    ['message-of-user-0001', 'session-of-user-0001', lines(reply('theirs', 70))],
    ['message-of-helix-001', ID, lines(reply('ours', 9000))],
  ];
  logRows(folder, rows);
  expect(count()).toBe(9000);
});

test("a fork's copies are not charged, whether they keep their ids or not", () => {
  const { file, count } = watch();
  const at = (created, id, input) => ({ ...reply(id, input), time: { created } });
  const [now, yesterday] = [Date.now(), new Date(Date.now() - 86_400_000).toISOString()];
  const message = { id: 'old', usage: { input_tokens: 70 } };
  const records = [
    { type: 'assistant', timestamp: yesterday, message },
    at(Date.parse(yesterday), 'old-too', 70),
    at(now, 'one', 4000),
    at(now, 'copy-of-one', 4000),
    at(now + 1, 'two', 4000),
    at(now + 1, 'beside-two', 1000),
  ];
  fs.writeFileSync(`${file}.jsonl`, lines(...records));
  expect(count()).toBe(9000);
});

test.each([1_700_000_000, '2020-01-01T10:00:00.000', '2020-01-01T10:00:00Z', 'noon', null])(
  'replies whose time is as vague as %j all count',
  (timestamp) => {
    const { file, count } = watch();
    const records = ['one', 'two'].map((id) => ({ ...reply(id, 4500), timestamp }));
    fs.writeFileSync(`${file}.jsonl`, lines(...records));
    expect(count()).toBe(9000);
  },
);
