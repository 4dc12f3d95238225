import { afterEach, expect, test } from '@jest/globals';
import { resolveRemote } from './find-forge.ts';

const forges = [
  { kind: 'gitea', url: 'https://git.example.org', tokenEnv: 'A_TOKEN' },
  { kind: 'gitea', url: 'http://example.org:3000/code', tokenEnv: 'A_TOKEN' },
  { kind: 'github', url: 'https://hub.example.org', tokenEnv: 'A_TOKEN' },
];
const env = { A_TOKEN: 'dummy-a', GH_TOKEN: 'dummy-gh', GITHUB_TOKEN: 'dummy-github' };
const resolve = (remote, variables = env) =>
  resolveRemote({ forges, clockScale: 1 }, remote, variables);

afterEach(() => void delete process.env.A_TOKEN);

test.each([
  ['https://git.example.org/team/app.git', 'https://git.example.org/api/v1'],
  ['https://me:p@ss@GIT.example.org:443/team/app/', 'https://git.example.org/api/v1'],
  ['http://git.example.org/team/app', 'https://git.example.org/api/v1'],
  ['ssh://git@git.example.org:2222/team/app.git', 'https://git.example.org/api/v1'],
  ['git@git.example.org:team/app.git', 'https://git.example.org/api/v1'],
  ['git.example.org:/team/app', 'https://git.example.org/api/v1'],
  ['http://example.org:3000/code/team/app.git', 'http://example.org:3000/code/api/v1'],
  ['git@example.org:team/app.git', 'http://example.org:3000/code/api/v1'],
  ['git@hub.example.org:team/app.git', 'https://hub.example.org/api/v3'],
  ['https://github.com/team/app', 'https://api.github.com'],
  ['git@github.com:team/app.git', 'https://api.github.com'],
  ['ssh://git@ssh.github.com:443/team/app.git', 'https://api.github.com'],
])('%s is at %s', (remote, api) => {
  expect(resolve(remote)).toMatchObject({ api, repository: 'team/app' });
});

test.each([
  'https://git.example.org.example.net/team/app',
  'https://git.example.org@example.net/team/app',
  'https://git.example.org:8443/team/app',
  'http://example.org:3000/team/app',
  'http://example.org:3000/codes/team/app',
  'https://git.example.org/app',
  'https://git.example.org/team/app%2F..',
])('no token goes to %s', (remote) => {
  expect(() => resolve(remote)).toThrow('HELIX knows no forge');
});

test('an error says what to write, and leaves the login out', () => {
  expect(() => resolve('https://me:secret@new.example.org/git/team/app.git')).toThrow(
    /for https:\/\/new\.example\.org\/git\/team\/app\.git\. .*url: 'https:\/\/new\.example\.org\/git'/,
  );
  expect(() => resolve('/srv/git/app.git')).toThrow('is on no forge');
  expect(() => resolve('git@git.example.org:team/app', {})).toThrow('Export A_TOKEN');
  expect(() => resolve('git@git.example.org:team/app', { A_TOKEN: 'a\nb' })).toThrow(
    'A_TOKEN holds more than one word',
  );
});

test("the token is the caller's, else the API's own; GITHUB_TOKEN comes before GH_TOKEN", () => {
  process.env.A_TOKEN = 'dummy-own\n';
  expect(resolve('git@git.example.org:team/app').token).toBe('dummy-a');
  expect(resolve('git@git.example.org:team/app', { A_TOKEN: '' }).token).toBe('dummy-own');
  expect(resolve('git@github.com:team/app').token).toBe('dummy-github');
  expect(resolve('git@github.com:team/app', { GH_TOKEN: 'dummy-gh' }).token).toBe('dummy-gh');
});
