// With `sandbox: required`, an operator can't become an admin.
import fs from 'node:fs';
import {
  helixForFile,
  tempFolder,
  tempProject,
  tempRepository,
  waitFor,
} from '../support/index.ts';

const TOKEN = 'an-admin-token-0123456789abcdef';
const helix = await helixForFile({ HELIX_SANDBOX: 'required', HELIX_TOKEN: TOKEN, ALIAS: TOKEN });
let env: Record<string, string>;

beforeAll(async () => {
  const { token } = await helix.api('/helix/tokens', { json: { name: 'op', role: 'operator' } });
  env = { HELIX_URL: helix.url, HELIX_TOKEN: token, HELIX_HOME: tempFolder(), ALIAS: '' };
});

const project = (phase: object, settings: object = {}) =>
  tempProject([{ id: 'a', run: 'true', ...phase }], { 'project.yaml': settings });

test.each([
  ['--no-sandbox', project({}), ['--no-sandbox']],
  ['"sandbox: false" from phase', project({ sandbox: false }), []],
  ['"sandbox: false" from project', project({}, { config: { sandbox: false } }), []],
  ['only an admin may open paths', project({ sandbox: { read: ['/'] } }), []],
])('a job is refused for %s', async (reason, folder, flags) => {
  const { code, stderr } = await helix.cli(['run', folder, ...flags], { env });
  expect(code).not.toBe(0);
  expect(stderr).toContain(reason);
});

test("an operator names no folder or repository of the API's machine", async () => {
  const headers = { authorization: `Bearer ${env.HELIX_TOKEN}` };
  const json = { project_path: project({}) };
  expect((await helix.fetch('/helix/execute', { json, headers })).status).toBe(403);
  const repo = { url: `file://${tempRepository({ a: '' })}` };
  const { stderr } = await helix.cli(['run', project({}, { repo })], { env });
  expect(stderr).toMatch(/file:\/\//);
});

test("nor does an operator get at them by running an admin's job again", async () => {
  const headers = { authorization: `Bearer ${env.HELIX_TOKEN}` };
  const { job_id: id } = await helix.run(project({}));
  expect((await helix.fetch(`/helix/jobs/${id}/rerun`, { json: {}, headers })).status).toBe(403);
  const again = await helix.api(`/helix/jobs/${id}/rerun`, { json: {} });
  await helix.waitForJob(again.job_id, 'completed');
});

test("neither a phase nor a notify command gets at the admin's token", async () => {
  const home = helix.env.HELIX_HOME;
  const snoop = `echo found: $({ cat /proc/*/environ; env; } | grep -ac an-admin-tok[e]n) $(find ${home} ! -type d | wc -l); touch ${home}/planted`;
  const folder = project(
    { run: `${snoop}; true` },
    { config: { notify: [{ command: `${snoop}; true` }] } },
  );
  const { job_id: id } = await helix.json(['run', folder], { env });

  const findings = await waitFor('the notification', async () => {
    const lines = (await (await helix.fetch(`/helix/logs/${id}`)).text()).match(/found: \d+ \d+/g);
    return lines?.length === 2 && lines;
  });
  expect(findings).toEqual(['found: 0 0', 'found: 0 0']);
  expect(fs.existsSync(`${home}/planted`)).toBe(false);
});

test('no name under secrets leads to the token', async () => {
  const folder = project({ secrets: ['ALIAS'], run: 'echo "$ALIAS" | rev > output/x' });
  const { stdout, stderr, code } = await helix.cli(['run', folder], { env });
  expect(code).not.toBe(0);
  expect(stdout + stderr).toContain('ALIAS');
});
