import { agentPhase, GATE, phase, usage } from '../testing/plans.ts';
import { World } from '../testing/world.ts';

const lost = { kind: 'interrupted', reason: 'Gone.', clean: false };
const names = (world) => world.events().map((event) => event.name);

describe('failure', () => {
  test('skips dependents and spares other branches', () => {
    const world = new World();
    world.submit([phase('b'), phase('d', ['b']), phase('c')]);
    world.crash('b');
    world.done('c');
    expect(world.stages()).toEqual({ b: 'failed', d: 'skipped', c: 'completed' });
    expect(world.job().outcome).toEqual({ status: 'failed', error: 'Phase "b" failed: Exit 1.' });
  });

  test('of an optional phase fails neither the job nor its dependents', () => {
    const world = new World();
    world.submit([phase('a', [], { optional: true }), phase('b', ['a'])], { failFast: true });
    world.crash('a');
    world.done('b');
    expect(world.job().status).toBe('completed');
  });

  test('with fail_fast stops the other branches, and the job ends once they have', () => {
    const world = new World();
    world.submit([phase('a'), phase('b'), phase('c', ['b'])], { failFast: true });
    const b = world.task('b');
    world.crash('a');
    expect([world.revoked.has(b.token), world.job().status]).toEqual([true, 'running']);
    world.report(b, { kind: 'done', result: { tree: 'late' } });
    expect(world.stages()).toEqual({ a: 'failed', b: 'cancelled', c: 'skipped' });
    expect(names(world).slice(-2)).toEqual(['project_complete', 'job_failed']);
  });

  test('of the set-up spends no retry and asks no one', () => {
    const world = new World();
    world.submit([agentPhase('a', [], { maxRetries: 2, escalation: [{ kind: 'human' }] })]);
    world.report('a', { kind: 'misconfigured', reason: 'Set the key.' });
    expect(world.phase('a').stage).toEqual({ name: 'failed', error: 'Set the key.' });
  });
});

describe('interruptions', () => {
  test('are free three times, and a clean shutdown is not one', () => {
    const world = new World();
    world.submit([phase('a')]);
    for (const ending of [lost, { ...lost, clean: true }, lost, lost]) world.report('a', ending);
    expect(world.task('a').attempt).toBe(1);
    world.report('a', lost);
    expect(world.phase('a').stage.error).toMatch(/Interrupted 4 times.*Gone/);
  });

  test('a report under an old token changes nothing but the spend, once', () => {
    const world = new World();
    world.submit([phase('a')]);
    const first = world.task('a');
    world.report(first, lost, { usage: usage(0.1, 10, true) });
    world.done('a', 'second');
    for (let copies = 0; copies < 2; copies += 1) {
      world.report(first, { kind: 'done', result: { tree: 'first' } }, { usage: usage(0.3) });
    }
    expect(world.phase('a').stage.result.tree).toBe('second');
    expect(world.job().spend).toEqual({ usd: 0.3, tokens: 100, unpriced: 0, partial: 0 });
    expect(names(world).at(-1)).toBe('job_completed');
  });

  test('a verdict on other files than the result is no verdict', () => {
    const world = new World();
    world.submit([phase('a', [], { gates: [GATE] })]);
    world.done('a');
    world.judge('a', true, { judged: 'something else' });
    expect(world.out()).toEqual(['check a']);
  });

  test('a missing secret waits for resume', () => {
    const world = new World();
    world.submit([phase('a')]);
    world.report('a', { kind: 'missing-secrets', names: ['KEY'] });
    expect(world.phase('a').stage.question.message).toMatch(/KEY/);
    world.command({ kind: 'resume', budget: null, agents: null });
    expect(world.task('a').attempt).toBe(1);
  });
});

