import { patchedBuild } from '../chaos/patched-build.ts';
import { builtHelix, createHelix, Daemon, startCluster } from '../support/index.ts';
import { readText, tempProject, waitFor } from '../support/index.ts';

test('a step that outlasts the lease does not hand it to the standby', async () => {
  const slow = await patchedBuild('packages/engine/src/job/commands.ts', [
    [
      "if (command.kind === 'submit') return",
      "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 6000);\n if (command.kind === 'submit') return",
    ],
  ]);
  const cluster = await startCluster(['phase-runner']);
  try {
    const leader = await cluster.add('scheduler', {}, slow);
    await waitFor('a leader', () => leader.log.includes('Leading'));
    const standby = await cluster.add('scheduler');
    await waitFor('the thread', () => leader.log.includes('from a second thread'));
    await cluster.helix.run(tempProject([{ id: 'a', run: 'true' }]));
    expect(standby.log).not.toContain('Leading');

    process.kill(leader.pid, 'SIGSTOP');
    await waitFor('the standby', () => standby.log.includes('Leading'));
    await leader.stop('SIGKILL');
  } finally {
    await cluster.stop();
  }
});

describe('the local services', () => {
  let helix;
  beforeAll(async () => void (helix = await createHelix({ HELIX_CONCURRENCY: '1' })));
  afterAll(() => helix.down());

  test('are joined by a worker that is served beside them', async () => {
    expect((await helix.cli(['serve', 'phase-runner'])).stderr).toContain('`helix up` starts');
    await helix.up();
    expect((await helix.cli(['serve', 'api'])).stderr).toContain('A home has one API');
    const worker = new Daemon([...builtHelix, 'serve', 'phase-runner'], helix.env);
    await worker.start(() => worker.log.includes('Ready'));
    try {
      // Each waits for the other, and a worker has one slot.
      const meet = (own, other) => ({
        id: own,
        depends_on: [],
        run: `touch ${helix.env.HOME}/${own}; until test -e ${helix.env.HOME}/${other}; do sleep 0.1; done`,
      });
      await helix.run(tempProject([meet('a', 'b'), meet('b', 'a')]));
    } finally {
      await worker.stop();
    }
  });

  test("say when they have moved a user's file aside", async () => {
    const mine = { 'phases/a/output/report': 'mine' };
    const project = tempProject([{ id: 'a', run: 'echo new > output/report' }], mine);
    const { stdout, stderr } = await helix.cli(['run', project]);
    const [, place] = /moved your phases\/a\/output\/report to (\S+)\.$/m.exec(stdout + stderr);
    expect(readText(place, 'phases/a/output/report')).toBe('mine');
  });

  test('say which of two final phases has its file in the tree', async () => {
    const writing = (id, depends_on, files) => ({
      id,
      depends_on,
      run: `echo same > output/equal; for f in ${files}; do echo ${id} > output/$f; done`,
    });
    const phases = [writing('a', [], 'x y'), writing('b', ['a'], 'x y'), writing('c', ['a'], 'x')];
    const { job_id } = await helix.run(tempProject(phases));
    const { stderr } = await helix.cli(['pull', job_id, '--tree', 'tree']);
    expect(stderr.split('\n').slice(0, -2)).toEqual([
      'x is the one that c wrote, and not that of b.',
    ]);
    expect(readText(helix.env.HOME, 'tree/x')).toBe('c\n');
  });
});
