import fs from 'node:fs';
import { tempFolder } from '../../../../tests/support/folders.ts';
import { tokensIn } from '../session/meter.ts';
import { CommandUsage } from './command-usage.ts';

function watch() {
  const [calls, home] = [[], tempFolder()];
  const conversation: any = {
    prompt: 'Work.',
    workdir: {
      scratch: tempFolder(),
      recordFolders: [{ path: home }],
      folders: [],
    },
    meter: { read: ({ tokens }) => calls.push(tokensIn(tokens)) },
    stopIfCapped: () => calls.push('stop if capped'),
  };
  const usage = new CommandUsage(conversation);
  const append = (file, line) => {
    fs.appendFileSync(file, `${JSON.stringify(line)}\n`);
    usage.readRepliesOnce();
    return calls.splice(0);
  };
  const reply = { role: 'assistant', cwd: '/work/project' };
  return {
    report: (input) => append(usage.file.path, { input_tokens: input, output_tokens: 0 }),
    record: (id, input) => append(`${home}/a.jsonl`, { ...reply, id, usage: { input, output: 0 } }),
  };
}

test('a spent cap stops it at the next reply, and not when the same one is written again', () => {
  const { record } = watch();
  expect(record('one', 50)).toEqual(['stop if capped', 50]);
  expect(record('one', 9000)).toEqual([9000]);
  expect(record('two', 1000)).toEqual(['stop if capped', 10_000]);
});

test('what it reports is added to what its programs record', () => {
  const { record, report } = watch();
  const totals = [report(10), record('one', 9000), report(500)];
  expect(totals.map((calls) => calls.at(-1))).toEqual([10, 9010, 9510]);
});
