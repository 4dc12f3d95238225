import fs from 'node:fs';
import path from 'node:path';
import {
  helixForFile,
  mustRun,
  readText,
  tempFolder,
  waitFor,
  writeFiles,
} from '../support/index.ts';

const outside = tempFolder({ 'project/phases.yaml': { phases: [{ id: 'a', run: 'true' }] } });
const root = path.join(outside, 'allowed');
const helix = await helixForFile({ HELIX_ALLOWED_ROOTS: `/nowhere:${root}` });

function project(name: string, phases: object[], more = {}) {
  return writeFiles(path.join(root, name), { 'phases.yaml': { phases, ...more } });
}

const as = (token: string) => ({ authorization: `Bearer ${token}` });
const tokenOf = async (name: string, role: string) =>
  (await helix.api('/helix/tokens', { json: { name, role } })).token;

test('each role may do what the one below may, and decisions say who made them', async () => {
  const [viewer, operator, admin] = await Promise.all(
    ['viewer', 'operator', 'admin'].map((role) => tokenOf(`${role}-1`, role)),
  );
  const json = { project_path: project('ask', [{ id: 'ok', type: 'approval' }]) };
  const status = async (route: string, token: string, init = {}) =>
    (await helix.fetch(route, { headers: as(token), ...init })).status;

  expect(await status('/helix/execute', viewer, { json })).toBe(403);
  const { job_id: id } = await helix.api('/helix/execute', { json, headers: as(operator) });
  await helix.waitForJob(id, 'waiting');
  expect(await status(`/helix/jobs/${id}`, viewer)).toBe(200);
  for (const route of ['/helix/tokens', '/helix/backup', '/helix/store/logs']) {
    expect(await status(route, operator)).toBe(403);
  }
  expect(await status('/helix/gc', operator, { json: {} })).toBe(403);
  expect(await status('/helix/tokens', admin)).toBe(200);

  const approve = (HELIX_TOKEN: string) =>
    helix.cli(['approve', id, 'ok'], { env: { HELIX_URL: helix.url, HELIX_TOKEN } });
  expect(await approve(viewer)).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('needs the role operator'),
  });
  expect((await approve(admin)).code).toBe(0);
  const events = await helix.events(id);
  const by = (wanted: string) => events.find(({ name }) => name === wanted).data.by;
  expect([by('job_started'), by('decision')]).toEqual(['operator-1', 'admin-1']);
});

test('a viewer can change nothing through any route', async () => {
  const headers = as(await tokenOf('onlooker', 'viewer'));
  const { paths } = await helix.api('/openapi.json');
  const allowed = [];
  for (const [route, methods] of Object.entries(paths)) {
    for (const method of Object.keys(methods).filter((name) => name !== 'get')) {
      const { status } = await helix.fetch(route.replace(/{\w+}/g, 'x'), { method, headers });
      if (status !== 403) allowed.push(route);
    }
  }
  expect(allowed).toEqual(['/helix/sign-in', '/helix/session']);
});

test('a token is shown once, stored as a hash, and ends when it is revoked', async () => {
  const token = (await helix.cli(['token', 'create', 'ci', '--role', 'operator'])).stdout.trim();
  expect(readText(helix.env.HELIX_HOME, 'tokens/ci.json')).not.toContain(token.slice(-48));
  expect((await helix.cli(['token', 'list'])).stdout).toMatch(/^ci +operator .* owner$/m);
  expect((await helix.fetch('/helix/jobs', { headers: as(token) })).status).toBe(200);
  for (const [name, status] of Object.entries({ ci: 409, owner: 409, '../x': 422, CI: 422 })) {
    const json = { name, role: 'admin' };
    expect((await helix.fetch('/helix/tokens', { json })).status).toBe(status);
  }

  await helix.json(['token', 'revoke', 'ci']);
  expect((await helix.fetch('/helix/jobs', { headers: as(token) })).status).toBe(401);
});

