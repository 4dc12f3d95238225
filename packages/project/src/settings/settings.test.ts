import fs from 'node:fs';
import path from 'node:path';
import { folderWith } from '../testing/projects.ts';
import { DEFAULT_LIMITS, ensureHomeId, ensureToken, loadSettings } from '../index.ts';

test('with nothing set, state is under the XDG folder and work is outside it', () => {
  const HOME = folderWith();
  expect(loadSettings({}, { HOME, TMPDIR: '/scratch', HELIX_PORT: '' })).toMatchObject({
    home: path.join(HOME, '.local/state/helix'),
    host: '127.0.0.1',
    port: 8001,
    concurrency: 4,
    workRoot: `/scratch/helix-${process.getuid()}`,
    limits: DEFAULT_LIMITS,
  });
  expect(loadSettings({}, { XDG_STATE_HOME: HOME }).home).toBe(path.join(HOME, 'helix'));
});

test('flags win over the environment, and that over helix.yaml', () => {
  const text = 'port: 1\nconcurrency: 2\ntoken: 0012\nlab: lab.yaml\nlimits:\n  tree_bytes: 4GiB\n';
  const home = folderWith({ 'helix.yaml': Buffer.from(`\uFEFF${text}`, 'utf16le') });
  const env = { HELIX_HOME: home, HELIX_PORT: '3', HELIX_CONCURRENCY: '5' };
  expect(loadSettings({ port: 7, concurrency: undefined }, env)).toMatchObject({
    port: 7,
    concurrency: 5,
    token: '0012',
    lab: path.join(home, 'lab.yaml'),
    limits: { ...DEFAULT_LIMITS, treeBytes: 4 * 2 ** 30 },
  });
});

test('all bad values are named at once, and none is repeated', () => {
  const home = folderWith({ 'helix.yaml': 'prot: 1\nlimits:\n  phases: many\n' });
  const warnings = [];
  const attempt = () =>
    loadSettings({ home }, { HELIX_REDIS_URL: 'user:tangerine@host' }, (line) =>
      warnings.push(line),
    );
  expect(attempt).toThrow(/helix.yaml:3:11 phases must be a whole.*\nHELIX_REDIS_URL must be/);
  expect(attempt).not.toThrow(/tangerine/);
  expect(warnings[0]).toMatch(/helix.yaml:1:1 warning: .*Did you mean "port"/);
});

test('the token and the id are made once, for the owner alone', () => {
  const home = path.join(folderWith(), 'new');
  expect(ensureToken({ home, token: 'given' })).toBe('given');
  const made = [ensureToken({ home, token: null }), ensureHomeId(home)];
  expect(made.join()).toMatch(/^[0-9a-f]{64},[0-9a-f]{16}$/);
  expect([ensureToken({ home, token: null }), ensureHomeId(home)]).toEqual(made);
  expect(fs.statSync(path.join(home, 'token')).mode & 0o777).toBe(0o600);
});

test('forges are read from helix.yaml, and a bad one is named without its value', () => {
  const load = (forges) =>
    loadSettings({ home: folderWith({ 'helix.yaml': `forges: ${forges}` }) }, {});
  const good = "{ kind: Gitea, url: 'https://Git.example.org:443/code/api/v1/', token_env: A }";
  expect(load(`[${good}]`).forges).toEqual([
    { kind: 'gitea', url: 'https://git.example.org/code', tokenEnv: 'A' },
  ]);
  expect(() => load(good)).toThrow('forges must be a list');
  expect(() => load(`[${good}, ${good}]`)).toThrow('is listed twice');
  expect(() => load('[gitea]')).toThrow('a forge is written as');
  const bad = () => load("[{ url: 'https://me:tangerine@example.org', token_env: tangerine }]");
  expect(bad).toThrow(/needs "kind".*\n.*url must be.*\n.*token_env must be/);
  expect(bad).not.toThrow(/tangerine/);
});
