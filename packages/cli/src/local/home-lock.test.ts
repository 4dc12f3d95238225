import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { lockHome } from './home-lock.ts';
import { runFolder, socketFolder } from './layout.ts';
import { isListening } from './socket.ts';

const newHome = () => mkdtempSync(path.join(tmpdir(), 'home-'));
const hangUp = (socket) => socket.destroy();

/** Another process that has the home. */
async function rival(home: string) {
  const socket = path.join(socketFolder(home), 'helix.1.sock');
  const script = 'net.createServer().listen(process.argv[1], () => console.log("up"))';
  const child = execFile(process.execPath, ['-e', script, socket]);
  await new Promise((resolve) => child.stdout.once('data', resolve));
  symlinkSync(socket, path.join(runFolder(home), 'claim.7'));
  const kill = () => new Promise((resolve) => child.once('exit', resolve).kill('SIGKILL'));
  return { socket, kill };
}

test('a living claim is respected, and a dead one is outbid and cleared away', async () => {
  const home = newHome();
  const other = await rival(home);
  expect(await lockHome(home, hangUp).finally(other.kill)).toBeNull();

  const claim = await lockHome(home, hangUp);
  expect(claim.holds()).toBe(true);
  expect(readdirSync(runFolder(home)).filter((name) => !name.includes(`.${process.pid}.`))).toEqual(
    ['claim.8'],
  );
  claim.release();
});

test("a copy of a home does not reach the original's services", async () => {
  const [home, copy] = [newHome(), newHome()];
  const other = await rival(home);
  cpSync(home, copy, { recursive: true, filter: (file) => !file.endsWith('.sock') });
  const claim = await lockHome(copy, hangUp);
  const stillThere = await isListening(other.socket).finally(other.kill);
  expect([claim.holds(), stillThere]).toEqual([true, true]);
  claim.release();
});

test('a claim ends with its home', async () => {
  const home = newHome();
  const claim = await lockHome(home, hangUp);
  rmSync(home, { recursive: true });
  expect(claim.holds()).toBe(false);
  claim.release();
});
