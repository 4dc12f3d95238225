import { agentPhase, benchRequest, phase, worker } from '../testing/plans.ts';
import { World } from '../testing/world.ts';

const bench = (name, tools = ['jtag']) => ({ name, tools, tags: ['f4'], host: null });
const onBench = (id, request = {}) => phase(id, [], { bench: benchRequest(request) });
const lab = (...benches) => new World([worker('hardware-lab', { benches }), worker('gate-runner')]);
const fault = { kind: 'bench-fault', reason: 'No probe.', result: null };
const tornDown = { tornDown: true };

test('benches go to whoever asked first', () => {
  const world = lab(bench('one'));
  for (const jobId of ['a', 'b', 'c']) {
    world.submit([onBench(jobId)], { jobId });
    world.tick();
  }
  world.done('a', 'x', tornDown);
  expect(world.out()).toEqual(['work b']);
});

test('a bench is handed on only after its teardown', () => {
  const world = lab(bench('one'));
  world.submit([onBench('a')]);
  world.report('a', { kind: 'interrupted', reason: 'Gone.', clean: false });
  world.restart();
  expect(world.out()).toEqual(['service']);
  world.report('service', { kind: 'finished' });
  expect(world.out()).toEqual(['work a']);
});

test('a request that no bench can meet fails at once, naming what is missing', () => {
  const world = lab(bench('one'));
  world.submit([onBench('a', { tools: ['jtag', 'oscilloscope'] })]);
  expect(world.phase('a').stage.error).toMatch(/one lacks oscilloscope/);
});

test('a bad bench spends no retry, and the phase fails by name when none is left', () => {
  const world = lab(bench('one'), bench('two'));
  world.submit([onBench('a')]);
  world.report('a', fault, tornDown);
  expect(world.task('a')).toMatchObject({ attempt: 1, lease: { bench: 'two' } });
  world.report('a', fault, tornDown);
  expect(world.phase('a').stage.error).toMatch(/one: No probe.*two: No probe/);
});

test('an agent whose bench fails goes on from its work on the next one', () => {
  const benches = [bench('one'), bench('two')];
  const world = new World([worker('hardware-lab', { benches }), worker('phase-runner')]);
  world.submit([agentPhase('a', [], { bench: benchRequest() })]);
  world.report('a', { ...fault, result: { tree: 'half' } }, tornDown);
  expect(world.task('a')).toMatchObject({ previous: { tree: 'half' }, lease: { bench: 'two' } });
});

test('a bench that keeps failing is in quarantine until its health check passes', () => {
  const world = lab(bench('one'));
  world.submit(['a', 'b', 'c'].map((id) => onBench(id)));
  for (const id of ['a', 'b']) world.report(id, fault, tornDown);
  expect(world.out()).toEqual([]);
  world.tick(30_000);
  world.report('service', fault);
  world.tick(30_000);
  world.report('service', { kind: 'finished' });
  expect(world.out()).toEqual(['work c']);
});

test('a phase does not wait for ever for a bench in quarantine', () => {
  const world = lab(bench('one'));
  world.submit(['a', 'b', 'c'].map((id) => onBench(id)));
  for (const id of ['a', 'b']) world.report(id, fault, tornDown);
  world.tick(121_000);
  expect(world.phase('c').stage.error).toMatch(/one is in quarantine \(No probe/);
});

test('a machine that was attached goes before one that merely runs a worker', () => {
  const world = lab(bench('laptop', null), { ...bench('pi', null), host: 'pi' });
  world.submit([onBench('a', { tools: ['jtag'] })]);
  expect(world.task('a').lease.bench).toBe('pi');
});

test("a person's reservation keeps phases off until it ends", () => {
  const world = lab(bench('one'));
  world.command({ kind: 'reserve', bench: 'one', forMs: 5000 });
  expect(world.command({ kind: 'reserve', bench: 'one', forMs: 1, by: 'other' }).ok).toBe(false);
  world.submit([onBench('a')]);
  expect(world.out()).toEqual([]);
  world.tick(5000);
  expect(world.out()).toEqual(['work a']);
});

test('phases wait for a bench that is offline until it is forgotten', () => {
  const world = lab(bench('old'));
  const renamed = worker('hardware-lab', { pool: 'other', benches: [bench('new')] });
  world.workers = [renamed];
  world.tick();
  world.submit([onBench('a')]);
  expect(world.command({ kind: 'forget', bench: 'new' }).ok).toBe(false);
  world.report('a', fault, tornDown);
  expect(world.phase('a').stage.name).toBe('ready');

  world.command({ kind: 'forget', bench: 'old' });

  expect(world.phase('a').stage.error).toMatch(/No working bench is left. new: No probe/);
});

test('each runs the phase once on every bench that matches', () => {
  const world = lab(bench('one'), bench('two'), bench('bare', []));
  world.submit([onBench('a', { each: true, tools: ['jtag'] })]);
  expect(world.delivered.map((task) => task.lease.bench)).toEqual(['one', 'two']);
  for (const id of ['a/one', 'a/two']) world.done(id, 'x', tornDown);
  expect(world.out()).toEqual(['merge a']);
});
