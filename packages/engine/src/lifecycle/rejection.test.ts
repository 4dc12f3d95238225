import { agent, agentPhase, GATE, phase } from '../testing/plans.ts';
import { World } from '../testing/world.ts';

const HUMAN = { kind: 'human' };
const no = { blame: 'upstream', message: 'Name the unit.' };

describe('retries', () => {
  test('an agent goes on from its rejected result, with the feedback', () => {
    const world = new World();
    world.submit([agentPhase('a', [], { maxRetries: 1 })]);
    world.attempt('a', 'first', false);
    expect(world.task('a')).toMatchObject({
      attempt: 2,
      previous: { tree: 'first' },
      feedback: { gate: 'tests_pass', message: 'Wrong.' },
    });
    world.attempt('a', 'second', false);
    expect(world.phase('a')).toMatchObject({ attempts: 2, stage: { name: 'failed' } });
  });

  test('an agent that repeats itself escalates at once; a command gets its retries', () => {
    const world = new World();
    const fields = { maxRetries: 5, gates: [GATE] };
    world.submit([agentPhase('a', [], fields), phase('c', [], fields)]);
    for (const id of ['a', 'a', 'c', 'c']) world.attempt(id, 'same', false);
    expect(world.stages()).toEqual({ a: 'failed', c: 'running' });
  });

  test.each([
    ['1 failed in 0.12s', '1 failed in 1.3s', 'failed'],
    ['not ok (3.1ms)\n# duration_ms 41.5', 'not ok (12 ms)\n# duration_ms 40.25', 'failed'],
    ['09:15:02 at /tmp/a-1/x.js:3', '09:15:07 at /tmp/a-2/x.js:3', 'failed'],
    ['2 failed in 0.12s', '1 failed in 0.12s', 'running'],
    ['at test/a/x.js: 0.5', 'at test/b/x.js: 0.5', 'running'],
  ])('after %j and %j on the same output, the phase has the stage %s', (first, second, stage) => {
    const world = new World();
    world.submit([agentPhase('a', [], { maxRetries: 5 })]);
    for (const message of [first, second]) world.attempt('a', 'same', false, { message });
    expect(world.stages().a).toBe(stage);
  });
});

describe('rework', () => {
  function reviewed(fields = {}) {
    const world = new World();
    const rework = { phase: 'dev', max: 2 };
    world.submit([
      agentPhase('dev'),
      phase('side', ['dev']),
      agentPhase('review', ['dev'], { type: 'review', maxRetries: 2, rework, ...fields }),
    ]);
    world.attempt('dev', 'v1', true);
    return world;
  }

  test('sends the verdict back, and revokes all that follows in the same step', () => {
    const world = reviewed();
    const side = world.task('side');
    world.attempt('review', 'no', false, no);
    expect(world.task('dev')).toMatchObject({
      previous: { tree: 'v1' },
      feedback: { phase: 'review', message: 'Name the unit.' },
    });
    world.report(side, { kind: 'done', result: { tree: 'of v1' } });
    expect(world.stages()).toEqual({ dev: 'running', side: 'blocked', review: 'blocked' });
    world.attempt('dev', 'v2', true);
    expect(world.task('review')).toMatchObject({ previous: null, feedback: null });
  });

  test('work that comes back unchanged keeps its rejection', () => {
    const world = reviewed();
    world.attempt('review', 'no', false, no);
    world.attempt('dev', 'v1', true);
    world.attempt('dev', 'v1', true);
    expect(world.phase('review')).toMatchObject({ attempts: 1, stage: { name: 'failed' } });
    expect(world.phase('dev').attempts).toBe(3);
  });

  test('a reviewer starts afresh once the work has changed after all', () => {
    const world = reviewed();
    world.attempt('review', 'no', false, no);
    world.attempt('dev', 'v1', true);
    world.attempt('dev', 'v2', true);
    expect(world.task('review')).toMatchObject({ previous: null, feedback: null });
  });

  test("an unreadable review is the reviewer's own retry", () => {
    const world = reviewed();
    world.attempt('review', 'garbled', false);
    expect([world.task('review').attempt, world.stages().dev]).toEqual([2, 'completed']);
  });

  test('a reviewer with no one to send it to is not asked again', () => {
    const world = reviewed({ rework: null, escalation: [{ kind: 'consultant' }, HUMAN] });
    world.attempt('review', 'no', false, no);
    expect(world.stages().review).toBe('waiting');
  });

  test("once reworks are used up, a person's words go to the developer", () => {
    const world = reviewed({ rework: { phase: 'dev', max: 0 }, escalation: [HUMAN] });
    world.attempt('review', 'no', false, no);
    world.answer('review', 'retry', { message: 'Use mm.' });
    expect(world.task('dev').feedback.advice).toEqual(['Use mm.']);
  });
});

