import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { claimedSocket, lockHome } from './home-lock.ts';
import { hasCrashed } from './instance.ts';

async function claimedHome() {
  const home = mkdtempSync(path.join(tmpdir(), 'home-'));
  return { home, claim: await lockHome(home, (socket) => socket.destroy()) };
}

test('a daemon that stops while it is asked has not crashed', async () => {
  const { home, claim } = await claimedHome();
  expect(await hasCrashed(home)).toBe(false);

  const answer = hasCrashed(home);
  claim.release();
  expect(await answer).toBe(false);
});

test('one whose socket is left behind has', async () => {
  const { home, claim } = await claimedHome();
  claim.release();
  writeFileSync(claimedSocket(home), '');
  expect(await hasCrashed(home)).toBe(true);
});
