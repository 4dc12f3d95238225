import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { installedPath } from '@helix/project';
import { isAlive, waitFor } from '../../../../tests/support/index.ts';
import { Launcher } from './launcher.ts';
import { listWithPs } from './process-table.ts';
import { runToEnd } from './programs.ts';

const launcher = new Launcher();
afterAll(() => launcher.close());

const shell = (line, more = {}) => ({
  argv: ['/bin/sh', '-c', line],
  cwd: '/',
  env: { PATH: process.env.PATH },
  ...more,
});
const run = (line, more) => runToEnd(launcher, shell(line, more));

/** Starts a line, and waits for the process ids that it prints first. */
async function started(line, runner = launcher, more = {}) {
  let running;
  const text = await new Promise((onOutput) => {
    running = runner.start(shell(line, { onOutput, ...more }));
  });
  return { ...running, pids: String(text).trim().split(' ').map(Number) };
}

test('a command gets its input and only its own variables', async () => {
  const line = 'cat /dev/stdin; echo "$A-$HOME" > /dev/stderr; exit 3';
  const input = 'ä'.repeat(300_000);
  const { exit, stdout, stderr } = await run(line, { input, env: { A: 'a' } });
  expect([exit, stdout === input, stderr]).toEqual([{ kind: 'exited', code: 3 }, true, 'a-\n']);
});

test('an interactive command is fed piece by piece', async () => {
  const chunks = [];
  const onOutput = (chunk) => chunks.push(chunk);
  const cat = launcher.start(shell('cat', { input: 'a', interactive: true, onOutput }));
  cat.write('b');
  cat.closeInput();
  await cat.exit;
  expect(chunks.join('')).toBe('ab');
});

test.each([
  [{ argv: ['no-such-program'] }, 'no-such-program was not found'],
  [{ cwd: '/no/such/folder' }, 'the folder /no/such/folder does not exist'],
  [{ argv: ['/bin/sh', 'a\0b'] }, expect.stringContaining('null bytes')],
])('%j is not started', async (more, reason) => {
  expect((await run('true', more)).exit).toEqual({ kind: 'not-started', reason });
});

test('huge output arrives whole, and the outputs of many commands stay apart', async () => {
  let size = 0;
  const onOutput = (chunk) => (size += chunk.length);
  const loud = launcher.start(shell('head -c 50000000 /dev/zero', { onOutput }));
  const numbers = Array.from({ length: 30 }, (_, index) => index);
  const echoes = await Promise.all(numbers.map((number) => run(`echo ${number}`)));
  await loud.exit;
  expect([size, echoes.map(({ stdout }) => Number(stdout))]).toEqual([50_000_000, numbers]);
});

test.each([
  ['in the background', 'sleep 100 &'],
  ['in a session of its own', 'setsid sleep 100 >/dev/null 2>&1 &'],
  ['with no variables', 'env -i sleep 100 >/dev/null 2>&1 &'],
])('a child left %s does not outlive a normal exit', async (_name, line) => {
  const { exit, stdout } = await run(`${line} echo $!`);
  expect([exit, isAlive(Number(stdout))]).toEqual([{ kind: 'exited', code: 0 }, false]);
});

test('a stop ends a child that ignores it, in its own session and with no variables', async () => {
  const { stop, exit, pids } = await started(
    `setsid env -i sh -c 'trap "" TERM; echo $$; sleep 100' & wait`,
  );
  stop();
  expect([await exit, isAlive(pids[0])]).toEqual([{ kind: 'stopped' }, false]);
});

test('a command that times out is asked first, and can say goodbye', async () => {
  const { exit, stdout } = await run('trap "echo bye; exit" TERM; sleep 100 & wait', {
    timeoutMs: 3000,
  });
  expect([exit, stdout]).toEqual([{ kind: 'timed-out' }, 'bye\n']);
});

test("a task's signal ends its commands and no others", async () => {
  const task = new AbortController();
  const scope = launcher.scope(task.signal);
  const [mine, other] = [
    await started('echo $$; sleep 100', scope),
    await started('echo $$; sleep 100'),
  ];
  task.abort();
  await mine.exit;
  expect([isAlive(mine.pids[0]), isAlive(other.pids[0])]).toEqual([false, true]);
  expect(await scope.start(shell('true')).exit).toEqual({ kind: 'stopped' });
  other.stop();
  await other.exit;
});

test('if the launcher is killed, its commands are ended and another is started', async () => {
  const { exit, pids } = await started('echo $PPID $$; sleep 100');
  process.kill(pids[0], 'SIGKILL');
  expect([(await exit).kind, isAlive(pids[1])]).toEqual(['lost', false]);
  expect((await run('echo again')).stdout).toBe('again\n');
});

test.each(['SIGKILL', 'SIGSTOP'])('commands end when their worker gets %s', async (signal) => {
  const host = fileURLToPath(new URL('../testing/launcher-host.mjs', import.meta.url));
  const silenceMs = signal === 'SIGSTOP' ? '1000' : '600000';
  const line = 'sleep 100 & echo $PPID $!; wait';
  const worker = spawn(process.execPath, [
    host,
    installedPath('dist', 'launcher.js'),
    silenceMs,
    line,
  ]);
  const [launcherPid, pid] = String(await once(worker.stdout, 'data'))
    .split(' ')
    .map(Number);
  worker.kill(signal);
  await waitFor('the command to end', () => !isAlive(pid));
  expect(isAlive(worker.pid)).toBe(signal === 'SIGSTOP');
  worker.kill('SIGKILL');
  await waitFor('the launcher to end', () => !isAlive(launcherPid));
});

test("ps tells a command's group and marker where there is no /proc", async () => {
  const { stop, exit, pids } = await started('echo $$ $HELIX_PROCESS; sleep 100');
  const row = listWithPs().find(({ pid }) => pid === pids[0]);
  stop();
  await exit;
  expect(row).toMatchObject({
    group: pids[0],
    environment: expect.stringMatching(/HELIX_PROCESS=/),
  });
});
