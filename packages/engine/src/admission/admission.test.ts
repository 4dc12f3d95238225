import { DEFAULT_BUDGET } from '@helix/model';
import { agent, agentPhase, agentWork, GATE, phase, usage, worker } from '../testing/plans.ts';
import { World } from '../testing/world.ts';

const withSlots = (slots) => new World([worker('phase-runner', { slots }), worker('gate-runner')]);
const fan = (count, make = phase) => Array.from({ length: count }, (_, n) => make(`p${n}`));

describe('order', () => {
  test('a phase starts when its own dependencies are accepted', () => {
    const world = new World();
    world.submit([phase('slow'), phase('quick'), phase('next', ['quick'])]);
    world.done('quick');
    expect(world.out()).toEqual(['work slow', 'work next']);
  });

  test('the longest remaining path goes first', () => {
    const world = withSlots(1);
    const long = phase('long', ['head'], { estimateMs: 500_000 });
    world.submit([phase('lone', [], { estimateMs: 200_000 }), phase('head'), long]);
    expect(world.out()).toEqual(['work head']);
  });

  test.each([1, 4])('with %i slots, a small job gets the first that comes free', (slots) => {
    const world = withSlots(slots);
    world.submit(fan(50), { jobId: 'large' });
    world.submit([phase('small')]);
    world.done('p0');
    expect(world.out()).toContain('work small');
  });

  test('max_parallel counts a phase until its verdict', () => {
    const world = new World();
    world.submit([phase('a', [], { gates: [GATE] }), phase('b')], { maxParallel: 1 });
    world.done('a');
    expect(world.out()).toEqual(['check a']);
    world.judge('a', true);
    expect(world.out()).toEqual(['work b']);
  });

  test('a paused job finishes its attempts and starts no more', () => {
    const world = new World();
    world.submit([phase('a', [], { gates: [GATE] }), phase('b', ['a'])]);
    world.command({ kind: 'pause' });
    world.attempt('a', 'x', true);
    expect([world.out(), world.job().status]).toEqual([[], 'paused']);
    world.command({ kind: 'resume', budget: null, agents: null });
    expect([world.out(), world.job().status]).toEqual([['work b'], 'running']);
  });
});

describe('agents', () => {
  const throttled = (until) => ({ kind: 'throttled', reason: '429', until, result: null });

  test('a phase goes only to a worker that has its agent, and says so while there is none', () => {
    const world = new World();
    world.submit([agentPhase('a')], { agents: [agent('main', { kind: 'codex', command: null })] });
    expect(Object.values(world.job().holds)).toEqual([expect.stringMatching(/No worker.*"main"/)]);
    world.workers.push(worker('phase-runner', { pool: 'with-codex', agents: ['codex'] }));
    world.tick();
    expect([world.task('a').pool, world.job().holds]).toEqual(['with-codex', {}]);
  });

  test('max_concurrent holds across jobs', () => {
    const world = new World();
    const agents = [agent('main', { maxConcurrent: 1 })];
    world.submit([agentPhase('a')], { agents });
    world.submit([agentPhase('b')], { agents, jobId: 'other' });
    expect(world.out()).toEqual(['work a']);
    world.done('a');
    expect(world.out().sort()).toEqual(['check a', 'work b']);
  });

  test('a throttled agent holds up all its phases until the reset, and costs no attempt', () => {
    const world = new World();
    world.submit([agentPhase('a')]);
    world.report('a', throttled(world.now + 60_000));
    world.submit([agentPhase('b')], { jobId: 'other' });
    world.restart();
    world.tick(59_000);
    expect([world.out(), world.job().status]).toEqual([[], 'running']);
    world.tick();
    expect([world.out().sort(), world.task('a').attempt]).toEqual([['work a', 'work b'], 1]);
  });

  test("a throttled phase moves to the fallback, without the first agent's model", () => {
    const world = new World();
    const agents = [agent('main', { fallback: 'local' }), agent('local', { model: 'qwen' })];
    world.submit([agentPhase('a', [], { work: agentWork({ model: 'opus' }) })], { agents });
    expect(world.task('a').agent.model).toBe('opus');
    world.report('a', throttled(null));
    expect(world.task('a').agent).toMatchObject({ definition: { name: 'local' }, model: 'qwen' });
  });
});

