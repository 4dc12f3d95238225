import fs from 'node:fs';
import path from 'node:path';
import {
  createHelix,
  gitIn,
  helixForFile,
  tempProject,
  tempRepository,
  writeFiles,
} from '../support/index.ts';

const helix = await helixForFile();
const agentThat = (line: string) => ({ kind: 'command', command: `cat > /dev/null; ${line}` });
const GENERATED = /(project|phases)\.yaml|helix-do\.json/;

beforeAll(() => {
  const agents = {
    painter: agentThat('echo "$COLOUR$SHADE" > a'),
    picky: agentThat('test "$COLOUR" = teal || exit 127; echo teal > web/src/a'),
  };
  writeFiles(helix.env.HELIX_HOME, { 'config/agents.yaml': { agents } });
});

function commit(repo: string, files: Record<string, unknown>) {
  writeFiles(repo, files);
  gitIn(repo, 'add', '.');
  gitIn(repo, 'commit', '-m', 'Change it');
}

test("`do` takes checks, variables and set-up from its base's file, and flags win", async () => {
  const settings = {
    checks: ['test -f .ready', 'grep -q "^$COLOUR" a'],
    env: { COLOUR: 'teal', SHADE: ' dark' },
    setup: 'test "$COLOUR" = teal && touch .ready',
  };
  const repo = tempRepository({ a: 'red\n', '.gitignore': '.ready\n', '.helix.yaml': settings });
  gitIn(repo, 'tag', 'v1');
  commit(repo, { '.helix.yaml': { checks: ['false'] } });

  const flags = ['--agent', 'painter', '--base', 'v1', '--env', 'SHADE= light'];
  const job = await helix.json(['do', '# Paint it\nAll of it.', ...flags], { cwd: repo });
  expect(gitIn(repo, 'show', `${job.branch}:a`).trim()).toBe('teal light');
  expect(gitIn(repo, 'log', '-1', '--format=%s', job.branch).trim()).toBe('Paint it');
});

test('the API refuses a file that needs trust, until an admin has given it', async () => {
  const file = (line: string, check: string) => ({
    '.helix.yaml': { checks: [check], agents: { own: agentThat(line) } },
  });
  const repo = tempRepository({ a: '0\n', ...file('echo 1 > a', 'true') });
  const project = tempProject([{ id: 'a', agent: 'own', prompt: 'Count.' }], {
    'project.yaml': { repo: { path: repo } },
  });
  const post = (route: string, json: unknown) => helix.fetch(route, { method: 'POST', json });

  const refused = await post('/helix/execute', { project_path: project });
  expect(refused.status).toBe(422);
  expect(await refused.json()).toMatchObject({
    problems: [{ file: '.helix.yaml', code: 'untrusted' }],
  });
  for (const command of ['validate', 'plan', 'run']) {
    const { code, stderr } = await helix.cli([command, project]);
    expect([code, stderr]).toEqual([2, expect.stringContaining('agents needs your trust')]);
  }

  const { token } = await helix.json(['token', 'create', 'ci', '--role', 'operator']);
  const operator = await createHelix({ HELIX_URL: helix.url, HELIX_TOKEN: token });
  expect((await operator.fetch('/helix/trust', { method: 'POST', json: { repo } })).status).toBe(
    403,
  );
  expect((await post('/helix/trust', { repo, hash: 'stale' })).status).toBe(409);
  const { hash, trusted } = await helix.api(`/helix/trust?repo=${repo}`);
  expect(trusted).toBe(false);
  expect((await post('/helix/trust', { repo, hash })).status).toBe(200);

  commit(repo, file('echo 1 > a', 'grep -q 1 a'));
  expect((await helix.run(project)).status).toBe('completed');
  commit(repo, file('echo 2 > a', 'grep -q 1 a'));
  await helix.run(project, { code: 2 });
  expect((await helix.cli(['trust'], { cwd: repo })).stdout).toContain('echo 2 > a');
  await helix.json(['validate', project]);
  await helix.api(`/helix/trust?repo=${repo}`, { method: 'DELETE' });
  await helix.json(['validate', project], { code: 2 });
});

test('a failed `do` names no generated file, stores no secret, and can be resumed', async () => {
  const repo = tempRepository({ 'web/package.json': {}, 'web/src/a': 'red\n' });
  writeFiles(repo, { uncommitted: '' });
  const flags = ['--env', 'COLOUR', '--check', 'grep -q "teal" src/a'];
  const cwd = path.join(repo, 'web/src');
  const args = ['do', 'Paint it.', '--agent', 'picky', ...flags];

  const failed = await helix.cli(args, { cwd, env: { COLOUR: 'crimson-4711' } });
  expect(failed.code).toBe(1);
  expect(failed.stdout + failed.stderr).toContain('helix do: warning: Uncommitted');
  expect(failed.stdout + failed.stderr).not.toMatch(GENERATED);
  const again = /To go on: helix (.*)/.exec(failed.stdout)[1].split(' ');
  expect(fs.readFileSync(path.resolve(cwd, again[1], 'helix-do.json'), 'utf8')).not.toContain(
    '4711',
  );
  const job = await helix.json(again, { cwd, env: { COLOUR: 'teal' } });
  expect(gitIn(repo, 'show', `${job.branch}:web/src/a`).trim()).toBe('teal');
});

test.each([
  [['--agent', 'paintr'], /^--agent: .*Did you mean "painter"/],
  [['--agent', 'painter', '--base', 'v9'], /^--base: .*no commit "v9"/],
  [['--agent', 'painter', '--env', 'UNSET'], /^--env: .*"UNSET"/],
])('`do` with %j is refused by the name of the flag', async (flags, message) => {
  const cwd = tempRepository({ a: '' });
  const { code, stdout } = await helix.cli(['do', 'Paint it.', ...flags, '--json'], { cwd });
  expect([code, JSON.parse(stdout).detail]).toEqual([2, expect.stringMatching(message)]);
  expect(stdout).not.toMatch(GENERATED);
});
