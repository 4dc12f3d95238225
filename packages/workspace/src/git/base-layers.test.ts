import { randomBytes } from 'node:crypto';
import { rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { commit, git, repository, repoWorker } from '../testing/repositories.ts';
import { sh, writeFiles } from '../testing/tasks.ts';
import { cachedObjects } from './base-cache.ts';

const { context, open, repoOf, work, publish } = await repoWorker();
const files: any = context.files;
const large = () => ({ large: randomBytes(300_000).toString('base64'), a: 'one\n' });
const EVERY_OBJECT = 'git cat-file --batch-all-objects --batch | grep -a -c SECRET || true';
const asAgent = async (repo, line, project = {}) =>
  sh(await open({ phase: { work: { kind: 'agent' } }, project: { repo, ...project } }), line);

test('a new commit costs only what it adds, in the store and on a worker', async () => {
  const source = repository(large());
  const first = await repoOf(source);
  const name = `pack/pack-${first.base.pack}.pack`;
  const inode = async ({ base }) =>
    statSync(path.join(await cachedObjects(base, context), name)).ino;
  const original = await inode(first);
  let repo = first;
  for (let count = 1; count <= 34; count++) {
    commit(source, 'More', { a: `${count}\n` });
    repo = await repoOf(source);
    expect(files.sizeOf(repo.base.pack)).toBeLessThan(20_000);
  }
  expect(repo.base.under).toHaveLength(3);
  expect(await inode(repo)).toBe(original);
  const result = await work(repo, 'git fsck --no-dangling && git log --oneline | wc -l >> a');
  expect(git(source, 'show', `${await publish(repo, result)}:a`)).toMatch(/^34\n *36$/);

  for (const text of ['draft', 'another draft']) {
    writeFiles(source, { a: text });
    expect(files.sizeOf((await repoOf(source, { dirty: true })).base.pack)).toBeLessThan(2000);
  }
});

test('a base whose lower pack is gone is stored whole again', async () => {
  const source = repository(large());
  rmSync(files.locate((await repoOf(source)).base.pack));
  commit(source, 'More', { a: 'two\n' });
  const repo = await repoOf(source);
  expect(repo.base.under).toBeUndefined();
  expect(await asAgent(repo, 'cat a')).toContain('two');
});

test('no later or rewritten commit comes along with a base', async () => {
  const source = repository(large());
  commit(source, 'Oops', { a: 'SECRET\n' });
  expect(await asAgent(await repoOf(source), EVERY_OBJECT)).toMatch(/^1/);
  git(source, 'reset', '-q', '--hard', 'HEAD~');
  expect(await asAgent(await repoOf(source), EVERY_OBJECT)).toMatch(/^0/);
  commit(source, 'Better', { a: 'two\n' });
  expect(await asAgent(await repoOf(source), EVERY_OBJECT)).toMatch(/^0/);
});

test('bases without their hidden files share packs, and none that has such a file', async () => {
  const many = Object.fromEntries([...'bcdefghijklm'].map((name) => [name, name]));
  const source = repository({ ...large(), ...many, answer: 'SECRET\n' });
  const hides = (file: string) => file === 'answer';
  const objectsOf = async ({ visibleBase }) => {
    const env = `GIT_ALTERNATE_OBJECT_DIRECTORIES=${await cachedObjects(visibleBase, context)}`;
    const empty = await repoOf(repository({ b: '' }));
    return asAgent(empty, `${env} ${EVERY_OBJECT}`);
  };
  await repoOf(source, { hides });
  git(source, 'rm', '-q', 'answer');
  commit(source, 'More', { a: 'two\n' });
  const second = await repoOf(source, { hides });
  expect(files.sizeOf(second.visibleBase.pack)).toBeLessThan(2000);
  expect(await objectsOf(second)).toMatch(/^0/);

  // The file leaves the history that travels, and stays in the base's lowest pack.
  for (let count = 0; count < 102; count++)
    git(source, 'commit', '-qm', 'Nothing', '--allow-empty');
  const third = await repoOf(source, { hides });
  expect(await objectsOf({ visibleBase: third.base })).toMatch(/^1/);
  expect(await objectsOf(third)).toMatch(/^0/);
});
