import { fillPlaceholders } from '@helix/model';
import { randomFrom } from '../../../../../tests/support/random.ts';
import { command, load, task } from '../../testing/projects.ts';

const withParams = (params, given, phases = [command('a')], files = {}) =>
  load({ 'phases.yaml': { params, phases }, ...files }, { params: given });

test.each([
  [{ type: 'number' }, ' 1.5', 1.5],
  [{ type: 'number', choices: [1, 2] }, '2.0', 2],
  [true, 'no', false],
  [{}, 12, '12'],
  [{}, '', ''],
  [['a'], 'x, y,', ['x', 'y']],
  [{ type: 'list' }, '["x,y", {"z": 1}]', ['x,y', { z: 1 }]],
  [{ default: 'f4', choices: ['f4', 'f7'] }, null, 'f4'],
])('a parameter %j that is given %j has the value %j', async (declared, given, value) => {
  const { errors, phases } = await withParams({ p: declared }, { p: given });
  expect([errors, phases.get('a').params]).toEqual([[], { p: value }]);
});

test('a default keeps its spelling', async () => {
  const text = '\uFEFFparams:\r\n  version: 1.10\r\n  empty:\r\nphases: [{id: a, run: x}]\r\n';
  const { plan } = await load({ 'phases.yaml': text });
  expect(plan.params).toEqual([
    { name: 'version', type: 'string', description: '', default: '1.10', value: '1.10' },
    { name: 'empty', type: 'string', description: '' },
  ]);
});

test.each([
  [
    { name: {} },
    {},
    /phases.yaml:\d+:\d+ the parameter "name" is required. Give it with --param name=VALUE/,
  ],
  [{ name: 'x' }, { nmae: 'y' }, /^--param: .*no parameter "nmae". Did you mean "name"/],
  [undefined, { constructor: 'y' }, /no parameter "constructor". It declares none/],
  [{ n: 1 }, { n: '' }, /"n" must be a number/],
  [{ n: 1 }, { n: '1e999' }, /"n" must be a number/],
  [{ on: true }, { on: 'maybe' }, /must be true or false/],
  [{ l: [] }, { l: '["a"' }, /must be a list/],
  [{ s: 'x' }, { s: ['a'] }, /must be text, but is a list/],
  [{ s: 'x' }, { s: 'a\0' }, /NUL/],
  [{ s: 'x' }, { s: 'a'.repeat(70_000) }, /larger than the limit of 64 KiB/],
  [
    { b: { choices: ['nucleo'] } },
    { b: 'nucelo' },
    /not one of its choices. Did you mean "nucleo"/,
  ],
  [{ b: { choices: ['a'], default: 'z' } }, { b: 'a' }, /can't be "z"/],
  [{ 'a-b': 1, a_b: 2 }, {}, /would both be HELIX_PARAM_A_B/],
  [{ '1 x': 1 }, {}, /can't name a parameter/],
  [{ b: { choises: ['a'] } }, { b: 'z' }, /Did you mean "choices"/],
])('refuses case %#', async (params, given, error) => {
  expect((await withParams(params, given)).errors).toEqual([expect.stringMatching(error)]);
});

test('an agent sees the parameters that its phase names, and a command all unless it lists some', async () => {
  const { phases, warnings } = await withParams({ a: 1, b: 2, c: 3 }, {}, [
    task('prompt', {
      prompt: '{{ params.a }} {{params.aa}}',
      gates: [{ command: 'test $HELIX_PARAM_B' }],
    }),
    task('listed', { params: 'c' }),
    command('none', { params: [] }),
  ]);
  expect(phases.get('prompt').work.params).toEqual({ a: 1, b: 2 });
  expect(phases.get('prompt').params).toEqual({ a: 1, b: 2, c: 3 });
  expect(phases.get('listed').work.params).toEqual({ c: 3 });
  expect(phases.get('none').params).toBeUndefined();
  expect(warnings).toEqual([
    expect.stringMatching(/\{\{params.aa\}\} is no parameter.*Did you mean "a"/),
  ]);
});

test("a sub-project takes its parent's values, typed and checked", async () => {
  const files = {
    'sub-projects/s/phases.yaml': {
      params: { same: {}, list: [], needed: {} },
      phases: [command('x')],
    },
  };
  const parent = (params) =>
    withParams({ same: 's', mine: ['m'] }, {}, [{ id: 's', type: 'sub-project', params }], files);
  const { phases } = await parent({ list: '{{params.mine}}', needed: '<{{params.same}}>' });
  expect(phases.get('s').children[0].params).toEqual({ same: 's', list: ['m'], needed: '<s>' });
  expect((await parent({ neded: 1 })).errors.join()).toMatch(
    /Did you mean "needed".*parent's phase "s"/,
  );
});

test('--request takes the place of request.md, wherever that is read', async () => {
  const files = {
    'request.md': 'Old.',
    'phases.yaml': { phases: [task('a', { input: 'request.md' })] },
  };
  const { plan, phases, project, tree } = await load(files, { request: 'New.' });
  expect([plan.title, phases.get('a').work.request]).toEqual(['New.', 'New.']);
  expect(tree(project.shared)).toEqual({ 'request.md': 'New.\n' });
});

test('whatever a value holds, it arrives in a prompt as it is', () => {
  const random = randomFrom(1);
  const pieces = ['{{', '}}', 'item', 'params.a', '{{item}}', '{{params.a}}', '$&', '\\', '\n'];
  const text = () => Array.from({ length: random.below(6) }, () => random.pick(pieces)).join('');
  for (let round = 0; round < 500; round++) {
    const [a, value] = [text(), text()];
    expect(fillPlaceholders('{{params.a}}|{{item}}|{{other}}', { a }, { value })).toBe(
      `${a}|${value}|{{other}}`,
    );
  }
});
