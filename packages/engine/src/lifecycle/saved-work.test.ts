import { agentPhase, GATE, phase } from '../testing/plans.ts';
import { World } from '../testing/world.ts';

const stopped = { kind: 'interrupted', reason: 'Stopped.', clean: true };
const talk = (id) => ({ agent: 'main', id, files: 'files', told: [] });
const checkpoint = (name) => ({ draft: { output: name }, conversation: talk(name) });
const save = (world, { jobId, token }, name) =>
  world.feed({ kind: 'progress', jobId, token, checkpoint: checkpoint(name) });
const tell = (world, fields = {}) =>
  world.command({ kind: 'tell', phase: null, text: 'Tabs.', ...fields });

function worldWith(...phases) {
  const world = new World();
  world.submit(phases);
  return world;
}

describe('saved work', () => {
  test('is where the next task starts after a lost worker, and is no result', () => {
    const world = worldWith(agentPhase('a', [], { gates: [GATE] }));
    const lost = world.task('a');
    save(world, lost, 'half');
    world.restart();
    world.report(lost, { ...stopped, clean: false }, { worker: null });
    expect(world.task('a')).toMatchObject({
      kind: 'work',
      attempt: 1,
      previous: null,
      ...checkpoint('half'),
    });
    expect(world.resultCache.size).toBe(0);
  });

  test('of a worker that was given up counts until another task has started', () => {
    const world = worldWith(agentPhase('a'));
    const lost = world.task('a');
    world.command({ kind: 'pause' });
    world.report(lost, stopped, { worker: null });
    save(world, lost, 'late');
    world.command({ kind: 'resume', budget: null, agents: null });
    save(world, lost, 'too late');
    world.report('a', stopped);
    expect(world.task('a')).toMatchObject(checkpoint('late'));
  });

  test('gives way to a result, whose rejection or rework goes on in the same conversation', () => {
    const review = phase('b', ['a'], { rework: { phase: 'a', max: 1 } });
    const world = worldWith(agentPhase('a', [], { gates: [GATE], maxRetries: 1 }), review);
    save(world, world.task('a'), 'half');
    world.attempt('a', 'first', false);
    expect(world.task('a')).toMatchObject({
      previous: { tree: 'first' },
      conversation: talk('half'),
    });
    expect(world.task('a').draft).toBeUndefined();
    world.attempt('a', 'second', true);
    world.crash('b', 'upstream');
    expect(world.task('a')).toMatchObject({
      previous: { tree: 'second' },
      conversation: talk('half'),
    });
  });

  test('outlasts a stopped job, for one that resumes the same work', () => {
    const world = worldWith(agentPhase('a'));
    const task = world.task('a');
    world.command({ kind: 'stop' });
    world.report(task, stopped, { checkpoint: checkpoint('last') });
    const { key, loop } = world.phase('a');
    const unfinished = { jobId: 'job', spend: world.job().spend, saved: { a: { key, ...loop } } };

    world.submit([agentPhase('a')], { jobId: 'same', reuse: world.reuse({ unfinished }) });
    world.submit([agentPhase('a', [], { env: { A: '1' } })], {
      jobId: 'other',
      reuse: world.reuse({ unfinished }),
    });
    expect([...world.tasks.values()].map(({ draft }) => draft)).toEqual([
      { output: 'last' },
      undefined,
    ]);
  });
});

describe('a message', () => {
  test('answers a question, which held no worker, ran no gate and spent no retry', () => {
    const world = worldWith(agentPhase('a', [], { gates: [GATE], maxRetries: 0 }));
    world.report('a', { kind: 'asked', question: 'Which?', result: { tree: 'half' } });
    expect([world.out(), world.job().status]).toEqual([[], 'waiting']);
    expect(world.answer('a', 'approve').detail).toContain('one of: tell, skip, abort');
    expect(tell(world, { phase: 'a', attempt: 7 })).toMatchObject({ problem: 'conflict' });
    tell(world, { phase: 'a', attempt: 1 });
    const messages = [{ by: 'tester', text: 'Tabs.', question: 'Which?' }];
    expect(world.task('a')).toMatchObject({ messages, previous: { tree: 'half' } });
    expect(world.events()).toContainEqual(
      expect.objectContaining({ name: 'agent_told', data: { by: 'tester', text: 'Tabs.' } }),
    );
  });

  test('answers a question for good, also where only a draft holds the files', () => {
    const world = worldWith(agentPhase('a'));
    const checkpoint = { draft: { output: 'half', questions: ['Which?'] }, conversation: null };
    world.report('a', { kind: 'asked', question: 'Which?', result: null }, { checkpoint });
    tell(world);
    expect(world.task('a').draft).toEqual({ output: 'half' });
  });

  test('does not swallow a question that crossed it', () => {
    const world = worldWith(agentPhase('a'));
    const task = world.task('a');
    tell(world);
    world.report(task, { kind: 'asked', question: 'Which?', result: { tree: 'half' } });
    expect(world.job().status).toBe('waiting');
    tell(world, { text: 'That one.' });
    expect(world.task('a').messages).toEqual([
      { by: 'tester', text: 'Tabs.' },
      { by: 'tester', text: 'That one.', question: 'Which?' },
    ]);
  });

  test('stops a working agent, which goes on once it has saved', () => {
    const world = worldWith(agentPhase('a'));
    const task = world.task('a');
    tell(world);
    expect([world.revoked.has(task.token), world.out()]).toEqual([true, []]);
    world.report(task, stopped, { checkpoint: checkpoint('last') });
    expect(world.task('a')).toMatchObject({
      attempt: 1,
      messages: [{ text: 'Tabs.' }],
      ...checkpoint('last'),
    });
  });

  test.each(['ends', 'is checked', 'waits for approval'])(
    'is heard although the work just %s',
    (moment) => {
      const world = worldWith(
        agentPhase('a', [], { gates: [GATE], requiresApproval: true, maxRetries: 0 }),
      );
      if (moment !== 'ends') world.done('a', 'whole');
      if (moment === 'waits for approval') world.judge('a', true);
      const [task] = world.tasks.values();
      tell(world);
      if (task)
        world.report(
          task,
          moment === 'ends' ? { kind: 'done', result: { tree: 'whole' } } : stopped,
        );
      expect(world.task('a')).toMatchObject({
        kind: 'work',
        previous: { tree: 'whole' },
        messages: [{ text: 'Tabs.' }],
      });
      expect(world.resultCache.size).toBe(0);
    },
  );

  test('waits for an agent that has not begun, and is refused where none or several could hear it', () => {
    const world = worldWith(phase('a'), agentPhase('b', ['a']), agentPhase('c', ['a']));
    expect(tell(world).detail).toContain('Name the phase: b, c');
    expect(tell(world, { phase: 'a' }).detail).toContain('has no agent');
    tell(world, { phase: 'b' });
    world.done('a');
    expect(world.task('b').messages).toHaveLength(1);
    world.attempt('b', 'whole', true);
    expect(tell(world, { phase: 'b' }).detail).toContain('has ended');
  });
});
