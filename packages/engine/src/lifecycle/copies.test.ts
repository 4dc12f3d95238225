import { instructionsOf } from '@helix/model';
import { restoreState } from '../index.ts';
import { agentPhase, agentWork, GATE, phase, usage } from '../testing/plans.ts';
import { compilePhases, isOpening, opened, rivals } from '../testing/features.ts';
import { World as PlainWorld } from '../testing/world.ts';

class World extends PlainWorld {
  submit(phases, fields?) {
    return super.submit(compilePhases(phases), fields);
  }
}

const open = (world, id) => world.report(id, opened(world.task(id)));
const each = (items, fields = {}) => agentPhase('a', [], { forEach: { items }, ...fields });

test('items run within max_parallel, each with its own prompt and retries', () => {
  const world = new World();
  const work = agentWork({ instructions: '{{item}} for {{params.b}}', params: { b: '{{item}}' } });
  world.submit([each(['x', 'y', 'z'], { work, maxRetries: 1 })], { maxParallel: 2 });
  open(world, 'a');
  expect(world.out()).toEqual(['work a/x', 'work a/y']);
  expect(instructionsOf(world.task('a/y').phase)).toBe('y for {{item}}');
  world.attempt('a/x', 'first', false);
  world.attempt('a/y', 'first', true);
  expect(world.out()).toEqual(['work a/x', 'work a/z']);
});

test('rework asks the condition and lists the items again, and they get the feedback', () => {
  const world = new World();
  const judge = phase('b', ['a'], { rework: { phase: 'a', max: 1 } });
  world.submit([each(['x'], { when: 'true' }), judge]);
  open(world, 'a');
  world.attempt('a/x', 'first', true);
  world.done('a');
  world.crash('b', 'upstream');
  expect(world.task('a').phase).toMatchObject({ merge: 'list', original: { when: 'true' } });
  open(world, 'a');
  expect(world.task('a/x').feedback.message).toBe('Exit 1.');
});

test('the work for each of 1,000 items is no more than for each of 100', () => {
  const bytesPerItem = (count) => {
    const world = new World();
    world.state = restoreState(null, 5000);
    world.tick(0);
    const forEach = { items: Array.from({ length: count }, (_, at) => `i${at}`) };
    world.submit([phase('a', [], { forEach }), phase('b', ['a'], { forEach })]);
    let bytes = 0;
    for (const task of world.tasks.values()) {
      const ending = isOpening(task) ? opened(task) : { kind: 'done', result: { tree: 't' } };
      const { phases, definitions } = world.report(task, ending).jobs.get('job');
      bytes += JSON.stringify([task, [...phases], [...definitions]]).length;
    }
    expect(world.job().status).toBe('completed');
    return bytes / count;
  };
  expect(bytesPerItem(1000) / bytesPerItem(100)).toBeLessThan(1.05);
});

test("candidates share the phase's budget, and what a loser spent still counts", () => {
  const world = new World();
  world.submit([agentPhase('a', [], { candidates: rivals(2), budget: { tokens: 1000 } })]);
  const [first, second] = ['a/c1', 'a/c2'].map((id) => world.task(id));
  expect(first.agent.cap.tokens + second.agent.cap.tokens).toBe(1000);
  world.done('a/c2', 'two', { usage: usage(0, 100) });
  expect(world.revoked.size).toBe(0);
  world.judge('a/c2', true);
  expect([...world.revoked]).toEqual([first.token]);
  world.report(first, { kind: 'done', result: { tree: 'late' } }, { usage: usage(0, 50) });
  expect(world.task('a').children.map(({ result }) => result?.tree)).toEqual([undefined, 'two']);
  expect(world.phase('a').spend.tokens).toBe(150);
});

test.each([true, false])(
  'while an earlier winner is judged again no rival starts; it passes: %j',
  (passes) => {
    const world = new World();
    const project = (gates) => [agentPhase('a', [], { candidates: rivals(2), gates })];
    world.submit(project([GATE]));
    const loser = world.task('a/c1');
    world.attempt('a/c2', 'two', true);
    world.report(loser, { kind: 'interrupted', reason: 'Stopped.', clean: true });
    world.done('a', 'two');

    world.submit(project([GATE, GATE]), { jobId: 'next', reuse: world.reuse() });
    expect(world.out()).toEqual(['check a/c2']);
    world.judge('a/c2', passes);
    expect(world.out()).toEqual(passes ? [] : ['work a/c1']);
    expect(world.stages('next').a).toBe(passes ? 'completed' : 'expanded');
  },
);

test('neither a message nor a retry gets a phase past its opening', () => {
  const world = new World();
  world.submit([
    agentPhase('a', [], { when: 'true', candidates: rivals(1), escalation: [{ kind: 'human' }] }),
  ]);
  world.command({ kind: 'tell', phase: null, text: 'Be brief.' });
  for (let count = 0; count < 4; count++)
    world.report('a', { kind: 'interrupted', reason: 'Lost.', clean: false });
  world.answer('a', 'retry');
  expect(world.out()).toEqual(['merge a']);
  open(world, 'a');
  expect(world.task('a/c1').messages).toMatchObject([{ text: 'Be brief.' }]);
});

test('the approval of a plan shows what its conditions, gates and items would run', () => {
  const world = new World();
  world.submit([agentPhase('p', [], { requiresApproval: true })]);
  const gates = [{ name: 'c', type: 'command', options: { command: 'judge' } }];
  const phases = compilePhases([phase('p/a', [], { when: 'ask', forEach: { items: [1] }, gates })]);
  world.attempt('p', 'plan', true, { generated: { phases, projects: {} } });
  expect(world.phase('p').stage.question.message).toContain('- a: "ask", "true", "judge"');
});

test("an item's candidates count against the limit of phases", () => {
  const world = new World();
  const items = Array.from({ length: 400 }, (_, at) => at);
  world.submit([each(items, { candidates: rivals(2) })]);
  open(world, 'a');
  expect(world.phase('a').stage.error).toContain('past 1000');
});
