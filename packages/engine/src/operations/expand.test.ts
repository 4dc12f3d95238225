import { agentPhase, GATE, phase } from '../testing/plans.ts';
import { World } from '../testing/world.ts';

const inputsOf = (task) => task.upstream.map((from) => from.inputFolder).filter(Boolean);
const generated = (...phases) => ({ generated: { phases, projects: {} } });

test("generated phases run after their planner and ahead of the planner's dependents", () => {
  const world = new World();
  world.submit([phase('plan', [], { gates: [GATE] }), phase('end', ['plan'])]);
  world.attempt('plan', 'p', true, generated(phase('plan/b', ['plan/a']), phase('plan/a')));
  expect(inputsOf(world.task('plan/a'))).toEqual(['plan']);
  world.done('plan/a');
  world.restart();
  expect(inputsOf(world.task('plan/b'))).toEqual(['a']);
  world.done('plan/b');
  expect(inputsOf(world.task('end'))).toEqual(['plan', 'a', 'b']);
});

test.each([
  ['a cycle', [phase('plan/a', ['plan/a'])]],
  ['an id outside its parent', [phase('end')]],
  ['a dependency outside its family', [phase('plan/a', ['end'])]],
  ['too many phases', Array.from({ length: 1000 }, (_, n) => phase(`plan/${n}`))],
])('children with %s fail their parent', (_, phases) => {
  const world = new World();
  world.submit([phase('plan', [], { gates: [GATE] }), phase('end', ['plan'])]);
  world.attempt('plan', 'p', true, generated(...phases));
  expect(world.stages()).toEqual({ plan: 'failed', end: 'skipped' });
});

test('helpers run first, and a rejected parent does not rerun them', () => {
  const world = new World();
  const children = [phase('meet/x'), phase('meet/y')];
  world.submit([agentPhase('meet', [], { children, maxRetries: 1 })]);
  world.done('meet/x');
  world.done('meet/y');
  world.attempt('meet', 'first', false);
  expect([world.out(), inputsOf(world.task('meet'))]).toEqual([['work meet'], ['x', 'y']]);
});

test('a merge can ask for children, and runs again after them', () => {
  const world = new World();
  world.submit([phase('batch', [], { merge: 'items' })]);
  world.done('batch');
  const children = [phase('batch/1', [], { optional: true })];
  world.report('batch', { kind: 'done', result: { tree: 'scored' }, children });
  world.crash('batch/1');
  expect(world.task('batch')).toMatchObject({
    kind: 'merge',
    result: { tree: 'scored' },
    children: [{ phase: { id: 'batch/1' }, result: null }],
  });
});

test('rework drops generated children and revokes their tasks', () => {
  const world = new World();
  world.submit([
    phase('dev'),
    phase('plan', ['dev'], { gates: [GATE] }),
    phase('test', ['dev'], { rework: { phase: 'dev', max: 1 } }),
  ]);
  world.done('dev');
  world.attempt('plan', 'p', true, generated(phase('plan/a')));
  const child = world.task('plan/a');
  world.crash('test', 'upstream');
  expect(world.revoked.has(child.token)).toBe(true);
  expect(world.stages()).toEqual({ dev: 'running', plan: 'blocked', test: 'blocked' });
});

test("in a repository a phase starts from its dependencies' commits, or from theirs", () => {
  const world = new World();
  const commit = (id) => ({ id, treeId: id, pack: id });
  const commits = (id) => {
    const code = { commit: commit(id), start: commit('base') };
    world.report(id, { kind: 'done', result: { tree: '', code } });
  };
  world.submit(
    [phase('a'), phase('try', ['a'], { optional: true }), phase('b'), phase('join', ['try', 'b'])],
    { repo: { source: '', base: commit('base'), push: null } },
  );
  commits('a');
  commits('b');
  world.crash('try');
  expect(
    world
      .task('join')
      .heads.map(({ id }) => id)
      .sort(),
  ).toEqual(['a', 'b']);
});

test.each([
  ['base', []],
  ['edited', ['check .merge']],
])("the last merge tests a reviewer's commit only if it changed the code: %s", (treeId, tasks) => {
  const world = new World();
  const start = { id: 'base', treeId: 'base', pack: '' };
  const result = { tree: '', code: { start, commit: { id: 'reviewed', treeId, pack: '' } } };
  const last = phase('.merge', ['review'], { work: null, merge: 'commits', gates: [GATE] });
  world.submit([phase('review', [], { type: 'review' }), last], { repo: { base: start } });
  for (const id of ['review', '.merge']) world.report(id, { kind: 'done', result });
  expect(world.out()).toEqual(tasks);
});
