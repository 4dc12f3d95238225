import { execFileSync } from 'node:child_process';
import { EMPTY_TREE } from '@helix/model';
import { selfBuilding, wheel } from '../../testing/python-packages.ts';
import { folderWith, sh, testWorker, writeFiles } from '../../testing/tasks.ts';

const { context, open, tree } = await testWorker();
const CODE = { 'src/calc/__init__.py': 'WHERE = "tree"\n' };
const UNBUILDABLE = {
  ...CODE,
  'pyproject.toml': `[build-system]\nrequires = ["absent-backend"]
[project]\nname = "calc"\nversion = "3"\ndependencies = ["other", "absent"]\n`,
};

/** The user's Python has another package, and a release of the project. */
const machine = folderWith();
const python = (...args) => execFileSync(`${machine}/bin/python`, args, { encoding: 'utf8' });
execFileSync('python3', ['-m', 'venv', '--without-pip', machine]);
writeFiles(python('-c', 'import site; print(site.getsitepackages()[0])').trim(), {
  'calc/__init__.py': 'WHERE = "machine"\n',
  'calc/removed.py': '',
  'calc-1.dist-info/METADATA': 'Name: calc\nVersion: 1\n',
  'other.py': '',
  'other-1.dist-info/METADATA': 'Name: other\nVersion: 1\n',
});

// Each environment borrows this pip. Unpacking one takes seconds.
python('-m', 'ensurepip');

async function prepare(base, { change = {}, run = null } = {}) {
  const task = {
    kind: 'check',
    phase: { env: { PIP_NO_INDEX: '1', PIP_FIND_LINKS: 'wheels' } },
    project: { shared: await tree(base), setup: run && { run, key: [], copy: EMPTY_TREE } },
    result: { tree: await tree(change) },
  };
  const environment = { ...context.environment, PATH: `${machine}/bin:${process.env.PATH}` };
  const workspace = await open(task, { environment });
  const prepared = await workspace.prepareTree();
  const print = (modules, value) => sh(workspace, `python -c 'import ${modules}; print(${value})'`);
  return { workspace, print, ...prepared };
}

test('an environment from the cache works where it lands, and has nothing else', async () => {
  const files = { 'requirements.txt': 'answer\n', ...wheel('answer', '1') };
  await prepare(files);
  const { workspace, folder, print, warnings } = await prepare({ ...files, 'main.py': '' });
  expect(context.log.tail()).toMatch(/\(cached\): python.*\n$/);
  expect(await sh(workspace, 'answer')).toBe(`${folder}/.venv`);
  await expect(print('other', '1')).rejects.toThrow('No module named');
  expect(warnings).toEqual([]);
});

test('a project that cannot be built is imported from its source, with a warning', async () => {
  const { print, warnings } = await prepare(UNBUILDABLE);
  expect(await print('calc, other', 'calc.WHERE')).toBe('tree');
  expect(await print('importlib.metadata as m', 'm.version("calc")')).toBe('3');
  await expect(print('calc.removed', '1')).rejects.toThrow('No module named');
  expect(warnings).toEqual([expect.stringMatching(/imported from src\/ .*Missing here: absent\./)]);
});

test('a change that breaks the build is not excused', async () => {
  const change = { 'backend.py': 'raise SystemExit("spoilt")\n' };
  expect(await prepare({ ...selfBuilding(), ...CODE }, { change })).toMatchObject({
    kind: 'failed',
    misconfigured: false,
  });
});

test('a broken manifest is named', async () => {
  expect(await prepare({ 'pyproject.toml': '[project' })).toMatchObject({
    message: 'pyproject.toml is not valid TOML.',
  });
});

test("with a set-up of the user's, the tree still takes the place of the machine's copy", async () => {
  const { print } = await prepare(UNBUILDABLE, { run: 'true' });
  expect(await print('calc, other', 'calc.WHERE')).toBe('tree');
});

test('a tree with no manifest uses the Python on PATH', async () => {
  const { print } = await prepare({ 'a.py': '' });
  expect(await print('sys', 'sys.prefix')).toBe(machine);
});
