import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:net';
import path from 'node:path';
import { EMPTY_TREE } from '@helix/model';
import { installedPath } from '@helix/project';
import { userFolder } from '../../../../tests/support/folders.ts';
import { runToEnd } from '../process/programs.ts';
import { folderWith, sh, testWorker } from '../testing/tasks.ts';
import { namespaceAdvice } from './bubblewrap.ts';
import { findSandbox } from './find-backend.ts';
import { seatbelt } from './seatbelt.ts';

const { open, tryOpen, pathsOf, tree, context: worker } = await testWorker();
const boxed = (network = false) => ({ project: { sandbox: { network } } });

test('only the workspace and what was granted can be written', async () => {
  const [state, outside] = [folderWith(), folderWith()];
  const workspace = await open(boxed());
  const granted = { ...workspace, processes: workspace.processesWith({ writable: [state] }) };
  await sh(granted, `touch output/a /tmp/a ${state}/a; test ! -w /usr; touch ${outside}/a || true`);
  await sh(workspace, 'test -f /tmp/a; helix --help > /dev/stderr');
  expect([existsSync(`${state}/a`), existsSync(`${outside}/a`)]).toEqual([true, false]);
  expect(await pathsOf((await workspace.collect()).result.tree)).toEqual(['a']);
});

test("HELIX's home and other workspaces can't be seen, even inside a readable folder", async () => {
  const user = folderWith({ open: 'open', 'state/token': 'token', socket: 'socket' });
  const other = await open({});
  const workspace = await open(boxed(), { privatePaths: [`${user}/state`, `${user}/socket`] });
  const granted = { ...workspace, processes: workspace.processesWith({ readable: [user] }) };
  const seen = await sh(granted, `cat ${user}/* ${user}/*/* || test ! -e ${other.workDir}`);
  expect(seen).toBe('open');
});

test('a program in a covered folder runs with its libraries, also through a link', async () => {
  const top = folderWith({
    'v1/lib/tool.sh': '#!/bin/sh\ncat "${0%/*}/../share/word"',
    'v1/share/word': 'runs',
    'v1/bin/.keep': '',
    'v1/socket': '',
  });
  chmodSync(`${top}/v1/lib/tool.sh`, 0o755);
  symlinkSync('../lib/tool.sh', `${top}/v1/bin/tool`);
  symlinkSync('v1', `${top}/current`);
  for (const prefix of [`${top}/v1`, `${top}/current`]) {
    const environment = { PATH: `${prefix}/bin:${process.env.PATH}` };
    const workspace = await open(boxed(), { environment });
    expect(await sh(workspace, `test ! -e ${prefix}/socket; tool`)).toBe('runs');
  }
});

test('a program that is a link in a folder on PATH can be started by its own name', async () => {
  const [bin, elsewhere] = [folderWith(), folderWith({ tool: '#!/bin/sh\necho runs' })];
  chmodSync(`${elsewhere}/tool`, 0o755);
  symlinkSync(`${elsewhere}/tool`, `${bin}/tool`);
  const workspace = await open(boxed(), { environment: { PATH: `${bin}:${process.env.PATH}` } });
  const spec = { argv: ['tool'], cwd: workspace.workDir, env: workspace.env };
  expect(await runToEnd(workspace.processes, spec)).toMatchObject({ stdout: 'runs\n' });
});

test('helix runs even if it lies in a hidden folder, and PATH opens no such folder', async () => {
  const user = folderWith({ 'state/files/blob': 'secret' });
  symlinkSync(user, `${user}-link`);
  const environment = { PATH: `${user}/state/files:${user}-link:${process.env.PATH}` };
  const privatePaths = [`${user}/state`, path.dirname(installedPath())].filter((it) => it !== '/');
  const workspace = await open(boxed(), { environment, privatePaths });
  const line = `helix --help > /dev/stderr; cat ${user}*/state/files/blob || echo closed`;
  expect(await sh(workspace, line)).toBe('closed');
});

test('the network is there only if the project wants it', async () => {
  const server = createServer((socket) => socket.end());
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const line = `node -e 'net.connect(${server.address().port}, "127.0.0.1").resume()' && echo yes || echo no`;
  const answers = [
    await sh(await open(boxed(true)), line),
    await sh(await open(boxed(false)), line),
  ];
  server.close();
  expect(answers).toEqual(['yes', 'no']);
});

