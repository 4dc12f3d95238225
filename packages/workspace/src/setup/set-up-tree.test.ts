import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { EMPTY_TREE } from '@helix/model';
import { folderWith, sh, testWorker } from '../testing/tasks.ts';
import { detectRecipes } from './detect.ts';

const { context, open, tree } = await testWorker();

async function prepare(files, setup = null, env = {}) {
  const workspace = await open({
    kind: 'check',
    phase: { env },
    project: { shared: await tree(files), setup: setup && { key: [], copy: EMPTY_TREE, ...setup } },
    result: { tree: EMPTY_TREE },
  });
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

test('a Python environment from the cache works where it lands', async () => {
  const info = 'answer-1.dist-info';
  const wheel = folderWith({
    'answer.py': 'import sys\ndef main(): print(sys.prefix)\n',
    [`${info}/METADATA`]: 'Metadata-Version: 2.1\nName: answer\nVersion: 1\n',
    [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${info}/entry_points.txt`]: '[console_scripts]\nanswer = answer:main\n',
    [`${info}/RECORD`]: '',
  });
  const name = 'answer-1-py3-none-any.whl';
  execFileSync('python3', ['-m', 'zipfile', '-c', name, 'answer.py', info], { cwd: wheel });
  const files = {
    'requirements.txt': '--no-index\n--find-links .\nanswer\n',
    [name]: readFileSync(`${wheel}/${name}`),
  };
  await prepare(files);
  const { workspace, folder } = await prepare({ ...files, 'main.py': '' });
  expect(context.log.tail()).toMatch(/\(cached\): python3.*\n$/);
  expect(await sh(workspace, 'answer')).toBe(`${folder}/.venv`);
});

test.each([
  [{ 'package.json': '{"scripts": {"test": "x"}, "dependencies": {}}' }, []],
  [{ 'package.json': '{' }, []],
  [{ 'package.json': '{"devDependencies": {"a": "1"}}', 'pnpm-lock.yaml': '' }, ['pnpm']],
  [{ 'package.json': '{"dependencies": {"a": "1"}}', 'yarn.lock': '' }, ['yarn']],
  [{ 'requirements.txt': '# none\r\n' }, []],
  [{ 'pyproject.toml': '[project]\ndependencies = []\n' }, []],
  [{ 'pyproject.toml': '[project]\ndependencies = [\n  # why\n  "a",\n]\n' }, ['python3']],
  [{ 'Cargo.toml': '[dependencies]\n# a = "1"\n\n[features]\n', 'go.mod': 'module a\n' }, []],
  [{ 'Cargo.toml': '[dependencies]\na = "1"\n', 'go.mod': 'require a v1\n' }, ['cargo', 'go']],
])('%j calls for %j', (files, programs) => {
  expect(detectRecipes(folderWith(files)).map(({ run }) => run.split(' ')[0])).toEqual(programs);
});