test('signing out, or revoking a token, ends that sign-in and closes its streams alone', async () => {
  const token = await tokenOf('leaver', 'viewer');
  const id = await helix.submit(project('open', [{ id: 'ok', type: 'approval' }]));
  const signIn = async () => {
    const link = await helix.api('/helix/sign-in', { json: {}, headers: as(token) });
    const { headers } = await fetch(helix.url + link.path, { redirect: 'manual' });
    return { cookie: headers.get('set-cookie').split(';')[0], origin: helix.url };
  };
  const [first, second] = [await signIn(), await signIn()];
  const get = (route: string, headers) => fetch(helix.url + route, { headers });
  const closed: string[] = [];
  for (const [name, headers] of Object.entries({ first, second, token: as(token) })) {
    void (await get(`/helix/stream/${id}`, headers)).text().catch(() => closed.push(name));
  }

  await fetch(`${helix.url}/helix/session`, { method: 'DELETE', headers: first });
  await waitFor('the first stream to close', () => closed.length > 0);
  const statuses = () =>
    Promise.all([first, second].map(async (it) => (await get('/helix/jobs', it)).status));
  expect([await statuses(), closed]).toEqual([[401, 200], ['first']]);

  await helix.json(['token', 'revoke', 'leaver']);
  await waitFor('the other streams to close', () => closed.length === 3);
  expect(await statuses()).toEqual([401, 401]);
  await helix.cli(['stop', id]);
});

describe('allowed roots', () => {
  const plan = async (json: object) => {
    const response = await helix.fetch('/helix/plan', { json });
    return { status: response.status, ...((await response.json()) as object) };
  };
  const refused = { detail: expect.stringContaining('allowed_roots') };
  const phases = [{ id: 'a', run: 'true' }];

  test('a project outside them is refused, however it is named and whether or not it exists', async () => {
    expect((await plan({ project_path: project('inside', phases) })).status).toBe(200);
    fs.symlinkSync(path.join(outside, 'project'), path.join(root, 'link'));
    const twin = writeFiles(`${root}-twin`, { 'phases.yaml': { phases } });
    const paths = [`${outside}/project`, `${root}/../project`, `${root}/link`, twin, '/not/there'];
    for (const project_path of paths) {
      expect(await plan({ project_path })).toMatchObject({ status: 403, ...refused });
    }
    expect((await plan({ project_path: `${root}/not-there` })).status).toBe(404);
  });

  test('so is a repository outside them', async () => {
    const inside = project('repo', phases);
    const git = ['git', '-c', 'user.name=t', '-c', 'user.email=t@example.com'];
    for (const cwd of [inside, outside]) {
      await mustRun([...git, 'init', '-q'], { cwd, env: helix.env });
      await mustRun([...git, 'commit', '-qm.', '--allow-empty'], { cwd, env: helix.env });
    }
    const using = (repo: object) => plan({ project_path: project('user', phases, { repo }) });
    expect((await using({ path: inside, push: 'origin' })).status).toBe(200);
    expect(await using({ path: outside })).toMatchObject(refused);
    expect(await using({ url: `file://${outside}` })).toMatchObject(refused);
    expect(await using({ path: inside, push: outside })).toMatchObject(refused);
    // From here git would find the repository that the root itself lies in.
    expect(await using({ path: '.' })).toMatchObject(refused);
    expect(await plan({ project_path: inside, repo: outside })).toMatchObject(refused);

    const inRepo = (...args: string[]) =>
      mustRun([...git, ...args], { cwd: inside, env: helix.env });
    await inRepo('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', outside, 'lib');
    await inRepo('commit', '-qm', 'Add a submodule');
    expect((await using({ path: inside })).status).toBe(200);
    for (const clone of ['lib', '.git/modules'])
      fs.rmSync(`${inside}/${clone}`, { recursive: true });
    expect(await using({ path: inside })).toMatchObject(refused);
  });
});
