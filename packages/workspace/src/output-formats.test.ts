import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { shellQuote } from '@helix/text';
import { tempFolder } from '../../../tests/support/folders.ts';
import { forSeeds, inChunks, randomFrom, randomText } from '../../../tests/support/random.ts';
import { Git } from './git/git.ts';
import { changesBetween, listCommit } from './git/listing.ts';
import { readLog } from './git/log.ts';
import { createTaskLog } from './log/task-log.ts';
import { listProcesses, listWithPs } from './process/process-table.ts';
import { StatusFilter } from './ssh/status-filter.ts';

const withNewlines = (random) => random.times(2, () => randomText(random, 5)).join('\n');

test('no secret shows in a log, and cutting the output into pieces changes nothing', () =>
  forSeeds(400, async (random) => {
    // From few letters, so that secrets overlap and begin with each other.
    const word = (most) => random.times(most, () => random.pick([...'ab$ü😀'])).join('');
    const secrets = random.times(3, () => `ab${word(4)}a`);
    const text = random.times(8, () => random.pick([word(3), ...secrets])).join('');
    const logged = async (chunks) => {
      const files: any = { writeLog: async () => {} };
      const log = createTaskLog({ files, jobId: 'j', name: 't', limits: { logBytes: 1e6 } });
      log.hide(secrets);
      for (const chunk of chunks) log.write(chunk);
      await log.close();
      return log.tail();
    };
    const masked = await logged([text]);
    expect(secrets.filter((secret) => masked.includes(secret))).toEqual([]);
    expect(await logged(inChunks(random, text))).toBe(masked);
  }));

test("a remote command's status is taken out of its errors, however they are cut", () =>
  forSeeds(200, (random) => {
    const marker = '\x01status:';
    const own = random
      .times(5, () => random.pick([withNewlines(random), '\x01sta', '\x01']))
      .join('');
    const filter = new StatusFilter(marker);
    const passed = inChunks(random, `${own}${marker}17\n`).map((chunk) => filter.push(chunk));
    expect([Buffer.concat(passed).toString(), filter.status()]).toEqual([own, '17']);
  }));

test('the shell gives back each quoted word as it was', () => {
  const random = randomFrom(1);
  const words = Array.from({ length: 300 }, () => withNewlines(random));
  const printed = execFileSync('sh', ['-c', `printf '%s\\0' ${words.map(shellQuote).join(' ')}`]);
  expect(printed.toString().split('\0').slice(0, -1)).toEqual(words);
});

test("git's listings give back any name and any link's target", async () => {
  const [random, folder] = [randomFrom(2), tempFolder()];
  const git = Git.asUser(folder);
  await git.run(['init', '--quiet']);
  const empty = (await git.run(['write-tree'])).trim();
  const entries = Array.from({ length: 60 }, (_, index) => {
    const [name, content] = [`${10 + index}${withNewlines(random)}`, `x${withNewlines(random)}`];
    if (random.chance(0.5)) {
      fs.writeFileSync(path.join(folder, name), content);
      return { kind: 'file', path: name, size: Buffer.byteLength(content) };
    }
    fs.symlinkSync(content, path.join(folder, name));
    return { kind: 'link', path: name, target: content };
  });
  await git.run(['add', '--all', '--force']);
  const tree = (await git.run(['write-tree'])).trim();

  expect(await listCommit(git, tree)).toMatchObject(entries);
  const added = entries.map((entry) => ({ path: entry.path, status: 'added' }));
  expect(await changesBetween(git, empty, tree)).toEqual(added);
});

test("git's log gives back any message and any name, even one that looks like a change", async () => {
  const [random, folder] = [randomFrom(4), tempFolder()];
  const git = Git.asUser(folder);
  await git.run(['init', '--quiet']);
  const lookalike = ':100644 100644 abc def M';
  const made = [];
  for (let index = 0; index < 12; index++) {
    const name = index === 5 ? lookalike : `${index}${withNewlines(random)}`;
    const message = `${random.pick([lookalike, `x${withNewlines(random)}`])}\n`;
    fs.writeFileSync(path.join(folder, name), String(index));
    await git.run(['add', '--all', '--force']);
    const who = ['-c', 'user.name=test', '-c', 'user.email=test@example.org'];
    const asTyped = ['--cleanup=verbatim', '--allow-empty-message', '--no-gpg-sign', '--file=-'];
    await git.run([...who, 'commit', '--quiet', ...asTyped], message);
    made.unshift({ message, changes: [{ path: name }] });
  }
  expect(await readLog(git, 'HEAD')).toMatchObject(made);
});

test('a process is listed once and with its variables, whatever its arguments hold', async () => {
  const random = randomFrom(3);
  const words = Array.from({ length: 40 }, () => `${withNewlines(random)}\r`);
  const forged = '\n 999999999 1 1 S forged';
  const child = spawn('/bin/sh', ['-c', 'echo; read line', ...words, forged], {
    env: { MARK: 'found' },
  });
  await once(child.stdout, 'data');
  const listings = [listProcesses(), listWithPs()];
  child.stdin.end();
  for (const rows of listings) {
    expect(rows.filter(({ pid }) => pid === child.pid || pid === 999999999)).toMatchObject([
      { parent: process.pid, environment: expect.stringContaining('MARK=found') },
    ]);
  }
});