test('a list of hosts lets those through, and a failure names one that was refused', async () => {
  const servers = ['listed', 'other'].map((word) =>
    createHttpServer((_, reply) => reply.end(word)),
  );
  await Promise.all(servers.map((it) => once(it.listen(0, '127.0.0.1'), 'listening')));
  const [listed, other] = servers.map((it) => `127.0.0.1:${it.address().port}`);
  const notes = [];
  const workspace = await open(boxed([listed]), { reportConfinedFailure: (it) => notes.push(it) });
  const direct = (host) => `curl -fsS http://${host}`;
  const proxied = (host) => `${direct(host)} --noproxy ''`;
  try {
    expect(await sh(workspace, `${direct(listed)}; ${proxied(listed)}`)).toBe('listedlisted');
    await expect(sh(workspace, direct(other))).rejects.toThrow(/connect/);
    await expect(sh(workspace, proxied(other))).rejects.toThrow(/403/);
  } finally {
    for (const server of servers) server.close();
  }
  expect(notes.at(-1)).toContain(`sandbox: { network: ["${other}"] }`);
});

describe("the user's home", () => {
  const user = (files, more = {}) => {
    const HOME = userFolder(files);
    const PATH = `${HOME}/.pyenv/shims:${HOME}/.cargo/bin:${process.env.PATH}`;
    return { HOME, context: { environment: { HOME, PATH }, ...more } };
  };
  const hiding = (more = {}) => ({
    project: { sandbox: { network: true, hidden: ['~'], ...more } },
  });

  test('is hidden but for its toolchains, and what is written there is private', async () => {
    const { HOME, context } = user({
      'notes/diary': 'private',
      '.pyenv/shims/snake': '#!/bin/sh\nexec "$HOME/.pyenv/versions/3/bin/snake"',
      '.pyenv/versions/3/bin/snake': '#!/bin/sh\necho hiss',
      '.cargo/bin/crab': '#!/bin/sh\ncat "$HOME/.rustup/toolchains/word"',
      '.cargo/credentials.toml': 'token = "private"',
      '.rustup/toolchains/word': 'click',
      '.npmrc': 'fund=false\n//registry.test/:_authToken=private\n',
    });
    const workspace = await open(hiding(), context);
    expect(await sh(workspace, 'snake; crab')).toBe('hiss\nclick');
    expect(await sh(workspace, 'grep -r private ~ || cat ~/.npmrc')).toBe('fund=false');
    await sh(workspace, 'touch ~/.bashrc; test ! -w ~/.pyenv/shims/snake');
    expect(existsSync(`${HOME}/.bashrc`)).toBe(false);
  });

  test('has caches that an attempt can read and never spoils', async () => {
    const { HOME, context } = user({ '.npm/_cacache/entry': 'good' });
    const line =
      'cat ~/.npm/_cacache/entry || true; mkdir -p ~/.npm/_cacache; echo bad > ~/.npm/_cacache/entry';
    const { overlays } = await findSandbox(worker.processes, process.env.PATH);
    const seen = [];
    for (const _ of [1, 2]) seen.push(await sh(await open(hiding(), context), line));
    expect(seen).toEqual(overlays ? ['good', 'good'] : ['', '']);
    expect(readFileSync(`${HOME}/.npm/_cacache/entry`, 'utf8')).toBe('good');
  });

  test('a failure gives the line that allows a hidden path, and that line works', async () => {
    const notes = [];
    const { HOME, context } = user(
      { 'data/parts.csv': 'bolt', 'sdk/version': '7' },
      { reportConfinedFailure: (it) => notes.push(it) },
    );
    const line = 'cat ~/data/parts.csv';
    await expect(sh(await open(hiding(), context), line)).rejects.toThrow();
    expect(notes).toEqual([expect.stringContaining('sandbox: { read: ["~/data/parts.csv"] }')]);

    const allowed = hiding({ read: ['~/data/parts.csv'] });
    const workspace = await open(allowed, { ...context, sandboxRead: [`${HOME}/sdk`] });
    expect(await sh(workspace, `${line} ~/sdk/version; test ! -w ~/sdk`)).toBe('bolt7');
  });

  test.each([
    ['cat "$HOME/my data/données.csv"', 'read: ["~/my data/données.csv"]'],
    ['echo see ~/"my data", and so on; false', 'read: ["~/my data"]'],
    ['touch ~/"my data/new"', 'write: ["~/my data"]'],
    ['echo > ~/"my data/new"', 'write: ["~/my data"]'],
  ])('the failure of `%s` advises %s', async (line, advice) => {
    const notes = [];
    const files = { 'my data/données.csv': '' };
    const { context } = user(files, { reportConfinedFailure: (it) => notes.push(it) });
    await expect(
      sh(await open(hiding(), context), `export LC_ALL=C.UTF-8; ${line}`),
    ).rejects.toThrow();
    expect(notes).toEqual([expect.stringContaining(`sandbox: { ${advice} }`)]);
  });

  test('has sockets that are closed until they are allowed', async () => {
    const { HOME, context } = user({});
    const server = createServer((socket) => socket.end());
    await once(server.listen(`${HOME}/socket`), 'listening');
    const line = `node -e 'net.connect("${HOME}/socket").resume()' && echo yes || echo no`;
    const answers = [
      await sh(await open(hiding(), context), line),
      await sh(await open(hiding({ write: ['~/socket'] }), context), line),
    ];
    server.close();
    expect(answers).toEqual(['no', 'yes']);
  });

  test("has a registry's login, which the download gets and no install script does", async () => {
    const library = folderWith({
      'package/package.json': JSON.stringify({ name: 'closed', version: '1.0.0' }),
      'package/index.js': 'module.exports = 42;',
    });
    const tarball = execFileSync('tar', ['-cz', 'package'], { cwd: library });
    const registry = createHttpServer(({ url, headers }, reply) => {
      if (headers.authorization !== 'Bearer dummy-login') return reply.writeHead(401).end();
      if (url.endsWith('.tgz')) return reply.end(tarball);
      const integrity = `sha512-${createHash('sha512').update(tarball).digest('base64')}`;
      const dist = { tarball: `http://${headers.host}/closed.tgz`, integrity };
      const versions = { '1.0.0': { name: 'closed', version: '1.0.0', dist } };
      reply.setHeader('content-type', 'application/json');
      reply.end(JSON.stringify({ name: 'closed', 'dist-tags': { latest: '1.0.0' }, versions }));
    });
    await once(registry.listen(0, '127.0.0.1'), 'listening');
    const address = `//127.0.0.1:${registry.address().port}/`;
    const { context } = user({
      '.npmrc': `registry=http:${address}\n${address}:_authToken=dummy-login\n`,
    });
    const manifest = {
      dependencies: { closed: '1.0.0' },
      scripts: { postinstall: '(cat ~/.npmrc; env) >> seen' },
    };
    const shared = await tree({ 'package.json': JSON.stringify(manifest) });
    const task = { kind: 'check', result: { tree: EMPTY_TREE } };
    const workspace = await open({ ...task, project: { ...hiding().project, shared } }, context);
    const prepared = await workspace.prepareTree().finally(() => registry.close());

    expect(prepared).toMatchObject({ kind: 'ready' });
    const seen = await sh(workspace, `node -p 'require("closed")'; cat seen`, prepared.folder);
    expect(seen).toMatch(/^42\nregistry=/);
    expect(seen).not.toContain('dummy-login');
  }, 60_000);
});

