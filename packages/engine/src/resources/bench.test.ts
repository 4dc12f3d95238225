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

test('a bench that keeps failing rests although it looks healthy, unless a person has it checked', () => {
  const world = lab(bench('one'));
  const failTwice = (...ids) => {
    for (const id of ids) {
      world.submit([onBench(id)], { jobId: id });
      world.report(id, fault);
      world.report('service', { kind: 'finished' });
    }
  };
  failTwice('a', 'b');
  world.submit([onBench('c')], { jobId: 'c' });
  expect(world.phase('c', 'c')).toMatchObject({
    stage: { error: expect.stringMatching(/one is in quarantine \(No probe/) },
    loop: { isOutOfBenches: true },
  });

  world.tick(600_000);
  world.report('service', { kind: 'finished' });
  expect(world.shared.benches.one.quarantine).toBeNull();
  failTwice('d');
  expect(world.shared.benches.one.quarantine).not.toBeNull();

  world.command({ kind: 'reserve', bench: 'one', forMs: 5000 });
  world.command({ kind: 'check', bench: 'one' });
  world.report('service', { kind: 'finished' });
  expect(world.shared.benches.one).toMatchObject({ quarantine: null, faults: 0 });
});

test.each([
  ['its own health check passes', { hasHealthCheck: true }, fault],
  ['only pre-checks failed', {}, { ...fault, inPreCheck: true }],
])('a bench does not rest if %s', (_, offer, ending) => {
  const world = lab({ ...bench('one'), ...offer });
  world.submit(['a', 'b', 'c'].map((id) => onBench(id)));
  for (const id of ['a', 'b']) {
    world.report(id, ending);
    world.report('service', { kind: 'finished' });
  }
  expect(world.out()).toEqual(['work c']);
});

test("somebody else's reservation gives way only to force", () => {
  const world = lab(bench('one'));
  world.command({ kind: 'reserve', bench: 'one', forMs: 5000 });
  for (const kind of ['check', 'release']) {
    expect(world.command({ kind, bench: 'one', by: 'other' }).detail).toMatch(/tester.*--force/);
    expect(world.command({ kind, bench: 'one', by: 'other', force: true }).ok).toBe(true);
  }
});

test("a job that names its owner's reserved bench gets that one", () => {
  const world = lab(bench('one'), bench('two'));
  world.command({ kind: 'reserve', bench: 'two', forMs: 5000 });
  world.submit([onBench('a')], { jobId: 'a', origin: { bench: { name: 'two', by: 'other' } } });
  world.submit([onBench('b')], { jobId: 'b', origin: { bench: { name: 'two', by: 'tester' } } });
  expect(world.out()).toEqual(['work b']);
  expect(world.task('b').lease.bench).toBe('two');
});

describe('several benches', () => {
  const onRoles = (id, ...names) =>
    onBench(id, {
      name: names[0],
      roles: names.map((name, n) => ({ role: `r${n}`, name, tags: [] })),
    });

  test('are leased together, in either order, and later phases do not overtake', () => {
    const world = lab(bench('one'), bench('two'));
    const phases = [
      onBench('a'),
      onRoles('b', 'one', 'two'),
      onRoles('c', 'two', 'one'),
      onBench('d'),
    ];
    for (const it of phases) {
      world.submit([it], { jobId: it.id });
      world.tick();
    }
    for (const id of ['a', 'b', 'c', 'd']) {
      expect(world.out()).toEqual([`work ${id}`]);
      world.restart();
      world.done(id, 'x', tornDown);
    }
  });

  test('leave a named bench to its role, and replace only the one that failed', () => {
    const world = lab(bench('one'), bench('two'), bench('three'));
    world.submit([onRoles('a', null, 'one')]);
    expect(world.task('a').lease).toMatchObject({ bench: 'two', others: { r1: 'one' } });
    world.report('a', { ...fault, bench: 'two' }, tornDown);
    expect(world.task('a').lease).toMatchObject({ bench: 'three', others: { r1: 'one' } });
    expect(world.shared.benches.one.faults).toBe(0);
  });

  test('fail at once where there are too few', () => {
    const world = lab(bench('one'));
    world.submit([onRoles('a', null, null)]);
    expect(world.phase('a').stage.error).toMatch(/a different bench for each role/);
  });
});

test("a bench's pass is reused if HELIX flashed it from the phase's own files", () => {
  const world = lab(bench('one'), bench('two'));
  const phases = [onBench('flashed'), onBench('as-found')];
  world.submit(phases);
  world.report(
    'flashed',
    { kind: 'done', result: { tree: 'x', flashedOwnImages: true } },
    tornDown,
  );
  world.done('as-found', 'x', tornDown);
  world.submit(phases, { jobId: 'again', reuse: world.reuse() });
  expect(world.out()).toEqual(['work as-found']);
});
