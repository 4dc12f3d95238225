import { forecast } from '../forecast.ts';
import { phase, plan, usage, worker } from '../testing/plans.ts';
import { World } from '../testing/world.ts';

const origin = { folder: '/project' };
const notify = [{ kind: 'command', run: 'true' }];
const finished = { kind: 'finished' };
const lost = { kind: 'interrupted', reason: 'Gone.', clean: false };
const outputs = { branch: 'helix/job' };
const refused = { kind: 'misconfigured', reason: 'Refused.', code: 'push_failed', outputs };
const withApi = () => new World([worker('phase-runner'), worker('api')]);

function delivering() {
  const world = withApi();
  world.submit([phase('a')], { origin, notify });
  world.done('a');
  return world;
}

test('delivery comes before the final event', () => {
  const world = delivering();
  expect([world.job().status, world.task('publish').status]).toEqual(['running', 'completed']);
  world.report('publish', finished);
  expect(world.job().status).toBe('completed');
});

test('a failed delivery fails the job, which is published and told once', () => {
  const world = delivering();
  world.report('publish', refused);
  world.restart();
  expect([world.job().status, world.task('publish').status]).toEqual(['running', 'failed']);
  world.report('publish', { kind: 'misconfigured', reason: 'Again.', outputs: {} });
  expect(world.job()).toMatchObject({
    status: 'failed',
    outcome: { error: 'The result was not delivered: Refused.', code: 'push_failed' },
    publication: { outputs },
    warnings: [],
  });
  expect(world.events().at(-1).name).toBe('job_failed');
  const told = world.delivered.filter(({ kind }) => kind === 'notify');
  expect(told.map(({ status }) => status)).toEqual(['failed']);
});

test('a status file that could not be written is only a warning', () => {
  const world = delivering();
  world.report('publish', { kind: 'misconfigured', reason: 'Full.', code: 'status_not_written' });
  expect(world.job()).toMatchObject({
    status: 'completed',
    warnings: [expect.stringMatching(/Full/)],
  });
});

test('a batch that fails while the job runs is made up for by the last one', () => {
  const world = withApi();
  world.submit([phase('a')], { origin });
  world.tick();
  world.done('a');
  world.report('publish', { kind: 'misconfigured', reason: 'Full.', code: 'outputs_not_written' });
  world.report('publish', finished);
  expect(world.job()).toMatchObject({ status: 'completed', warnings: [] });
});

test.each([
  [
    'is away',
    (world) => {
      world.workers = [];
      world.tick(0);
      world.report('publish', lost);
      world.tick(61_000);
    },
  ],
  ['keeps crashing', (world) => [1, 2, 3, 4, 5, 6].map(() => world.report('publish', lost))],
  [
    'hangs',
    (world) => {
      const task = world.task('publish');
      world.tick(11 * 60_000);
      world.report(task, lost);
      world.report('publish', finished);
    },
  ],
])('a job whose API %s fails, and does not hang', (_, trouble) => {
  const world = delivering();
  trouble(world);
  expect(world.job()).toMatchObject({
    status: 'failed',
    outcome: { code: 'delivery_unconfirmed' },
  });
});

test('the job that takes over undelivered work runs no phase, however each had ended', () => {
  const world = withApi();
  const repo = (id) => ({ source: '/repo', base: { id }, push: null });
  const phases = [
    phase('a', [], { children: [phase('a/child')] }),
    phase('optional', [], { optional: true }),
    phase('skipped', [], { requiresApproval: true }),
  ];
  world.submit(phases, { origin, repo: repo('old') });
  world.done('a/child');
  world.done('a', 'A', { usage: usage(1) });
  world.crash('optional');
  world.done('skipped');
  world.answer('skipped', 'skip');
  world.report('publish', finished);
  world.report('publish', refused);
  world.report('publish', finished);

  const stored = world.jobs.get('job');
  const ended = [...stored.phases.values()]
    .sort((a, b) => a.position - b.position)
    .map((record) => ({ record, definition: stored.definitions.get(record.id) }));
  const undelivered = { jobId: 'job', projects: stored.plan.projects, phases: ended };
  const reuse = world.reuse({ undelivered });
  expect(forecast(plan(phases), reuse).every((it) => it.reuse)).toBe(true);

  world.submit(phases, { origin, jobId: 'next', repo: repo('new'), reuse });
  world.restart();
  expect(world.out()).toEqual(['publish']);
  world.report('publish', finished);
  expect(world.stages('next')).toEqual(world.stages());
  expect(world.jobs.get('next').plan.projects[''].repo.base.id).toBe('old');
  expect(world.phase('a', 'next')).toMatchObject({ reused: true, spend: { usd: 0 } });
  expect(world.job('next')).toMatchObject({
    status: 'completed',
    progress: world.job().progress,
    warnings: [expect.stringMatching(/built on old.*now new/)],
  });
});

test('notify targets hear that a job waits and that it has ended', () => {
  const world = withApi();
  world.submit([phase('a', [], { requiresApproval: true })], { notify });
  world.done('a');
  world.answer('a', 'approve');
  expect(world.task('notify').status).toBe('waiting');
  world.report('notify', finished);
  expect(world.task('notify').status).toBe('completed');
});
