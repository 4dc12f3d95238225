import { agentPhase, plan, worker } from '../testing/plans.ts';
import { World } from '../testing/world.ts';

const commit = (id, fields = {}) => ({ id, treeId: `tree of ${id}`, pack: id, ...fields });
const moved = { kind: 'misconfigured', reason: 'main has moved.', code: 'branch_moved' };

/** A landing's phases and repository, for a merge on top of `base`. */
function round(base, fields = {}) {
  const merge = commit(`merge on ${base}`, fields);
  const inherits = { result: { tree: 'empty', code: { commit: merge, start: merge } } };
  const phases = [
    agentPhase('work', [], { inherits, maxRetries: 1, escalation: [{ kind: 'human' }] }),
  ];
  return { phases, repo: { source: '/repo', base: commit(base), push: null } };
}

class Landings extends World {
  constructor() {
    super([worker('phase-runner'), worker('gate-runner'), worker('api')]);
  }

  land(jobId, { base = 'm0', queue = 'main', ...fields } = {}) {
    const { phases, repo } = round(base, fields);
    this.now += 1;
    this.submit(phases, { jobId, repo, origin: { queue } });
  }

  /** All but the publishing of a job that is under way. */
  busy() {
    const tasks = [...this.tasks.values()].filter(
      (it) => it.kind !== 'publish' || it.status === 'completed',
    );
    return tasks.map(({ kind, jobId }) => `${kind} ${jobId}`);
  }

  end(kind, jobId, ending = { kind: 'finished' }) {
    this.report(
      [...this.tasks.values()].find((it) => it.kind === kind && it.jobId === jobId),
      ending,
    );
  }

  refresh(jobId, base) {
    const { phases, repo } = round(base);
    const { projects } = plan(phases, { repo });
    this.end('refresh', jobId, { kind: 'finished', plan: { projects, phases } });
  }

  /** Lets time pass, in which the API writes what is routine. */
  settle() {
    this.tick(10);
    for (const task of [...this.tasks.values()]) {
      if (task.kind === 'publish' && task.status !== 'completed')
        this.report(task, { kind: 'finished' });
    }
    this.tick(10);
  }
}

test('a merge that passes its gates is delivered with no attempt', () => {
  const world = new Landings();
  world.land('a');
  expect(world.task('work')).toMatchObject({ kind: 'check', heads: [{ id: 'merge on m0' }] });
  world.judge('work', true);
  world.end('publish', 'a');
  expect([world.job('a').status, world.phase('work', 'a').attempts]).toEqual(['completed', 0]);
});

test('a red merge goes to the agent, and a conflict does so at once', () => {
  const world = new Landings();
  world.land('a');
  world.judge('work', false, { message: 'Red.' });
  expect(world.task('work')).toMatchObject({
    kind: 'work',
    feedback: { message: 'Red.' },
    heads: [{ id: 'merge on m0' }],
  });

  const other = new Landings();
  other.land('b', { conflicts: [{ path: 'a' }] });
  expect(other.busy()).toEqual(['work b']);
});

test('a branch that has moved sends the job round again, also across a restart', () => {
  const world = new Landings();
  world.land('a');
  world.judge('work', true);
  world.end('publish', 'a', moved);
  world.restart();
  // The API reads from these what is to be carried over.
  expect([world.job('a').status, world.stages('a')]).toEqual(['running', { work: 'completed' }]);
  world.refresh('a', 'm1');
  world.restart();
  expect(world.task('work')).toMatchObject({
    kind: 'check',
    project: { repo: { base: { id: 'm1' } } },
    result: { code: { commit: { id: 'merge on m1' } } },
  });
  world.judge('work', true);
  world.settle();
  expect([world.job('a').status, world.busy()]).toEqual(['running', ['publish a']]);
  world.end('publish', 'a');
  expect(world.job('a')).toMatchObject({
    status: 'completed',
    rounds: 2,
    progress: { completed: 1 },
  });
});

test('jobs that move one branch take turns in the order of their coming', () => {
  const world = new Landings();
  for (const id of ['c', 'b', 'a']) world.land(id);
  world.land('elsewhere', { queue: 'release' });
  world.settle();
  expect(world.busy()).toEqual(['check c', 'check elsewhere']);
  world.command({ kind: 'stop', jobId: 'elsewhere' });
  world.end('check', 'elsewhere', { kind: 'interrupted', reason: '', clean: true });

  world.judge('work', true);
  world.settle();
  expect(world.busy()).toEqual(['publish c']);
  world.end('publish', 'c');
  world.restart();
  expect(world.busy()).toEqual(['refresh b']);
  world.refresh('b', 'm1');
  world.settle();
  expect(world.busy()).toEqual(['check b']);
});

test('one that waits for a person, or is paused, holds nobody up', () => {
  const world = new Landings();
  for (const id of ['a', 'b', 'c']) world.land(id);
  world.command({ kind: 'pause', jobId: 'b' });
  world.judge('work', false);
  world.attempt('work', 'try', false);
  world.settle();
  world.settle();
  expect([world.job('a').status, world.busy()]).toEqual(['waiting', ['refresh c']]);
  world.command({ kind: 'resume', jobId: 'b', budget: null, agents: null });
  world.settle();
  expect(world.busy()).toEqual(['refresh c']);
});

test('a branch that never holds still ends the job, whose work stays undelivered', () => {
  const world = new Landings();
  world.land('a');
  for (let count = 1; !world.job('a').outcome?.code; count++) {
    expect(count).toBeLessThanOrEqual(20);
    if (count > 1) world.refresh('a', `m${count}`);
    world.judge('work', true);
    world.settle();
    world.end('publish', 'a', moved);
  }
  expect(world.job('a')).toMatchObject({
    rounds: 20,
    outcome: { status: 'failed', code: 'branch_moved' },
  });
});

test('a base that can not be read fails the job, and a stop wins over a late one', () => {
  const world = new Landings();
  for (const id of ['a', 'b', 'c']) world.land(id);
  world.judge('work', true);
  world.end('publish', 'a', moved);
  world.end('refresh', 'a', { kind: 'misconfigured', reason: 'The forge is down.' });
  world.settle();
  world.settle();
  expect(world.job('a').outcome).toEqual({
    status: 'failed',
    error: 'The result was not delivered: The forge is down.',
    code: 'branch_moved',
  });

  world.command({ kind: 'stop', jobId: 'b' });
  world.refresh('b', 'm1');
  world.settle();
  expect([world.job('b').status, world.busy()]).toEqual(['cancelled', ['refresh c']]);
  world.end('refresh', 'c', { kind: 'misconfigured', reason: 'Gone.' });
  expect(world.job('c').outcome).toEqual({ status: 'failed', error: 'Gone.' });
});

test("a follow-up's agent goes on with the conversation, and with what people said", () => {
  const world = new World();
  const conversation = { agent: 'main', id: 'talk', files: 'files', told: [] };
  const messages = [{ by: 'tester', text: 'Use tabs.' }];
  world.submit([agentPhase('work', [], { inherits: { conversation, messages } })]);
  expect(world.task('work')).toMatchObject({ kind: 'work', conversation, messages });
});
