import { GATE, phase } from '../testing/plans.ts';
import { World } from '../testing/world.ts';

const subProject = (id, fields = {}) =>
  phase(id, [], { type: 'sub-project', work: null, merge: 'gather', ...fields });

test('experts whom the selection leaves out are dropped, also across a restart', () => {
  const world = new World();
  const selection = phase('c/.selection', [], { work: null, merge: 'selection' });
  const experts = ['c/x', 'c/y'].map((id) => phase(id, [selection.id]));
  world.submit([phase('c', [], { children: [selection, ...experts] })]);
  world.report(selection.id, { kind: 'done', result: { tree: 'record', selected: ['c/y'] } });
  world.restart();
  expect(world.out()).toEqual(['work c/y']);
  world.done('c/y');
  expect(world.task('c').upstream.flatMap(({ inputFolder }) => inputFolder ?? [])).toEqual(['y']);
  expect(world.stages()).not.toHaveProperty(['c/x']);
});

test('a sub-project that plans itself sees its inputs, and gathers its last generated phases', () => {
  const world = new World();
  const children = [phase('sub/plan', [], { gates: [GATE] })];
  world.submit([phase('a'), subProject('sub', { dependsOn: ['a'], plansItself: true, children })]);
  world.done('a');
  expect(world.task('sub/plan').upstream).toMatchObject([{ inputFolder: 'a' }]);
  const phases = [phase('sub/plan/1'), phase('sub/plan/2', ['sub/plan/1'])];
  world.attempt('sub/plan', 'p', true, { generated: { phases, projects: {} } });
  world.done('sub/plan/1');
  world.done('sub/plan/2');
  expect(world.task('sub').children).toMatchObject([{ phase: { id: 'sub/plan/2' } }]);
});
