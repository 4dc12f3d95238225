import { EMPTY_TREE } from '@helix/model';
import { command, errorsOf, folderWith, Link, loadPhases } from '../testing/projects.ts';

const empty = (...names) => Object.fromEntries(names.map((name) => [name, '']));

test("shared files leave out HELIX's own, and what nested ignore files name", async () => {
  const { project, tree } = await loadPhases([command('a')], {
    ...empty('a.txt', 'a.log', 'big/x', 'src/keep.log', 'src/gen', 'gen', 'src/phases/x'),
    ...empty('status.yaml', 'project.yml', 'phases/b/x', 'sub-projects/c/x', '.git/x', '.helix/x'),
    '.gitignore': '\uFEFF*.log\r\n',
    '.helixignore': 'big/\n',
    'src/.gitignore': '!keep.log\n/gen\n',
  });
  const names = Object.keys(tree(project.shared)).filter((name) => !name.endsWith('ignore'));
  expect(names).toEqual(['a.txt', 'gen', 'src/keep.log', 'src/phases/x']);
});

test('hidden files reach no attempt, by any route', async () => {
  const files = {
    'project.yaml': { config: { hidden: ['key/*', '**/*.secret', 'typo/**'] } },
    'key/deep/answer.txt': '42',
    'open.txt': 'open',
    'phases/a/input/x.secret': 's',
    'phases/a/input/peek': new Link('../../../key/deep/answer.txt'),
  };
  const { project, plan, tree, warnings } = await loadPhases(
    [command('a', { input: '**/*.txt' })],
    files,
  );
  expect(tree(project.shared)).toEqual({ 'open.txt': 'open' });
  expect(tree(plan.phases[0].files)).toEqual({ 'input/open.txt': 'open' });
  expect(tree(project.hidden)).toMatchObject({
    'key/deep/answer.txt': '42',
    'phases/a/input/x.secret': 's',
  });
  expect(warnings).toEqual([expect.stringMatching(/"typo\/\*\*" matches no shared file/)]);
  expect(await errorsOf([command('a', { input: 'key' })], files)).toMatch(/matches no file/);
  expect(await errorsOf([{ id: 'a', template: 'key/deep/answer.txt' }], files)).toMatch(
    /is hidden/,
  );
});

test('links are kept or copied inside the project, and named if they leave it', async () => {
  const outside = folderWith({ 'x.md': 'not ours' });
  const { project, plan, tree, warnings } = await loadPhases([command('a')], {
    'data/x': 'x',
    'data/up': new Link('..'),
    near: new Link('data/x'),
    far: new Link(outside),
    'phases/a/input/data': new Link('../../../data'),
  });
  expect(tree(project.shared)).toEqual({ 'data/x': 'x', 'data/up': '-> ..', near: '-> data/x' });
  expect(tree(plan.phases[0].files)).toEqual({ 'input/data/x': 'x' });
  expect(warnings.join('\n')).toMatch(/^far:1:1 .*out of the project.*\n.*up:1:1 .*holds it/);
  for (const name of ['phases', 'phases/a', 'request.md']) {
    expect(await errorsOf([command('a')], { [name]: new Link(outside) })).toMatch(
      `${name}:1:1 this link leads out`,
    );
  }
});

test("a phase's files are its folder without HELIX's results, and its inputs", async () => {
  const input = { files: ['docs/*.md', 'input/b', 'ignored/c', 'own'], reference: 'absent' };
  const { plan, tree, warnings } = await loadPhases([command('a', { input })], {
    ...empty(
      'phases/01-a/input/own',
      'phases/01-a/output/x',
      'phases/01-a/meeting/x',
      'phases/01-a/failed/x',
    ),
    ...empty('docs/a.md', 'docs/a.txt', 'input/b', 'ignored/c'),
    '.gitignore': 'ignored',
  });
  expect(plan.phases[0].folder).toBe('phases/01-a');
  expect(tree(plan.phases[0].files)).toEqual(
    empty('input/own', 'input/docs/a.md', 'input/b', 'input/ignored/c'),
  );
  expect(warnings).toEqual([expect.stringMatching(/"absent" matches no file/)]);
});

test('a folder that has the name of one phase is not the numbered folder of another', async () => {
  const files = empty('phases/01-a/x');
  const { plan } = await loadPhases([command('a'), command('01-a')], files);
  expect(plan.phases.map(({ folder }) => folder)).toEqual(['phases/a', 'phases/01-a']);
  expect(await errorsOf([command('a')], { ...files, 'phases/a/x': '' })).toMatch(
    /more than one folder/,
  );
});

test('outputs are asked for by input_from, which ends the default, or by input, which does not', async () => {
  const { phases } = await loadPhases([
    command('a', { depends_on: [] }),
    command('b', { input: 'phases/01-a/output/ADR-*.md' }),
    command('c', { input_from: ['b', { a: ['output/x', 'ADR'] }] }),
  ]);
  expect(phases.get('b')).toMatchObject({
    dependsOn: ['a'],
    receives: 'dependencies',
    inputRules: [{ phase: 'a', globs: ['ADR-*.md'], flattenInto: null }],
  });
  expect(phases.get('c')).toMatchObject({
    dependsOn: ['b', 'a'],
    receives: 'nothing',
    inputRules: [
      { phase: 'b', globs: ['**'] },
      { phase: 'a', globs: ['x', 'ADR*.md'] },
    ],
  });
  expect(await errorsOf([command('a', { input: '../x' })])).toMatch(/outside the project/);
});

test('uses follows the content of the files that it names', async () => {
  const phases = [
    command('all'),
    command('src', { uses: 'src/**' }),
    command('none', { uses: [] }),
  ];
  const usesWith = async (files) =>
    (await loadPhases(phases, { 'src/a': '1', b: '1', ...files })).plan.phases.map(
      ({ uses }) => uses,
    );
  const before = await usesWith({});
  const changed = async (files) => (await usesWith(files)).map((uses, n) => uses !== before[n]);
  expect(await changed({ b: '2' })).toEqual([true, false, false]);
  expect(await changed({ 'src/a': '2' })).toEqual([true, true, false]);
  expect(before[2]).toBe(EMPTY_TREE);
});

test('the shared files are stored once, however many phases there are', async () => {
  const { calls } = await loadPhases([command('a'), command('b'), command('c')], { x: '' });
  expect(calls).toHaveLength(1);
});

test('too many or too large files are refused by the name of the limit', async () => {
  const files = { a: '12345', b: '12345', 'phases/a/c': '1' };
  const errorsAt = (limits) => errorsOf([command('a')], files, { limits });
  expect(await errorsAt({ treeFiles: 3, treeBytes: 11 })).toBe('');
  expect(await errorsAt({ treeFiles: 2 })).toMatch(/limit of 2 files.*limits.tree_files/);
  expect(await errorsAt({ treeBytes: 10 })).toMatch(/limit of 10 bytes.*limits.tree_bytes/);
});
