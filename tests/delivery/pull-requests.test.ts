// Pull requests and their landing, on a real Gitea. A proxy in front of its API stands for a forge
// that is down, and for a push that wins the race with a merge.
import { once } from 'node:events';
import http from 'node:http';
import { startGitea } from '../support/forges/gitea.ts';
import { createHelix, gitIn, readText, tempFolder, writeFiles } from '../support/index.ts';
import { filesOn, Team } from './team.ts';

const gitea = await startGitea();
/** Runs before a request is passed on. If it returns a status, that is the answer. */
let intercept = async (_request) => undefined;
const proxy = http.createServer(async (request, response) => {
  const status = await intercept(request);
  if (status) return response.writeHead(status).end('{"message": "No."}');
  const { method, headers } = request;
  const passed = http.request(gitea.url + request.url, { method, headers }, (answer) =>
    answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
  );
  request.pipe(passed);
});
await once(proxy.listen(0, '127.0.0.1'), 'listening');
const host = `127.0.0.1:${proxy.address().port}`;

const helix = await createHelix(gitea.env);
writeFiles(helix.env.HELIX_HOME, {
  'helix.yaml': { forges: [{ kind: 'gitea', url: `http://${host}`, token_env: 'GITEA_TOKEN' }] },
});
const team = new Team(helix);

beforeAll(() => helix.up());
afterEach(() => (intercept = async () => undefined));
afterAll(async () => {
  await helix.down();
  proxy.closeAllConnections();
  proxy.close();
  await gitea.stop();
});

async function cloned() {
  const [site, repo] = [await gitea.repository(), tempFolder()];
  // The proxy can't answer while this process waits for git.
  gitIn(repo, 'clone', '--quiet', site.remote, '.');
  gitIn(repo, 'remote', 'set-url', 'origin', site.remote.replace(/127\.0\.0\.1:\d+/, host));
  const read = (route) => gitea.api('owner', site.route + route);
  return { site, repo, read, pulls: () => read('/pulls?state=all') };
}

test('a pull request has the evidence of each job, mentions nobody, and lands under its protections', async () => {
  const { site, repo, read, pulls } = await cloned();
  const other = await site.openIssue('owner', 'Another matter', '');
  const script = `echo 1 > b; mkdir tests; echo 1 > tests/data; echo "Thanks @owner. This fixes #${other}."`;
  const first = await team.do(repo, script, { task: 'Add b', check: ['test -e b'], pr: true });
  const second = await team.do(repo, 'echo 1 > c', { task: 'Add c too', from: first.job_id });

  const [pull, ...more] = await pulls();
  expect([more, pull.title, second.pull_request]).toEqual([
    [],
    'Add b',
    { url: pull.html_url, number: pull.number },
  ]);
  expect(pull.body).toMatch(
    /Add b[^]*Thanks[^]*test -e b[^]*Changed tests:\s+- `tests\/data`[^]*Cost[^]*Add c too/,
  );
  expect(pull.body).not.toMatch(/@owner|#\d/);
  const statuses = await read(`/commits/${await site.tip(first.branch)}/statuses`);
  expect(statuses.map((it) => `${it.context} ${it.status}`).sort()).toEqual(
    ['files_exist', 'syntax_check', 'tests_pass'].map((gate) => `helix/${gate} success`),
  );

  await site.protect('approval');
  const main = await site.commit('main', 'd', '1');
  const refused = await team.land(first, {}, 'failed');
  expect([refused.delivery_error, await site.tip('main')]).toEqual(['not_landed', main]);
  expect(refused.error).toMatch(/does not let .* be merged: .*approval/i);

  await site.review('owner', pull.number, { event: 'APPROVED', body: '' });
  const { landed } = await team.land(first, { squash: true });
  expect([landed.commit, gitIn(repo, 'rev-parse', 'main')]).toEqual(
    Array(2).fill(await site.tip('main')),
  );
  expect(filesOn(repo, 'main')).toEqual(['README.md', 'b', 'c', 'd', 'tests/data']);
  expect((await read(`/issues/${other}`)).state).toBe('open');
  expect(gitIn(repo, 'ls-remote', '--heads', site.remote) + gitIn(repo, 'branch')).not.toMatch(
    /helix\//,
  );
});

test('a forge that refuses the token or is down loses nothing, and gets one pull request', async () => {
  const { repo, pulls } = await cloned();
  intercept = async ({ url }) => url.startsWith('/api/') && 401;
  expect(
    await team.refusal('/helix/tasks', { task: 'x', repo, agent: 'script', pr: true }),
  ).toMatch(/GITEA_TOKEN/);

  // The pull request is open by then, and the job does not get to its end.
  intercept = async ({ url }) => url.includes('/statuses/') && 403;
  const failed = await team.do(repo, 'echo 1 > b', { pr: true }, 'failed');
  expect(failed).toMatchObject({
    delivery_error: 'pull_request_failed',
    branch: `helix/${failed.job_id}`,
  });
  intercept = async () => undefined;
  const again = await helix.run(failed.folder, { flags: ['--resume'] });
  expect([again.branch, team.prompts(), (await pulls()).length]).toEqual([failed.branch, [], 1]);
});

test('a finished job gets its pull request later, and an agent settles its conflict on the branch', async () => {
  const { site, repo, pulls } = await cloned();
  const job = await team.do(repo, 'echo branch > list');
  const opened = await team.ended(
    await helix.api(`/helix/jobs/${job.job_id}/pull-request`, { json: {} }),
  );
  expect([opened.branch, team.prompts()]).toEqual([job.branch, []]);

  await site.commit('main', 'list', 'main\n');
  team.does('echo both > list');
  await team.land(job);
  expect([readText(repo, 'list'), (await pulls()).map((it) => it.merged)]).toEqual([
    'both\n',
    [true],
  ]);
});

test('a follow-up keeps to a pull request that a person has given another target', async () => {
  const { site, repo, pulls } = await cloned();
  const job = await team.do(repo, 'echo 1 > b', { pr: true });
  gitIn(repo, 'push', '--quiet', site.remote, 'main:release');
  const route = `${site.route}/pulls/${job.pull_request.number}`;
  await gitea.api('owner', route, { base: 'release' }, 'PATCH');
  await team.do(repo, 'echo 1 > c', { task: 'Add c', from: job.job_id });
  expect(await pulls()).toMatchObject([
    { base: { ref: 'release' }, body: expect.stringContaining('Add c') },
  ]);
});

test('a merge that differs from the checked tree is checked again, and mended if it is red', async () => {
  const { site, repo, pulls } = await cloned();
  const job = await team.do(repo, 'echo 1 > b', { check: ['test ! -e b -o ! -e clash'], pr: true });
  intercept = async ({ url, method }) => {
    if (method !== 'POST' || !url.endsWith('/merge')) return;
    intercept = async () => undefined;
    await site.commit('main', 'clash', '1');
  };
  team.does('mv b c');
  await team.land(job, { squash: true });

  expect(team.prompts()).toHaveLength(1);
  expect(filesOn(repo, await site.tip('main'))).toEqual(['README.md', 'c', 'clash']);
  expect((await pulls()).map((it) => [it.title, it.merged]).sort()).toEqual([
    ['Do the work', true],
    ['Mend the merge of "Do the work"', true],
  ]);
});
