import { agentPhase, phase } from '../testing/plans.ts';
import { World } from '../testing/world.ts';

const HUMAN = { kind: 'human' };
const EDIT = { file: 'a.test.js', line: 1, before: '42', after: '14' };
const doubted = (after?: string) => ({
  gates: [{ gate: 'tests_pass', passed: true, doubted: true, message: 'Bent.', details: {} }],
  question: 'Bent.',
  doubt: { after, edits: [EDIT] },
});

function start(fields = {}, others = []) {
  const world = new World();
  world.submit([agentPhase('a', [], { maxRetries: 2, escalation: [HUMAN], ...fields }), ...others]);
  return world;
}

test.each([
  [undefined, 1],
  ['a retry', 2],
  ['all retries', 3],
])('after %s, a person is asked about attempt %d, and may approve it', (after, attempts) => {
  const world = start();
  for (let attempt = 1; attempt <= attempts; attempt++) {
    world.attempt('a', `tree ${attempt}`, true, { ...doubted(after), proof: ['adds'] });
  }
  expect(world.phase('a')).toMatchObject({
    attempts,
    testEdits: [EDIT],
    gates: [{ doubted: true }],
    stage: { question: { kind: 'approval', message: 'Bent.' } },
  });
  world.answer('a', 'approve');
  expect(world.phase('a').stage).toEqual({
    name: 'completed',
    result: { tree: `tree ${attempts}`, proof: ['adds'] },
  });
});

test('with no human in its escalation, a doubt is a rejection', () => {
  const world = start({ escalation: [], maxRetries: 1 });
  world.attempt('a', 'first', true, doubted());
  expect(world.task('a').feedback).toMatchObject({ gate: 'tests_pass', message: 'Bent.' });
  world.attempt('a', 'second', true, doubted());
  expect(world.phase('a')).toMatchObject({ stage: { name: 'failed' }, gates: [{ passed: false }] });
  expect(world.events().map(({ name }) => name)).not.toContain('gate_passed');
});

test('a plain failure after a doubt can not be approved', () => {
  const world = start({ maxRetries: 1 });
  world.attempt('a', 'first', true, doubted('all retries'));
  world.attempt('a', 'second', false);
  expect(world.answer('a', 'approve')).toMatchObject({ ok: false, problem: 'conflict' });
});

test.each(['reject', 'retry'])('"%s" gives the agent the reasons and the advice', (action) => {
  const world = start();
  world.attempt('a', 'first', true, doubted());
  world.answer('a', action, { message: 'Keep the test.' });
  expect(world.task('a')).toMatchObject({
    previous: { tree: 'first' },
    feedback: { message: expect.stringContaining('Bent.'), advice: ['Keep the test.'] },
  });
});

test('an answer about an earlier attempt is refused', () => {
  const world = start();
  world.attempt('a', 'first', true, doubted());
  world.answer('a', 'reject', { attempt: 1 });
  world.attempt('a', 'second', true, doubted());
  expect(world.answer('a', 'approve', { attempt: 1 })).toMatchObject({ problem: 'conflict' });
});

test.each([
  [false, ['check a']],
  [true, []],
])(
  'a later job takes a doubted result over unchecked only if it was approved: %s',
  (approved, out) => {
    const world = start();
    world.attempt('a', 'first', true, doubted());
    world.answer('a', approved ? 'approve' : 'abort');
    world.submit([agentPhase('a', [], { escalation: [HUMAN] })], {
      jobId: 'next',
      reuse: world.reuse(),
    });
    expect(world.out()).toEqual(out);
  },
);

test.each([
  ['its only phase', [], 'cancelled'],
  ['one of its phases', [phase('b', ['a'])], 'running'],
])('a job claims no result for work that was skipped: %s', (_which, others, status) => {
  const world = start({}, others);
  world.attempt('a', 'first', true, doubted());
  world.answer('a', 'skip');
  expect(world.job().status).toBe(status);
});
