import { agentPhase, phase } from '../testing/plans.ts';
import { World } from '../testing/world.ts';

const escalation = [{ kind: 'consultant' }, { kind: 'human' }];
const PHASES = [agentPhase('a', [], { merge: 'items', maxRetries: 2, escalation })];

function repairing() {
  const world = new World();
  world.submit(PHASES);
  world.done('a', 'batch');
  const children = [phase('a/repair-1', [], { optional: true })];
  world.report('a', { kind: 'done', result: { tree: 'scored' }, children });
  return world;
}

function spent() {
  const world = repairing();
  world.crash('a/repair-1');
  world.attempt('a', 'still weak', false, { blame: 'final' });
  return world;
}

function resumed(world, phases = PHASES) {
  const next = new World();
  next.submit(phases, { reuse: world.reuse() });
  return next;
}

test.each([
  ['rejected', (world) => world.crash('a/repair-1')],
  ['misconfigured', (world) => world.report('a/repair-1', { kind: 'misconfigured', reason: '!' })],
])('the merge learns that a child was %s, also from a new leader', (kind, end) => {
  const world = repairing();
  world.restart();
  end(world);
  expect(world.task('a')).toMatchObject({
    kind: 'merge',
    result: { tree: 'scored' },
    children: [{ result: null, failure: { kind } }],
  });
});

test('weak items go to a person, whose retry pays for repairs and not for a new batch', () => {
  const world = spent();
  expect(world.stages().a).toBe('waiting');
  world.answer('a', 'retry', { message: 'Shorter.' });
  expect(world.task('a')).toMatchObject({
    kind: 'merge',
    result: { tree: 'still weak' },
    renewals: 1,
    feedback: { advice: ['Shorter.'] },
  });
});

test('--resume goes on from the batch, in the middle of its repairs and after them', () => {
  expect(resumed(repairing()).task('a')).toMatchObject({
    kind: 'merge',
    result: { tree: 'scored' },
  });
  expect(resumed(spent()).task('a')).toMatchObject({
    kind: 'merge',
    result: { tree: 'still weak' },
  });
});

test('a batch that is wrong as a whole is made again', () => {
  const world = new World();
  world.submit(PHASES);
  world.done('a', 'batch');
  world.attempt('a', 'unreadable', false);
  expect(world.out()).toEqual(['work a']);
  expect(resumed(world).out()).toEqual(['work a']);
});
