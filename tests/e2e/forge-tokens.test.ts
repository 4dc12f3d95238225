// A forge's token, and the login in a repository's address, stay on the API.
import { afterAll } from '@jest/globals';
import { startGitea } from '../support/forges/gitea.ts';
import {
  commandAgent,
  createHelix,
  readText,
  tempFolder,
  tempProject,
  writeFiles,
} from '../support/index.ts';

const gitea = await startGitea();
const token = gitea.tokens.bot;
const { remote } = await gitea.repository();
// Every attempt inherits LC_PAPER, unless it holds a token.
const helix = await createHelix({ ...gitea.env, LC_PAPER: token });
const forges = [{ kind: 'gitea', url: gitea.url, token_env: 'GITEA_TOKEN' }];
writeFiles(helix.env.HELIX_HOME, { 'helix.yaml': { forges } });
afterAll(() => Promise.all([helix.down(), gitea.stop()]));

async function everythingTold(id: string): Promise<string> {
  const routes = ['jobs', `jobs/${id}`, `jobs/${id}/report`, `stream/${id}`, `logs/${id}`];
  const bodies = routes.map(async (route) => (await helix.fetch(`/helix/${route}`)).text());
  return [...(await Promise.all(bodies)), readText(helix.env.HELIX_HOME, 'logs/helix.log')].join();
}

test('a project that names a token of a forge is refused, and no other name leads to it', async () => {
  const run = (phase, files?) =>
    helix.cli(['run', tempProject([{ id: 'a', ...phase }], files)], { env: { COPY: token } });
  expect(await run({ run: 'true', secrets: ['GITEA_TOKEN'] })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`GITEA_TOKEN is HELIX's own token for ${gitea.url}`),
  });
  const agents = { mine: { kind: 'command', command: 'true', api_key_env: 'GITEA_TOKEN' } };
  const keyed = await run({ prompt: 'Go.', agent: 'mine' }, { 'project.yaml': { agents } });
  expect(keyed).toMatchObject({ code: 2, stderr: expect.stringContaining('In "api_key_env"') });
  const copied = await run({ run: 'true', secrets: ['COPY'] });
  expect(copied).toMatchObject({ code: 3, stdout: expect.stringContaining('COPY') });
});

test('an unconfined attempt finds the token neither in its variables nor in its folders', async () => {
  const trace = tempFolder();
  const script = `env > ${trace}/env; grep -rlF "$(cat ${trace}/token)" "$(dirname "$HELIX_ATTEMPT_FILE")" "$HELIX_PROJECT_DIR/" .. > ${trace}/found; echo 1 > b`;
  writeFiles(trace, { token });
  const files = commandAgent(script);
  Object.assign(files['project.yaml'], { repo: { url: remote, push: true } });
  const job = await helix.run(tempProject([{ id: 'a', prompt: 'Go.' }], files));
  expect(readText(trace, 'env')).toContain('HELIX_ATTEMPT_FILE=');
  expect(readText(trace, 'env')).not.toContain(token);
  expect(readText(trace, 'found')).toBe('');
  expect(await everythingTold(job.job_id)).not.toContain(token);
});

test("an address's login is in no message about a fetch or a push that fails", async () => {
  const wrong = remote.replace(`bot:${token}`, 'tangerine-4711');
  const phases = [{ id: 'a', run: 'echo 1 > b' }];
  const lost = tempProject(phases, { 'project.yaml': { repo: { url: `${wrong}.none` } } });
  const missing = await helix.cli(['run', lost]);
  expect(missing.stderr).toContain('127.0.0.1');
  expect(missing.stderr).not.toContain('tangerine');
  const project = tempProject(phases, { 'project.yaml': { repo: { url: wrong, push: true } } });
  const told = await everythingTold((await helix.run(project, { code: 1 })).job_id);
  expect(told).toContain('push failed');
  expect(told).not.toContain('tangerine');
});

test('`--repo` takes an address, and prints no login of it', async () => {
  const project = tempProject([{ id: 'a', run: 'git log --format=%H -1; false' }]);
  const { code, stdout, stderr } = await helix.cli(['run', project, '--repo', remote]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/\[a\] [\da-f]{40}\n/)]);
  expect(stdout).toContain(`--repo ${remote.replace(`bot:${token}`, 'LOGIN')} --resume`);

  const others = await Promise.all([
    helix.cli(['validate', 'fix-bug', '--repo', remote]),
    helix.cli(['run', project, '--repo', `${remote}.none`]),
    helix.cli(['new', 'x', '--repo', remote], { cwd: tempFolder() }),
  ]);
  expect(others.map((it) => it.code)).toEqual([0, 2, 2]);
  expect(JSON.stringify([stdout, stderr, others])).not.toContain(token);
});
