import { folderWith } from '../../testing/tasks.ts';
import { TreeFiles } from '../tree-files.ts';
import { findProjects } from './project.ts';
import { needsOf, pinsOf } from './requirements.ts';

const filesOf = (tree) => new TreeFiles(folderWith(tree));
const projectsOf = (tree, folders = ['.']) =>
  findProjects(folders, filesOf(tree), new Set(), async () => Object.keys(tree));

test.each([
  ['clean', (text) => text],
  ['with a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('extras and groups are taken for tests and for the tools of checks, %s', (_, save) => {
  const manifest = `[project]
name = "My.Calc"
dependencies = ["a>=1"]
optional-dependencies = { tests = ["b", "my-calc[fast]"], fast = ["c"], docs = ["sphinx"] }
[dependency-groups]
dev = [{ include-group = "inner" }]
inner = ["d", { include-group = "dev" }]
lint = ["ruff"]
`;
  const files = filesOf({
    'pyproject.toml': save(manifest),
    'tox.ini': save('[testenv]\ndeps =\n  e # why\n  py38: f\n'),
  });
  const needs = needsOf('.', files, new Set(['ruff']));
  expect(needs).toMatchObject({ extras: ['tests'], groups: ['dev', 'lint'] });
  expect(needs.requirements.sort()).toEqual(['a>=1', 'b', 'c', 'd', 'e', 'ruff']);
});

test.each([
  ['"^1.2"', 'a>=1.2,<2'],
  ['"^0.2.3"', 'a>=0.2.3,<0.3'],
  ['"~1.2.3"', 'a>=1.2.3,<1.3'],
  ['"1.2"', 'a==1.2'],
  ['"*"', 'a'],
  ['{ version = ">=2", extras = ["x"], python = "<3.11" }', 'a[x]>=2 ; python_version < "3.11"'],
])("Poetry's %s is pip's %s", (spec, requirement) => {
  const files = filesOf({
    'pyproject.toml': `[tool.poetry.dependencies]\npython = "^3"\na = ${spec}`,
  });
  expect(needsOf('.', files, new Set()).requirements).toEqual([requirement]);
});

test('a lockfile pins only what comes from an index in one version', () => {
  const entry = (name, version, source = 'registry') =>
    `[[package]]\nname = "${name}"\nversion = "${version}"\nsource = { ${source} = "x" }\n`;
  const lock = entry('a', 1) + entry('b', 1) + entry('b', 2) + entry('own', 1, 'editable');
  expect(pinsOf('.', filesOf({ 'uv.lock': lock }))).toEqual(['a==1']);
});

test.each([
  [{ 'requirements.txt': '# none\r\n' }],
  [{ 'pyproject.toml': '[tool.ruff]\nline-length = 100\n' }],
  [{ 'setup.py': 'print("a script")\n' }],
  [{ 'tests/fixtures/app/pyproject.toml': '[project]\nname = "app"\n' }],
])('%j is no project', async (tree) => {
  expect(await projectsOf(tree)).toEqual([]);
});

test.each([
  [{ 'calc.py': '' }, '', ['.']],
  [{ 'src/calc/__init__.py': '' }, '', ['src']],
  [{ 'src/space/calc/__init__.py': '' }, '', ['src']],
  [{}, '[tool.setuptools.packages.find]\nwhere = ["lib"]', ['lib']],
  [{}, '[tool.hatch.build.targets.wheel]\npackages = ["python/calc"]', ['python']],
  [{ 'setup.cfg': '[options]\npackage_dir =\n  = code\n' }, '', ['code']],
])('%j with %j is imported from %j', async (tree, toml, sourceRoots) => {
  const manifest = { 'pyproject.toml': `[project]\nname = "calc"\n${toml}` };
  expect(await projectsOf({ ...tree, ...manifest })).toMatchObject([{ sourceRoots }]);
});
