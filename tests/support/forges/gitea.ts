// A real Gitea on loopback, with SQLite and made-up accounts.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from '../environment.ts';
import { checkout } from '../folders.ts';
import { freePort } from '../ports.ts';
import { waitFor } from '../waiting.ts';
import { type ForgeSite, type SiteRepository, type User, USERS } from './site.ts';

const NOBODY = 65534;
const DOCUMENTED_SCOPES = 'write:repository,write:issue,read:user,read:organization';

export interface GiteaSite extends ForgeSite {
  url: string;
  tokens: Record<User, string>;
  /** The body of a request that must succeed. With a body, it is a POST by default. */
  api(user: User, route: string, body?: object, method?: string): Promise<any>;
  /** `route` is the repository's in the API. Its `remote` has the login of `bot`. */
  repository(): Promise<SiteRepository & { route: string }>;
}

export async function startGitea(): Promise<GiteaSite> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const { folder, program, options } = install(url, port);
  const gitea = async (...args: string[]) =>
    (await promisify(execFile)(program, args, options)).stdout.trim();

  await gitea('migrate');
  const tokens = {} as Record<User, string>;
  for (const user of USERS) {
    const account = ['--username', user, '--email', `${user}@example.org`, '--random-password'];
    const scopes = `--access-token-scopes=${user === 'bot' ? DOCUMENTED_SCOPES : 'all'}`;
    const flags = ['--must-change-password=false', '--access-token', scopes];
    tokens[user] = /\b[\da-f]{40}\b/.exec(
      await gitea('admin', 'user', 'create', ...account, ...flags),
    )[0];
  }
  const server = spawn(program, ['web'], { ...options, stdio: 'ignore' });
  const ended = once(server, 'exit');
  await waitFor('Gitea to answer', () => {
    if (server.exitCode !== null) throw new Error(`Gitea ended with ${server.exitCode}.`);
    return fetch(`${url}/api/healthz`).then(
      ({ ok }) => ok,
      () => false,
    );
  });

  const api: GiteaSite['api'] = async (user, route, body, method = body ? 'POST' : 'GET') => {
    const headers = { authorization: `token ${tokens[user]}`, 'content-type': 'application/json' };
    const init = { method, headers, body: body && JSON.stringify(body) };
    const response = await fetch(`${url}/api/v1${route}`, init);
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${route} answered ${response.status}: ${text}`);
    return text && JSON.parse(text);
  };
  let repositories = 0;
  return {
    url,
    tokens,
    api,
    setting: { kind: 'gitea', url, tokenEnv: 'GITEA_TOKEN' },
    env: { GITEA_TOKEN: tokens.bot },
    async repository() {
      const name = `app${++repositories}`;
      const route = `/repos/owner/${name}`;
      await api('owner', '/user/repos', { name, default_branch: 'main', auto_init: true });
      await api('owner', `${route}/collaborators/bot`, { permission: 'write' }, 'PUT');
      await api('owner', `${route}/collaborators/reader`, { permission: 'read' }, 'PUT');
      const remote = `http://bot:${tokens.bot}@127.0.0.1:${port}/owner/${name}.git`;
      return { remote, route, ...actionsOn(route, api) };
    },
    async stop() {
      server.kill('SIGKILL');
      await ended;
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** Gitea refuses to run as root, and `nobody` can't enter the checkout or the tests' own folders. */
function install(url: string, port: number) {
  const source = findProgram('gitea') ?? path.join(checkout, '.cache/bin/gitea');
  if (!fs.existsSync(source)) throw new Error('gitea is missing. scripts/test installs it.');
  const isRoot = process.getuid() === 0;
  const folder = fs.mkdtempSync(path.join(isRoot ? '/var/tmp' : os.tmpdir(), 'gitea-'));
  const program = isRoot ? path.join(folder, 'gitea') : source;
  if (isRoot) fs.copyFileSync(source, program);
  const settings = {
    server: {
      HTTP_ADDR: '127.0.0.1',
      HTTP_PORT: port,
      ROOT_URL: `${url}/`,
      OFFLINE_MODE: true,
      DISABLE_SSH: true,
    },
    database: {
      DB_TYPE: 'sqlite3',
      PATH: `${folder}/db`,
      SQLITE_JOURNAL_MODE: 'WAL',
      SQLITE_TIMEOUT: 20_000,
    },
    // Few enough that a test can fill a second page.
    api: { MAX_RESPONSE_ITEMS: 5 },
    security: { INSTALL_LOCK: true },
    'cron.update_checker': { ENABLED: false },
    log: { LEVEL: 'error' },
  };
  const lines = Object.entries(settings).flatMap(([section, keys]) => [
    `[${section}]`,
    ...Object.entries(keys).map(([key, value]) => `${key} = ${value}`),
  ]);
  const custom = path.join(folder, 'custom');
  fs.mkdirSync(path.join(custom, 'conf'), { recursive: true });
  fs.writeFileSync(path.join(custom, 'conf/app.ini'), `${lines.join('\n')}\n`);
  if (isRoot) {
    for (const name of ['.', ...fs.readdirSync(folder, { recursive: true })]) {
      fs.chownSync(path.join(folder, name as string), NOBODY, NOBODY);
    }
  }
  const USER = isRoot ? 'nobody' : os.userInfo().username;
  const env = {
    PATH: process.env.PATH,
    USER,
    HOME: folder,
    GITEA_WORK_DIR: folder,
    GITEA_CUSTOM: custom,
  };
  return {
    folder,
    program,
    options: { cwd: folder, env, ...(isRoot && { uid: NOBODY, gid: NOBODY }) },
  };
}

function actionsOn(route: string, api: GiteaSite['api']): Omit<SiteRepository, 'remote'> {
  const labels = new Map<string, number>();
  const labelId = async (name: string) => {
    if (!labels.has(name)) {
      labels.set(name, (await api('owner', `${route}/labels`, { name, color: '#336699' })).id);
    }
    return labels.get(name);
  };
  const tip = async (branch: string) =>
    (await api('owner', `${route}/branches/${branch}`)).commit.id;
  return {
    tip,
    async commit(branch, file, text) {
      const isNew = !(await tip(branch).catch(() => null));
      const where = isNew ? { branch: 'main', new_branch: branch } : { branch };
      const change = { ...where, content: Buffer.from(text).toString('base64') };
      return (await api('owner', `${route}/contents/${file}`, change)).commit.sha;
    },
    async protect(rule) {
      const demand =
        rule === 'approval' ? { required_approvals: 1 } : { block_on_outdated_branch: true };
      await api('owner', `${route}/branch_protections`, {
        rule_name: 'main',
        enable_push: true,
        ...demand,
      });
    },
    openIssue: async (by, title, body) =>
      (await api(by, `${route}/issues`, { title, body })).number,
    editIssue: (by, number, body) => api(by, `${route}/issues/${number}`, { body }, 'PATCH'),
    label: async (by, number, label) =>
      api(by, `${route}/issues/${number}/labels`, { labels: [await labelId(label)] }),
    unlabel: async (by, number, label) =>
      api(by, `${route}/issues/${number}/labels/${await labelId(label)}`, undefined, 'DELETE'),
    close: (number) => api('owner', `${route}/issues/${number}`, { state: 'closed' }, 'PATCH'),
    comment: (by, number, body) => api(by, `${route}/issues/${number}/comments`, { body }),
    review: (by, number, { event, body, lines = [] }) =>
      api(by, `${route}/pulls/${number}/reviews`, {
        event,
        body,
        comments: lines.map(({ line, ...rest }) => ({ ...rest, new_position: line })),
      }),
    status: (commit, context, state, description) =>
      api('owner', `${route}/statuses/${commit}`, { context, state, description }),
  };
}
