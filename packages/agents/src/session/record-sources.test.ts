import fs from 'node:fs';
import { tempFolder, writeFiles } from '../../../../tests/support/folders.ts';
import { logRows } from '../testing/database.ts';
import { tokensIn } from './meter.ts';
import { WorkspaceRecords } from './record-sources.ts';
import { RecordedUsage } from './recorded-usage.ts';

const OURS = '/work/task-1/"project"';
const THEIRS = '/work/task-2/"project"';
const usage = (input: number) => ({ usage: { input, output: 0 } });
const reply = (input: number) => JSON.stringify({ role: 'assistant', ...usage(input) });
const opening = (folder: string) => JSON.stringify({ cwd: `${folder}/phases/dev` });

function watch(folder = tempFolder(), isUsers = true) {
  const place = {
    recordFolders: [{ path: folder, isUsers }],
    folders: [OURS],
  };
  const source = new WorkspaceRecords(place);
  const recorded = new RecordedUsage(source);
  return { folder, source, count: () => (recorded.readOnce(), tokensIn(recorded.tokens)) };
}

test('a file counts once it states that it works in the workspace', () => {
  const { folder, count } = watch();
  fs.writeFileSync(`${folder}/ours.jsonl`, `${reply(1000)}\n`);
  expect(count()).toBe(0);
  fs.appendFileSync(`${folder}/ours.jsonl`, `${opening(OURS)}\n${reply(8000)}\n`);
  expect(count()).toBe(9000);
});

test('a session that only speaks of the workspace does not count', () => {
  const { folder, count } = watch();
  const told = JSON.stringify({ content: `${OURS} ${opening(OURS)}` });
  const lines = [told, opening(THEIRS), opening(OURS), reply(70)];
  writeFiles(folder, { 'a.jsonl': `${lines.join('\n')}\n`, 'b.jsonl': `${told}\n${reply(70)}\n` });
  expect(count()).toBe(0);
});

test("each program's record counts, whatever its format and however it states its folder", () => {
  const { folder, count } = watch();
  writeFiles(folder, {
    'gemini/docs/.project_root': `${OURS}/docs`,
    'gemini/docs/chats/a.jsonl': `${reply(1000)}\n`,
    'gemini/other/.project_root': THEIRS,
    'gemini/other/chats/a.jsonl': `${reply(70)}\n`,
    'cline/1.json': opening(OURS),
    'cline/1.messages.json': `[${reply(8000)}]`,
    'cline/2.messages.json': `[${reply(70)}]`,
  });
  expect(count()).toBe(9000);
});

test("in the attempt's own home every session counts, but not a package's test data", () => {
  const { folder, count } = watch(tempFolder(), false);
  writeFiles(folder, {
    'agent/a.jsonl': `${opening('/tmp/elsewhere')}\n${reply(8000)}\n`,
    'go/testdata/reply.json': reply(70),
  });
  logRows(folder, [['message', reply(1000)]]);
  expect(count()).toBe(9000);
});

test('an older session of the user does not count when it comes to speak of the workspace', () => {
  const file = `${tempFolder({ 'old.jsonl': `${reply(70)}\n` })}/old.jsonl`;
  const now = Date.now;
  Date.now = () => now() + 60_000;
  const { count } = watch(file.replace('/old.jsonl', ''));
  Date.now = now;
  fs.appendFileSync(file, `${opening(OURS)}\n${reply(70)}\n`);
  expect(count()).toBe(0);
});

test("a row counts if it states the workspace or such a session, but not the project's other sessions", () => {
  const { folder, count } = watch();
  const rows = [
    ['project', OURS, '', ''],
    ['day_1', 'project', `${THEIRS}/phases/dev`, ''],
    ['day_2', 'project', `${OURS}/phases/dev`, ''],
    ['a', 'day_1', 'assistant', JSON.stringify(usage(70))],
    ['e', 'day_1', 'assistant', JSON.stringify({ text: opening(OURS), ...usage(70) })],
    ['b', 'day_2', 'user', JSON.stringify(usage(70))],
    ['c', 'day_2', 'assistant', JSON.stringify({ text: 'long'.repeat(5000), ...usage(8000) })],
    ['d', '', '', JSON.stringify({ role: 'assistant', cwd: OURS, ...usage(1000) })],
  ];
  logRows(folder, rows);
  expect(count()).toBe(9000);
});

test("a session's children are those in the workspace that name it", () => {
  const { folder, source, count } = watch();
  logRows(folder, [
    ['day_1', OURS, ''],
    ['day_2', OURS, 'day_1'],
    ['day_3', OURS, ''],
    ['day_4', THEIRS, 'day_1'],
    ['message', 'day_1', ''],
  ]);
  count();
  expect(source.childrenOf('day_1')).toEqual(['day_2']);
});
