import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isAlive, waitFor } from '../../../../tests/support/index.ts';
import { Launcher } from '../process/launcher.ts';
import { SshConnection } from './ssh-connection.ts';
import { startPrivateSshd } from './testing/private-sshd.ts';
import { fetchFolder, sendFolder } from './transfer.ts';

const launcher = new Launcher();
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'helix-ssh-test-'));
let sshd;
let shared;
/** Noticing a stall takes real seconds, so it begins first and passes while the other tests run. */
let stalling;
let stalled;

function open({ server = sshd, target = server.target, claim } = {}) {
  const environment = { PATH: process.env.PATH, ...server.env };
  return SshConnection.open({ target, processes: launcher, environment, claim });
}

async function run(line, spec = {}, connection = shared) {
  const chunks = { stdout: [], stderr: [] };
  const onOutput = (chunk, stream) => chunks[stream].push(chunk);
  const argv = ['sh', '-c', line];
  const exit = await connection.start({ argv, cwd: '/', env: {}, onOutput, ...spec }).exit;
  return { exit, stdout: Buffer.concat(chunks.stdout), stderr: chunks.stderr.join('') };
}

/** Starts a command with a child that ignores SIGTERM, and resolves with that child's id. */
function startStubborn(connection, spec = {}) {
  return new Promise((resolve) => {
    const argv = ['sh', '-c', `sh -c 'trap "" TERM HUP; echo $$; exec sleep 600' & wait`];
    const onOutput = (chunk, stream) => stream === 'stdout' && resolve({ ...started, pid: +chunk });
    const started = connection.start({ argv, cwd: '/', env: {}, onOutput, ...spec });
  });
}

const gone = (pid) => waitFor(`process ${pid} to end`, () => !isAlive(pid));

async function breakConnection(server, how) {
  const connection = await open({ server });
  const command = await startStubborn(connection);
  server[how]();
  return { connection, ...command };
}

beforeAll(async () => {
  [sshd, stalling] = await Promise.all([startPrivateSshd(), startPrivateSshd()]);
  [shared, stalled] = await Promise.all([open(), breakConnection(stalling, 'stall')]);
});
afterAll(async () => {
  await launcher.close();
  await Promise.all([sshd.stop(), stalling.stop()]);
  fs.rmSync(folder, { recursive: true });
});

test('arguments, variables and input arrive as they are', async () => {
  const text = `it's "$HOME" \`id\` \\n\nü *`;
  const input = randomBytes(300_000);
  const argv = ['sh', '-c', 'printf %s "$0|$VALUE|$PWD" >&2; cat', text];

  const { stdout, stderr } = await run('', { argv, env: { VALUE: text }, cwd: '/usr', input });

  expect(stderr).toBe(`${text}|${text}|/usr`);
  expect(stdout.equals(input)).toBe(true);
});

test('tells exit 255, a missing program and a missing folder apart', async () => {
  expect((await run('exit 255')).exit).toEqual({ kind: 'exited', code: 255 });
  expect((await run('', { argv: ['no-such-program'] })).exit).toEqual({
    kind: 'not-started',
    reason: 'no-such-program is not installed',
  });
  expect((await run('true', { cwd: '/no/such' })).exit.kind).toBe('not-started');
});

test('runs more commands at once than one connection has channels', async () => {
  const line = `touch ${folder}/at.$$; until [ $(ls ${folder}/at.* | wc -l) = 11 ]; do sleep 0.2; done`;
  const results = await Promise.all(Array.from({ length: 11 }, () => run(line)));
  expect(results.map(({ exit, stderr }) => [exit.code, stderr])).toEqual(Array(11).fill([0, '']));
});

test('no child outlives its command, its stop or its deadline', async () => {
  await gone(Number((await run('sleep 600 & echo $!')).stdout));

  const stopped = await startStubborn(shared);
  stopped.stop();
  expect(await stopped.exit).toEqual({ kind: 'stopped' });
  await gone(stopped.pid);

  expect((await run('sleep 600', { timeoutMs: 1 })).exit).toEqual({ kind: 'timed-out' });
});

test('ships a folder there and back, with modes and links', async () => {
  const [from, back] = [`${folder}/from`, `${folder}/back`];
  fs.mkdirSync(`${from}/bin`, { recursive: true });
  fs.writeFileSync(`${from}/bin/a b`, 'echo made > made', { mode: 0o755 });
  fs.symlinkSync('bin/a b', `${from}/link`);
  const remote = `${shared.folder}/work`;

  await sendFolder(shared, from, remote);
  await run('./link', { cwd: remote });
  await fetchFolder(shared, remote, back);

  expect(fs.readFileSync(`${back}/made`, 'utf8')).toBe('made\n');
  expect(fs.readlinkSync(`${back}/link`)).toBe('bin/a b');
  expect(fs.statSync(`${back}/bin/a b`).mode & 0o100).toBe(0o100);
});

test('refuses a host whose key is not known', async () => {
  const target = { ...sshd.target, knownHosts: `${folder}/no hosts` };
  await expect(open({ target })).rejects.toThrow(/host key of lab-host is unknown or has changed/);
});

test('a later connection with the same claim ends the earlier one first', async () => {
  const first = await open({ claim: 'bench' });
  const { pid, exit } = await startStubborn(first);

  const second = await open({ claim: 'bench' });

  expect(fs.existsSync(first.folder)).toBe(false);
  expect((await exit).kind).toBe('lost');
  await gone(pid);
  await second.close();
  expect(fs.existsSync(second.folder)).toBe(false);
});

test.each(['cut', 'stall'])('after a %s the command is lost, and the host ends it', async (how) => {
  const { connection, pid, exit } = how === 'cut' ? await breakConnection(sshd, how) : stalled;

  expect(await exit).toEqual({ kind: 'lost', reason: 'The SSH connection to lab-host was lost.' });
  await gone(pid);
  expect((await run('true', {}, connection)).exit.kind).toBe('lost');
});