describe('a gate that checked nothing', () => {
  const gates = [{ gate: 'syntax', passed: true, unchecked: true, message: 'None.', details: {} }];
  const commit = (id, treeId = 'files') => ({ id, treeId, pack: id });
  const base = commit('base', 'start');
  const repo = { source: '/repo', base, push: null };
  const result = { tree: 'A', code: { commit: commit('made'), start: base } };
  const phases = [phase('a', [], { gates: [GATE] }), phase('b', ['a'])];

  function judged(corrected) {
    const world = new World();
    world.submit(phases, { repo });
    world.report('a', { kind: 'done', result });
    world.judge('a', true, { gates, commit: corrected });
    return world;
  }

  test('stops no phase, and is not told as a pass', () => {
    const world = judged(undefined);
    expect(world.stages().a).toBe('completed');
    expect(names(world)).toContain('gate_unchecked');
    expect(names(world)).not.toContain('gate_passed');
  });

  test('has later phases, and later jobs, build on the commit with the corrected trailer', () => {
    const world = judged(commit('corrected'));
    expect(world.task('b').heads).toEqual([commit('corrected')]);
    const code = { commit: commit('next', 'more'), start: commit('corrected') };
    world.report('b', { kind: 'done', result: { tree: 'B', code } });

    world.submit(phases, { repo, jobId: 'again', reuse: world.reuse() });
    expect(world.phase('b', 'again').reused).toBe(true);
    expect(world.phase('a', 'again').gates).toEqual(gates);
    expect(world.phase('a', 'again').stage.result.code.commit.id).toBe('corrected');

    const redone = [{ ...phases[0], cache: false }, phases[1]];
    world.submit(redone, { repo, jobId: 'redo', reuse: world.reuse() });
    world.report('a', { kind: 'done', result });
    expect(world.task('a').result.code.commit.id).toBe('corrected');
    world.judge('a', true, { gates, commit: commit('corrected') });
    expect(world.phase('b', 'redo').reused).toBe(true);
  });

  test('does not let a verdict bring in other files than it judged', () => {
    expect(judged(commit('other', 'other files')).task('b').heads).toEqual([commit('made')]);
  });
});

describe('an obstacle', () => {
  const phases = [phase('look', [], { work: null, merge: 'baseline' }), agentPhase('a', ['look'])];
  const found = { kind: 'done', result: { tree: 'L', obstacle: 'pytest is missing.' } };

  test('has the job wait with no task out, through a restart, until it is resumed', () => {
    const world = new World();
    world.submit(phases);
    world.report('look', found);
    world.restart();
    expect([world.job().status, world.out()]).toEqual(['waiting', []]);
    expect(world.phase('look').stage.question).toMatchObject({ message: 'pytest is missing.' });
    expect(world.answer('look', 'approve').detail).toMatch(/one of: resume, abort/);
    world.command({ kind: 'resume', budget: null, agents: null });
    expect(world.out()).toEqual(['work a']);
  });

  test('is looked for again by the next job, whatever was known before or answered', () => {
    const world = new World();
    world.submit(phases, { jobId: 'clean' });
    world.done('look');
    world.attempt('a', 'A', true);
    world.submit(phases);
    world.report('look', found);
    world.command({ kind: 'resume', budget: null, agents: null });
    world.attempt('a', 'A', true);
    world.submit(phases, { jobId: 'next', reuse: world.reuse() });
    expect(world.out()).toEqual(['merge look']);
  });
});

describe('submission', () => {
  const origin = { projectKey: 'same' };

  test('twice makes one job', () => {
    const world = new World();
    world.submit([phase('a')]);
    expect(world.submit([phase('a')])).toEqual({ ok: true, changed: false });
    expect(world.out()).toEqual(['work a']);
  });

  test('is refused while the project has an unfinished job, unless it resumes a paused one', () => {
    const world = new World();
    const again = { jobId: 'again', origin, reuse: world.reuse() };
    world.submit([phase('a')], { origin });
    expect(world.submit([phase('a')], again).problem).toBe('conflict');
    world.command({ kind: 'pause' });
    expect(world.submit([phase('a')], { ...again, reuse: null }).problem).toBe('conflict');
    expect(world.submit([phase('a')], again).ok).toBe(true);
    expect(world.job().outcome.status).toBe('cancelled');
  });
});

test('an agent that stops at a spending limit of its own is not started for ever', () => {
  const world = new World();
  world.submit([agentPhase('a')]);
  for (let count = 0; count < 4; count++) {
    world.report('a', { kind: 'capped', result: null }, { usage: usage(1) });
  }
  expect(world.job().status).toBe('failed');
});
