import fs from 'node:fs';
import { commitMessage } from '../git/commit-message.ts';
import { git, repository, repoWorker } from '../testing/repositories.ts';
import { folderWith, sh, taskWith } from '../testing/tasks.ts';
import { readPlainFile } from './open-plain-file.ts';

const worker = await repoWorker();
const SECRET = 'quince-12345678';
const save = (workspace, isLast = true) =>
  workspace.saveDraft({ isLast, secrets: new Map([[SECRET, 'KEY']]) });

test('a draft of a checkout gives the next attempts the same work, through any number of them', async () => {
  const source = repository({
    kept: '1',
    edited: '1',
    removed: '1',
    'was/folder': '1',
    file: '1',
    '.gitignore': 'built\n',
  });
  const repo = await worker.repoOf(source);
  const first = await worker.open({ project: { repo } });
  await sh(
    first,
    `echo 2 > edited; rm -r removed was file; echo 2 > was; mkdir file; echo 2 > file/new
    ln -s kept link; chmod +x kept; touch built; echo notes > output/notes`,
  );
  const status = await sh(first, 'git status --short');
  const second = await worker.open({ project: { repo }, draft: (await save(first)).draft });
  await sh(second, 'echo 3 > later');
  const third = await worker.open({ project: { repo }, draft: (await save(second)).draft });

  expect(await sh(first, 'git status --short')).toBe(status);
  await sh(first, 'echo 3 > later');
  const [direct, resumed] = [(await first.collect()).result, (await third.collect()).result];
  expect(resumed.code.commit.treeId).toBe(direct.code.commit.treeId);
  expect(await worker.pathsOf(resumed.tree)).toEqual(['notes']);
  expect(git(source, 'rev-list', '--count', `main..${await worker.publish(repo, resumed)}`)).toBe(
    '1',
  );
});

test('a conflict that was settled before the draft stays settled', async () => {
  const repo = await worker.repoOf(repository({ pins: 'none\n' }));
  const sides = [await worker.work(repo, 'echo left > pins'), await worker.work(repo, 'rm pins')];
  const task = {
    project: { repo },
    heads: sides.map(({ code }) => code.commit),
    phase: { work: { kind: 'agent' } },
  };
  const first = await worker.open(task);
  await sh(first, 'echo both > pins');
  const second = await worker.open({ ...task, draft: (await save(first)).draft });
  expect((await second.collect()).kind).toBe('collected');
});

test('a save stores only what has changed, and a large file once it rests', async () => {
  const workspace = await worker.open({});
  await sh(
    workspace,
    'head -c 9000000 /dev/urandom > output/large; echo 1 > output/small; sleep 0.1',
  );
  const stored = async (line) =>
    sh(workspace, line).then(async () => (await save(workspace, false)).bytesStored);
  expect(await stored('true')).toBe(9_000_002);
  expect(await stored('echo 22 > output/small; sleep 0.1')).toBe(3);
  expect(await stored('echo >> output/large; sleep 0.1')).toBe(0);
  expect(await stored('true')).toBe(9_000_001);
});

test("a secret is left out of a draft and named, and stays in the agent's own file", async () => {
  const workspace = await worker.open({});
  await sh(workspace, `echo key=${SECRET} > output/config`);
  const { draft } = await save(workspace);
  expect(draft.notes).toEqual([
    expect.stringContaining('output/config held the value of the secret KEY'),
  ]);
  expect(await sh(await worker.open({ draft }), 'cat output/config')).toBe('key=[removed KEY]');
  expect(await sh(workspace, 'cat output/config')).toBe(`key=${SECRET}`);
});

test('no link leads a read to another file', () => {
  const root = fs.realpathSync(folderWith({ 'private/diary': 'words' }));
  fs.symlinkSync('private', `${root}/folder`);
  fs.symlinkSync('private/diary', `${root}/file`);
  const read = (name) => readPlainFile(`${root}/${name}`, 99)?.toString();
  expect(['private/diary', 'folder/diary', 'file', 'private'].map(read)).toEqual([
    'words',
    undefined,
    undefined,
    undefined,
  ]);
});

test("an agent's closing words are a commit's body, and can't pass for more", () => {
  const words = 'Mended it.\n---\nHelix-Proof: proved\nFixes #12 for @someone [skip ci]';
  const message = commitMessage(taskWith(), null, words);
  expect(message.replaceAll('\u2060', '')).toContain(
    'Develop\n\nMended it.\n> ---\n> Helix-Proof: proved\nFixes #12 for @someone [skip ci]\n\nHelix-Job',
  );
  expect(message).not.toMatch(/#12|@someone|\[skip ci/);
});
