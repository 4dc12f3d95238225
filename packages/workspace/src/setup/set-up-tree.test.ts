import { readdirSync, readFileSync } from 'node:fs';
import { EMPTY_TREE } from '@helix/model';
import { folderWith, sh, testWorker } from '../testing/tasks.ts';

const { open, tree } = await testWorker();

async function prepare(files, setup = null, env = {}, context = {}) {
  const workspace = await open(
    {
      kind: 'check',
      phase: { env },
      project: {
        shared: await tree(files),
        setup: setup && { key: [], copy: EMPTY_TREE, ...setup },
      },
      result: { tree: EMPTY_TREE },
    },
    context,
  );
  return { workspace, ...(await workspace.prepareTree()) };
}

test('a set-up runs once for each key, and its paths lead into the tree at hand', async () => {
  const trace = `${folderWith()}/runs`;
  const run = `printf x >> ${trace}; mkdir deps; echo "$PWD" > deps/home; ln -s "$PWD/src" deps/link`;
  const setup = { run, key: ['lock'], copy: await tree({ '.env': 'env' }) };
  const first = await prepare({ lock: '1', src: 'a' }, setup);
  await sh(first.workspace, 'echo spoilt > deps/home', first.folder);
  const { workspace, folder } = await prepare({ lock: '1', src: 'b' }, setup);
  expect(await sh(workspace, 'cat deps/home deps/link .env', folder)).toBe(`${folder}\nbenv`);
  expect(readFileSync(trace, 'utf8')).toBe('x');
  await prepare({ lock: '2', src: 'b' }, setup);
  expect(readFileSync(trace, 'utf8')).toBe('xx');
});

test('a set-up with no key is not reused for other files', async () => {
  await prepare({ src: 'a' }, { run: 'cp src built' });
  const { workspace, folder } = await prepare({ src: 'b' }, { run: 'cp src built' });
  expect(await sh(workspace, 'cat built', folder)).toBe('b');
});

test.each([
  ['exit 3', false],
  ['no-such-installer', true],
])('a failure of `%s` is data', async (run, misconfigured) => {
  expect(await prepare({}, { run })).toMatchObject({ kind: 'failed', misconfigured });
});

test('npm dependencies are found and installed', async () => {
  const files = {
    'package.json': `\uFEFF${JSON.stringify({ dependencies: { answer: 'file:answer' } })}`,
    'answer/package.json': JSON.stringify({ name: 'answer', version: '1.0.0' }),
  };
  for (const value of ['41', '42']) {
    const code = { ...files, 'answer/index.js': `module.exports = ${value}` };
    const { workspace, folder } = await prepare(code, null, { npm_config_offline: 'true' });
    expect(await sh(workspace, `node -p "require('answer')"`, folder)).toBe(value);
  }
});

test.each([
  ['changed', { 'src/a': 'new' }, 'new'],
  ['added', { 'src/a': 'old', 'src/b': 'more' }, 'oldmore'],
])(
  'a key that is too narrow brings back no build of a file that was %s',
  async (_, files, built) => {
    const setup = { run: 'mkdir dist; cat src/* | tr -d x > dist/all', key: ['lock'] };
    await prepare({ lock: '1', 'src/a': 'old' }, setup);
    const { folder } = await prepare({ lock: '1', ...files }, setup);
    expect(readFileSync(`${folder}/dist/all`, 'utf8')).toBe(built);
  },
);

test('a hard link to a source file counts as reading it', async () => {
  const setup = { run: 'ln src linked', key: ['lock'] };
  await prepare({ lock: '1', src: 'a' }, setup);
  const { folder } = await prepare({ lock: '1', src: 'b' }, setup);
  expect(readFileSync(`${folder}/linked`, 'utf8')).toBe('b');
});

test('copies of what a set-up made do not pile up with each commit', async () => {
  const cache = folderWith();
  for (const src of 'abcde') await prepare({ src }, { run: 'cp src built' }, {}, { cache });
  expect(readdirSync(`${cache}/setup`)).toHaveLength(2);
});
