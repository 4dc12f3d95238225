import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { damaged, forSeeds } from '../../../../tests/support/random.ts';
import { Access, OWNER } from './access.ts';

const home = fs.mkdtempSync(path.join(os.tmpdir(), 'home-'));
const settings = {
  home,
  auth: 'token',
  host: '127.0.0.1',
  token: 'the-token',
  homeId: 'home',
} as const;
const request = (headers: object): any => ({ headers: { host: 'localhost:8001', ...headers } });

function signedIn(access: Access, at = Date.now(), caller = OWNER) {
  const { name, value } = access.redeemCode(access.issueCode(caller, at), at);
  return { cookie: `theme=dark; ${name}=${value}` };
}

test('only the token itself is accepted', () => {
  const access = new Access(settings);
  const send = (authorization: string) => access.authorize(request({ authorization }), 'admin');
  expect(send('bearer the-token').role).toBe('admin');
  for (const wrong of ['Bearer the-toke', 'Bearer the-token2', 'Bearer ', 'the-token']) {
    expect(() => send(wrong)).toThrow(expect.objectContaining({ status: 401 }));
  }
});

test('a sign-in code works once, and for a minute', () => {
  const access = new Access(settings);
  const [code, late] = [access.issueCode(OWNER, 0), access.issueCode(OWNER, 0)];
  access.redeemCode(code, 59_000);
  expect(() => access.redeemCode(code, 59_000)).toThrow(/used up/);
  expect(() => access.redeemCode(late, 61_000)).toThrow(/used up/);
});

test('a damaged session is refused as any stranger is', () =>
  forSeeds(200, (random) => {
    const access = new Access(settings);
    const { name, value } = access.redeemCode(access.issueCode(OWNER));
    const wrong = damaged(random, value);
    if (wrong === value) return;
    const send = () => access.authorize(request({ cookie: `${name}=${wrong}` }), 'viewer');
    expect(send).toThrow(expect.objectContaining({ status: 401 }));
  }));

test('a session outlasts a restart, but neither its term nor a new token', () => {
  const headers = signedIn(new Access(settings));
  expect(headers.cookie).not.toContain(settings.token);
  expect(new Access(settings).authorize(request(headers), 'admin').name).toBe('owner');

  const rotated = new Access({ ...settings, token: 'another' });
  expect(() => rotated.authorize(request(headers), 'viewer')).toThrow(/helix ui/);
  expect(() => rotated.authorize(request(signedIn(rotated, 0)), 'viewer')).toThrow(/helix ui/);
});

test("a cookie counts only on the API's own pages, off loopback too", () => {
  const access = new Access({ ...settings, host: '0.0.0.0' });
  const from = (origin: string) => request({ ...signedIn(access), host: 'helix.test', origin });
  expect(access.authorize(from('https://helix.test'), 'admin').name).toBe('owner');
  expect(() => access.authorize(from('https://other.test'), 'viewer')).toThrow(/refused/);
});

test.each([
  [{ host: '127.0.0.1:8001' }, true],
  [{ host: '[::1]:8001' }, true],
  [{ origin: 'http://localhost:8001' }, true],
  [{ host: '127.0.0.1.other.test:8001' }, false],
  [{ origin: 'http://localhost:3000' }, false],
  [{ origin: 'null' }, false],
])('on loopback, %j is let in: %s', (headers, isLetIn) => {
  const check = () => new Access(settings).refuseForeign(request(headers));
  if (isLetIn) expect(check).not.toThrow();
  else expect(check).toThrow(/refused/);
});

test('HELIX_AUTH=none works on loopback only', () => {
  const open = { ...settings, auth: 'none' } as const;
  expect(new Access(open).authorize(request({}), 'admin').role).toBe('admin');
  expect(() => new Access({ ...open, host: '0.0.0.0' })).toThrow(/HELIX_AUTH=none/);
});

test("a named token's session has its role, and ends with it even if the name returns", async () => {
  const access = new Access(settings);
  const made = await access.tokens.create('ci.nightly', 'viewer', 'owner');
  const session = request(signedIn(access, Date.now(), made));
  expect(access.authorize(session, 'viewer')).toEqual({ name: 'ci.nightly', role: 'viewer' });
  expect(() => access.authorize(session, 'operator')).toThrow(/needs the role operator/);

  await access.tokens.revoke('ci.nightly');
  expect(() => access.authorize(session, 'viewer')).toThrow(/helix ui/);
  await access.tokens.create('ci.nightly', 'admin', 'owner');
  expect(() => access.authorize(session, 'viewer')).toThrow(/helix ui/);
  const old = request({ authorization: `Bearer ${made.token}` });
  expect(() => access.authorize(old, 'viewer')).toThrow(/token is wrong/);
});
