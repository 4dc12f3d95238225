import { forecast } from '../index.ts';
import { agent, agentPhase, agentWork, GATE, phase, plan } from '../testing/plans.ts';
import { World } from '../testing/world.ts';

const OTHER_GATE = { ...GATE, options: { minTests: 2 } };
const chain = (a = {}, b = {}) => [agentPhase('a', [], a), phase('b', ['a'], b)];

function afterFirstRun(phases = chain()) {
  const world = new World();
  world.submit(phases, { jobId: 'first' });
  world.attempt('a', 'A', true);
  if (phases[0].requiresApproval) world.answer('a', 'approve', { jobId: 'first' });
  world.report('b', { kind: 'done', result: { tree: 'B', inputs: 'same files' } });
  return world;
}

test('an unchanged project completes without a task', () => {
  const world = afterFirstRun();
  world.submit(chain(), { reuse: world.reuse() });
  expect([world.job().status, world.job().runs]).toEqual(['completed', 0]);
  expect(world.phase('a')).toMatchObject({ reused: true, gates: [{ passed: true }] });
});

test('an unchanged result stops the ripple', () => {
  const world = afterFirstRun();
  const edited = chain({ work: agentWork({ instructions: 'Work harder.' }) });
  expect(forecast(plan(edited), world.reuse())[0].reason).toBe('its instructions changed');
  world.submit(edited, { reuse: world.reuse() });
  world.attempt('a', 'A', true);
  expect([world.job().status, world.phase('b').reused]).toEqual(['completed', true]);
});

test('a changed gate runs without the agent', () => {
  const world = afterFirstRun();
  world.submit(chain({ gates: [OTHER_GATE] }), { reuse: world.reuse() });
  expect(world.out()).toEqual(['check a']);
});

test('a rejected result is done again, unless it is the gate that has changed', () => {
  const world = new World();
  world.submit(chain(), { jobId: 'first' });
  world.attempt('a', 'A', false);
  const reuse = world.reuse();
  world.submit(chain(), { reuse });
  world.submit(chain({ gates: [OTHER_GATE] }), { reuse, jobId: 'fixed' });
  expect(world.out()).toEqual(['work a', 'check a']);
});

test('a success is forgotten once the same work has failed', () => {
  const world = afterFirstRun();
  world.submit(chain(), { jobId: 'afresh' });
  world.crash('a');
  world.submit(chain(), { reuse: world.reuse() });
  expect(world.out()).toEqual(['work a']);
});

test('an edited output is gated, approved anew and passed on', () => {
  const phases = chain({ requiresApproval: true });
  const world = afterFirstRun(phases);
  world.submit(phases, { reuse: world.reuse(), jobId: 'same' });
  expect(world.job('same').status).toBe('completed');

  const edited = { a: { published: 'A', tree: 'edited' } };
  world.submit(phases, { reuse: world.reuse({ edited }) });
  world.judge('a', true);
  world.answer('a', 'approve');
  expect(world.task('b').upstream[0].result.tree).toBe('edited');
});

test('the worker can find that the files which a phase takes are unchanged', () => {
  const rules = { receives: 'nothing', inputRules: [{ phase: 'a', globs: ['x'] }] };
  const world = afterFirstRun(chain({}, rules));
  world.submit(chain({ cache: false }, rules), { reuse: world.reuse() });
  world.attempt('a', 'A with other notes', true);
  expect(world.task('b').knownInputs).toEqual(['same files']);
  world.report('b', { kind: 'known', inputs: 'same files' });
  expect(world.phase('b')).toMatchObject({ reused: true, attempts: 0 });
});

test("a phase that names no agent is redone when the default agent's model changes", () => {
  const phases = [agentPhase('a', [], { work: agentWork({ agent: null }) })];
  const using = (model) => ({ agents: [agent('codex', { model })] });
  const world = new World();
  world.submit(phases, using('small'));
  world.attempt('a', 'A', true);
  const reasonWith = (model) => forecast(plan(phases, using(model)), world.reuse())[0].reason;
  expect(['small', 'large'].map(reasonWith)).toEqual(['unchanged', 'its model changed']);
});

test("a forecast names a phase's own change, even while its inputs are open", () => {
  const reuse = afterFirstRun().reuse();
  const reasonOf = (b) => forecast(plan(chain({ cache: false }, b)), reuse)[1].reason;
  expect([{}, { env: { A: '1' } }].map(reasonOf)).toEqual([
    'redone if the result of "a" changes',
    'its definition changed',
  ]);
});