describe('budgets', () => {
  test('parallel attempts share what is left', () => {
    const world = new World();
    world.submit(fan(6, agentPhase), { budget: { usd: 8 } });
    expect(world.delivered.map((task) => task.agent.cap.usd)).toEqual([2, 2, 2, 2]);
  });

  test('a spent budget starts nothing new until it is raised', () => {
    const world = new World();
    world.submit([agentPhase('a'), agentPhase('b', ['a'])], { budget: { usd: 1 } });
    world.done('a', 'x', { usage: usage(1) });
    world.judge('a', true);
    expect([world.job().status, world.out()]).toEqual(['waiting', []]);
    world.command({ kind: 'resume', budget: { usd: 3 }, agents: null });
    expect(world.task('b').agent.cap).toEqual({ usd: 2 });
  });

  test('the question names all that was spent, also by attempts that ended after it was asked', () => {
    const world = new World();
    const ungated = (id, dependsOn = []) => agentPhase(id, dependsOn, { gates: [] });
    world.submit([ungated('a'), ungated('b'), ungated('c', ['a'])], { budget: { usd: 1 } });
    world.done('a', 'x', { usage: usage(1) });
    world.done('b', 'x', { usage: usage(2) });
    expect(world.phase('c').stage.question.message).toContain('$3 of $1');
  });

  test("children draw on their parent's budget, which can be raised by itself", () => {
    const world = new World();
    const children = [agentPhase('m/x', [], { gates: [] })];
    world.submit([agentPhase('m', [], { children, budget: { tokens: 100 } })]);
    world.done('m/x', 'x', { usage: usage(null, 100) });
    expect(world.phase('m').stage.question.message).toMatch(/phase "m" is spent: 100 of 100/);
    world.command({ kind: 'resume', budget: { tokens: 250 }, agents: null });
    expect([world.task('m').agent.cap, world.job().budget]).toEqual([{ tokens: 150 }, null]);
  });

  test('a budget in dollars is not tried on a model that has no price', () => {
    const world = new World();
    const agents = [agent('main', { model: 'new' })];
    world.submit([agentPhase('a')], { budget: { usd: 1 }, agents });
    expect(world.phase('a').stage.error).toMatch(/no price for "new"/);
  });

  test('the default counts dollars where there is a price, and tokens only where there is none', () => {
    const chain = [agentPhase('a', [], { gates: [] }), agentPhase('b', ['a'])];
    const statusAfter = (used, model) => {
      const world = new World();
      const agents = [agent('main', model && { model })];
      world.submit(chain, { budget: DEFAULT_BUDGET, agents });
      world.done('a', 'x', { usage: used });
      return world.job().status;
    };
    expect(statusAfter(usage(49, 60_000_000))).toBe('running');
    expect(statusAfter(usage(50, 100))).toBe('waiting');
    expect(statusAfter(usage(null, 49_000_000), 'new')).toBe('running');
    expect(statusAfter(usage(null, 50_000_000), 'new')).toBe('waiting');
    const mixed = (usd) => ({ ...usage(null, 200), models: [usage(null), usage(usd)] });
    expect(statusAfter(mixed(49), 'new')).toBe('running');
    expect(statusAfter(mixed(50), 'new')).toBe('waiting');
  });

  test("the default's dollars also hold an agent with no price, which may state its own", () => {
    const world = new World();
    const agents = [agent('main', { model: 'new' })];
    world.submit([agentPhase('a')], { budget: DEFAULT_BUDGET, agents });
    expect(world.task('a').agent.cap).toEqual(DEFAULT_BUDGET);
  });

  test('a resumed job counts what the one before it spent', () => {
    const world = new World();
    const unfinished = { jobId: 'old', spend: { usd: 1, tokens: 0, unpriced: 0, partial: 0 } };
    world.submit([agentPhase('a')], { budget: { usd: 1 }, reuse: world.reuse({ unfinished }) });
    expect(world.job().status).toBe('waiting');
  });
});

test('a reset that lies absurdly far ahead does not shut the agent out for good', () => {
  const world = new World();
  world.submit([agentPhase('a')]);
  world.report('a', { kind: 'throttled', reason: 'Limit.', until: 1e18, result: null });
  world.tick(6 * 3_600_000);
  expect(world.out()).toEqual(['work a']);
});