describe('escalation', () => {
  const advice = { handOver: false, hints: 'Look at pin 3.', model: 'big', skills: ['canopen'] };

  function stuck(escalation) {
    const world = new World();
    world.submit([agentPhase('a', [], { escalation }), phase('b', ['a'])], {
      agents: [agent('main'), agent('strong')],
    });
    world.attempt('a', 'first', false);
    return world;
  }

  test('goes down its list: another agent, a consultant, a person', () => {
    const world = stuck([{ kind: 'agent', agent: 'strong' }, { kind: 'consultant' }, HUMAN]);
    expect(world.task('a').agent.definition.name).toBe('strong');
    world.attempt('a', 'second', false);

    const consultation = world.task('a/escalation-2');
    expect(consultation.phase.work.instructions).toMatch(/attempt 2, check: tests_pass failed/);
    expect(consultation.upstream).toMatchObject([
      { inputFolder: 'attempt', result: { tree: 'second' } },
    ]);
    world.attempt('a/escalation-2', 'decision', true, { advice: { ...advice, freshStart: true } });
    expect(world.task('a')).toMatchObject({
      previous: null,
      feedback: { advice: ['Look at pin 3.'] },
      agent: { model: 'big', skills: { canopen: expect.any(String) } },
    });

    world.attempt('a', 'third', false);
    expect(world.job().status).toBe('waiting');
  });

  test('a consultant that fails is passed over', () => {
    const world = stuck([{ kind: 'consultant' }, HUMAN]);
    world.report('a/escalation-1', { kind: 'misconfigured', reason: 'No key.' });
    expect(world.phase('a').stage.question.kind).toBe('escalation');
  });

  test('approve never overrides a failed gate, and a result fixed by hand faces it', () => {
    const world = stuck([HUMAN]);
    expect(world.answer('a', 'approve').problem).toBe('conflict');
    world.answer('a', 'retry', { tree: 'by hand' });
    expect(world.task('a')).toMatchObject({ kind: 'check', result: { tree: 'by hand' } });
    world.judge('a', false);
    expect(world.job().status).toBe('waiting');
  });

  test("skip lets the phase's dependents go on", () => {
    const world = stuck([HUMAN]);
    world.restart();
    world.answer('a', 'skip');
    world.done('b');
    expect(world.job().status).toBe('completed');
  });
});

describe('approval', () => {
  test('reject is feedback for another try, which needs an approval of its own', () => {
    const world = new World();
    world.submit([agentPhase('a', [], { requiresApproval: true })]);
    world.attempt('a', 'first', true);
    world.answer('a', 'reject', { message: 'Shorter.' });
    expect(world.task('a').feedback.message).toBe('Rejected by tester: Shorter.');
    world.attempt('a', 'second', true);
    world.answer('a', 'approve');
    expect(world.phase('a').stage.result.tree).toBe('second');
  });

  test('the words of an earlier rejection still hold after another', () => {
    const world = new World();
    world.submit([agentPhase('a', [], { requiresApproval: true })]);
    for (const message of ['Shorter.', null, 'In German.']) {
      world.attempt('a', `before ${message}`, true);
      world.answer('a', 'reject', { message });
    }
    expect(world.task('a').feedback.advice).toEqual(['Shorter.', 'In German.']);
  });

  test("an answer that leaves out a phase's parent is told the whole id", () => {
    const world = new World();
    const children = [phase('p/go', [], { work: null, requiresApproval: true })];
    world.submit([phase('p', [], { children })]);
    expect(world.answer('go', 'approve').detail).toContain('Did you mean "p/go"?');
  });

  test('a phase that is only a question fails if the answer is no', () => {
    const world = new World();
    world.submit([phase('go', [], { work: null, requiresApproval: true }), phase('b', ['go'])]);
    world.answer('go', 'reject');
    expect(world.stages()).toEqual({ go: 'failed', b: 'skipped' });
  });
});

test("a person's advice outlasts an attempt that crashes", () => {
  const world = new World();
  world.submit([agentPhase('a', [], { maxRetries: 1, escalation: [{ kind: 'human' }] })]);
  world.crash('a');
  world.crash('a');
  world.answer('a', 'retry', { message: 'Use the blue wire.' });
  world.crash('a');
  expect(world.task('a').feedback.advice).toEqual(['Use the blue wire.']);
});
