// An agent's work outlasts whatever happens to the local services, and people can talk to it.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { failureClocks } from '@helix/model';
import {
  builtHelix,
  commandAgent,
  CONFINED,
  createHelix,
  FAST_CLOCKS,
  gitIn,
  processTree,
  readLines,
  readOutput,
  tempFolder,
  tempProject,
  tempRepository,
  waitFor,
  writeFiles,
} from '../support/index.ts';

const started = [];
afterAll(() => Promise.all(started.map((helix) => helix.down())));

async function start(env = {}, program = builtHelix) {
  const helix = await createHelix(env, program);
  started.push(helix);
  return { helix, pid: (await helix.json(['up'])).pid };
}

const projectOf = (script) =>
  tempProject([{ id: 'a', prompt: 'Work.' }], commandAgent(script, { max_retries: 0 }));
const runsOf = async (helix, id) =>
  (await helix.api(`/helix/jobs/${id}/phases/a/attempts`)).flatMap(({ runs }) => runs);
const saved = (helix, id, run) =>
  waitFor('a save', async () => (await runsOf(helix, id))[run]?.saved_at);

test('a confined agent goes on after a crash, a message, a stop and its own question', async () => {
  const { helix, pid } = await start(CONFINED);
  const repo = tempRepository({ steps: '' });
  const project = projectOf(`prompt=$(cat)
    case "$prompt" in
      *semicolons*) echo answered >> steps; echo 'I used semicolons.'; exit;;
      *tabs*) grep -q told steps && { helix ask 'Commas?'; exit; }; echo told >> steps;;
      *) echo step >> steps;;
    esac
    sleep 300`);
  const id = await helix.submit(project, '--repo', repo);
  await saved(helix, id, 0);
  process.kill(pid, 'SIGKILL');
  await helix.up();
  await saved(helix, id, 1);
  expect((await runsOf(helix, id))[0].message).toMatch(/lost the task/);
  await helix.json(['tell', id, 'Use tabs.']);
  await saved(helix, id, 2);
  await helix.json(['stop', id]);

  const { job_id, question } = await helix.run(project, {
    flags: ['--repo', repo, '--resume'],
    code: 3,
  });
  expect(question).toMatchObject({ kind: 'question', message: 'Commas?', attempt: 1 });
  expect((await helix.cli(['status', job_id])).stdout).toContain(`helix tell ${job_id} TEXT`);
  await helix.json(['tell', job_id, 'No, semicolons.']);
  const { branch } = await helix.json(['wait', job_id]);

  expect(gitIn(repo, 'show', `${branch}:steps`)).toBe('step\nstep\ntold\nanswered');
  expect(gitIn(repo, 'log', '-1', '--format=%b', branch)).toMatch(
    /^I used semicolons\.\n\nHelix-Job/,
  );
  for (const command of ['status', 'report']) {
    expect((await helix.cli([command, job_id])).stdout).toContain('I used semicolons.');
  }
});

test('a task goes on after the whole machine has slept', async () => {
  // With faster clocks, a busy machine could miss the time that workers have to be heard again.
  const HELIX_CLOCK_SCALE = '0.6';
  const { workerLostMs, wakeUpMs } = failureClocks(Number(HELIX_CLOCK_SCALE));
  const { helix, pid } = await start({ HELIX_CLOCK_SCALE });
  const trace = tempFolder();
  const id = await helix.submit(
    projectOf(`echo run >> ${trace}/runs; until [ -e ${trace}/go ]; do sleep 0.1; done`),
  );
  await waitFor('the agent', () => readLines(trace, 'runs')[0]);
  const all = processTree(pid).filter(({ program }) => program !== 'sleep');
  for (const it of all) process.kill(it.pid, 'SIGSTOP');
  await sleep(workerLostMs + 1000);
  for (const it of all) process.kill(it.pid, 'SIGCONT');
  await sleep(wakeUpMs + 500);
  writeFiles(trace, { go: '' });
  await helix.waitForJob(id, 'completed');
  expect(readLines(trace, 'runs')).toHaveLength(1);
});

test('a result waits for space in the store, and its agent runs once', async () => {
  const [HELIX_HOME, trace] = [tempFolder({ 'files/.keep': '' }), tempFolder()];
  const namespace = ['unshare', '--mount', ...(process.getuid() === 0 ? [] : ['--map-root-user'])];
  const onSmallDisk = [
    'sh',
    '-c',
    'mount -t tmpfs -o size=2m none "$HELIX_HOME/files" && exec "$@"',
    'sh',
  ];
  const { helix, pid } = await start({ ...FAST_CLOCKS, HELIX_HOME }, [
    ...namespace,
    ...onSmallDisk,
    ...builtHelix,
  ]);
  const ballast = `${HELIX_HOME}/files/ballast`;
  const project = projectOf(
    `echo run >> ${trace}/runs; cat /dev/zero > ${ballast}; echo paid > output/work`,
  );
  const id = await helix.submit(project);
  const waiting = helix.fetch(`/helix/stream/${id}`).then(async ({ body }) => {
    for await (const chunk of body)
      if (Buffer.from(chunk).includes('waits until it can be stored')) return true;
  });
  expect(await waiting).toBe(true);
  expect((await helix.cli(['status', id])).stderr).toContain('has found its disk full');
  fs.rmSync(`/proc/${pid}/root${ballast}`);
  await helix.waitForJob(id, 'completed');
  expect([readLines(trace, 'runs'), readOutput(project, 'a', 'work')]).toEqual([['run'], 'paid\n']);
});

test('the services go on when their log is on a full disk', async () => {
  const HELIX_HOME = tempFolder({ 'logs/.keep': '' });
  fs.symlinkSync('/dev/full', `${HELIX_HOME}/logs/helix.log`);
  const { helix } = await start({ HELIX_HOME });
  const project = projectOf('echo paid > output/work');
  await helix.run(project);
  expect(readOutput(project, 'a', 'work')).toBe('paid\n');
});