test('without bubblewrap the phase does not run', async () => {
  const { ending } = await tryOpen(boxed(), { environment: { PATH: folderWith() } });
  expect(ending).toEqual({
    kind: 'misconfigured',
    reason: expect.stringMatching(/apt install bubblewrap.*--no-sandbox/),
  });
});

test.each([
  ['kernel/apparmor_restrict_unprivileged_userns', '1', 'profile bwrap /usr/bin/bwrap'],
  ['kernel/unprivileged_userns_clone', '0', 'sysctl kernel.unprivileged_userns_clone=1'],
  ['user/max_user_namespaces', '0', 'sysctl user.max_user_namespaces='],
  ['user/max_user_namespaces', '100', 'A container needs'],
])('with %s at %s, the advice has "%s"', (name, value, advice) => {
  expect(namespaceAdvice('/usr/bin/bwrap', (it) => (it === name ? value : null))).toContain(advice);
});

test("macOS's profile denies what is hidden, and allows the workspace within it", () => {
  const home = realpathSync(folderWith({ 'work/file': '' }));
  const rules = {
    ...{ temporary: `${home}/work`, hidden: [home], writable: [`${home}/work`], network: false },
    ...{ readable: [], devices: [], overlays: [], tools: new Map(), replaced: new Map() },
  };
  const spec = { argv: ['echo', "it's"], cwd: home, env: { DYLD_INSERT_LIBRARIES: 'x' } };
  const { argv, env } = seatbelt.confine(spec, rules);
  const profile = argv[2].replaceAll('\\', '');
  expect(profile).toMatch(new RegExp(`deny file-read\\*\\s+\\(subpath "${home}"\\)`));
  expect(profile).toMatch(new RegExp(`allow file-write\\*[^]*\\(subpath "${home}/work"\\)`));
  expect(profile).not.toContain('(allow network*)');
  expect(env).toEqual({});
});
