// This test keeps the failure clocks at real speed, so that their shipped values are tested too.
import {
  type Cluster,
  isAlive,
  processTree,
  readLines,
  readOutput,
  startCluster,
  tempFolder,
  tempProject,
  waitFor,
  writeFiles,
} from '../support/index.ts';

let cluster: Cluster;

beforeAll(async () => {
  const services = ['scheduler', 'phase-runner', 'phase-runner', 'gate-runner'];
  cluster = await startCluster(services, { HELIX_CONCURRENCY: '1' });
});
afterAll(() => cluster?.stop());

test('a job outlives its scheduler and a phase-runner, and accepts each result once', async () => {
  const { helix } = cluster;
  const signals = tempFolder();
  // Each run of a branch notes its shell's pid and a child's, then waits for the test's word.
  const branch = (id) => ({
    id,
    depends_on: ['seed'],
    input_from: { seed: ['seed.txt'] },
    env: { SIGNALS: signals },
    run: `
      sleep 600 >/dev/null 2>&1 &
      echo "$$ $!" >>"$SIGNALS/${id}"
      until [ -e "$SIGNALS/go" ]; do sleep 0.1; done
      echo "$(cat input/seed.txt) $$" >output/${id}.txt`,
    gates: [{ type: 'command', command: `grep -q grown output/${id}.txt` }],
  });
  const project = tempProject([
    {
      id: 'seed',
      env: { SIGNALS: signals },
      run: 'echo grown | tee -a "$SIGNALS/seed" >output/seed.txt',
    },
    branch('left'),
    branch('right'),
    {
      id: 'join',
      depends_on: ['left', 'right'],
      input_from: { left: ['left.txt'], right: ['right.txt'] },
      run: 'cat input/left.txt input/right.txt >output/both.txt',
    },
  ]);
  const runsOf = (id) => readLines(signals, id).map((line) => line.split(' ').map(Number));

  const { job_id: id } = await helix.api('/helix/execute', { json: { project_path: project } });
  const followedLive = helix.events(id);
  await waitFor('both branches to start', () => runsOf('left')[0] && runsOf('right')[0]);

  // With one slot each, the two runners have a branch each. The one with `left` dies.
  const [scheduler] = cluster.processesOf('scheduler');
  const runner = cluster
    .processesOf('phase-runner')
    .find(({ pid }) => processTree(pid).some((entry) => entry.pid === runsOf('left')[0][0]));
  const orphans = processTree(runner.pid);
  await Promise.all([scheduler.stop('SIGKILL'), runner.stop('SIGKILL')]);
  await waitFor("the runner's processes to end", () => !orphans.some(({ pid }) => isAlive(pid)));

  // So `right` reports while there is no scheduler to hear it.
  writeFiles(signals, { go: '' });
  await waitFor('right to end', () => !isAlive(runsOf('right')[0][0]));
  await scheduler.start();

  const job = await helix.waitForJob(id, 'completed', 90_000);
  const ids = ['seed', 'left', 'right', 'join'];
  expect(job.phases).toMatchObject(
    ids.map((phase_id) => ({ phase_id, status: 'completed', attempts: 1 })),
  );

  expect(readLines(signals, 'seed')).toHaveLength(1);
  expect(runsOf('right')).toHaveLength(1);
  expect(runsOf('left')).toHaveLength(2);
  expect(readOutput(project, 'join', 'both.txt')).toBe(
    `grown ${runsOf('left')[1][0]}\ngrown ${runsOf('right')[0][0]}\n`,
  );

  const events = await helix.events(id);
  const phasesWith = (name) => events.filter((event) => event.name === name).map((e) => e.phase);
  expect(await followedLive).toEqual(events);
  expect(events.map((event) => Number(event.id))).toEqual(events.map((_, index) => index + 1));
  expect(phasesWith('phase_complete')).toEqual(['seed', 'right', 'left', 'join']);
  expect(phasesWith('attempt_interrupted')).toEqual(['left']);
  expect(events.at(-1).name).toBe('job_completed');

  expect([...runsOf('left'), ...runsOf('right')].flat().filter(isAlive)).toEqual([]);
}, 180_000);
