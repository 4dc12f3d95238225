import * as helix from '../index.ts';
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { EMPTY_TREE } from '@helix/model';
import { DEFAULT_LIMITS, installedPath } from '@helix/project';
import { commit, git, repository, repoWorker } from '../testing/repositories.ts';
import { folderWith, sh, taskWith, writeFiles } from '../testing/tasks.ts';

const worker = await repoWorker();
const { context, contextWith, open, tree, upstream, pathsOf, repoOf, work, changed } = worker;
const { files } = context;
const agent = { work: { kind: 'agent' } };
const clones = { clones: folderWith() };

test("parallel work is merged onto a branch, and the user's repository is left as it was", async () => {
  const source = repository({ base: 'base\n' });
  writeFiles(source, {
    base: 'unsaved\n',
    '.git/hooks/reference-transaction': '#!/bin/sh\nexit 1',
  });
  chmodSync(`${source}/.git/hooks/reference-transaction`, 0o755);
  const index = readFileSync(`${source}/.git/index`);
  const { base, notices } = await helix.freezeRepo(files, { source, base: 'main' });
  expect(notices).toEqual([expect.stringMatching(/left out: base\./)]);

  const repo = { source, base, push: null };
  const left = await work(repo, 'cp base left', {
    phase: { gates: [{ name: 'tests_pass', options: {} }] },
  });
  const right = await work(repo, 'echo r > right; git add .; git commit -qm mine; rm -rf .git');
  const heads = [left.code.commit, right.code.commit, base];
  const task = taskWith({ kind: 'merge', project: { repo }, heads });
  const { commit } = (await helix.mergeCommits(task, contextWith())).result.code;
  await helix.publishBranch(files, repo, commit, 'job-1', clones);
  await helix.publishBranch(files, repo, commit, 'job-1', clones);

  expect(git(source, 'show', 'helix/job-1:left', 'helix/job-1:right')).toBe('base\nr');
  expect(git(source, 'log', '-1', '--format=%(trailers)', 'helix/job-1^1')).toBe(
    'Helix-Job: job-1\nHelix-Phase: dev\nHelix-Model: tiny\nHelix-Gates: tests_pass',
  );
  expect(git(source, 'rev-list', '--count', 'helix/job-1')).toBe('5');
  expect(git(source, 'fsck', '--no-dangling')).toBe('');
  expect(readFileSync(`${source}/.git/index`).equals(index)).toBe(true);
  expect(readFileSync(`${source}/base`, 'utf8')).toBe('unsaved\n');
  expect(await pathsOf(await helix.exportCommit(files, repo, commit))).toEqual([
    'base',
    'left',
    'right',
  ]);
});

test("HELIX's own files are never committed, and hide none of the repository's", async () => {
  const own = { 'RETRY_CONTEXT.md': 'theirs', 'output/theirs': '', input: 'a file', old: '' };
  const repo = await repoOf(repository({ ...own, '.gitignore': '*.log' }));
  const workspace = await open({
    project: { repo },
    phase: { outputs: ['report'] },
    upstream: [await upstream('a', { x: 'in' })],
  });
  const retry = await workspace.addFile('RETRY_CONTEXT.md', 'ours');
  await workspace.addTree('.claude/skills/jtag', await tree({ 'SKILL.md': '' }));
  expect(
    await sh(workspace, `cat RETRY_CONTEXT.md ${retry} $HELIX_INPUT_DIR/a/x; git status -s`),
  ).toBe('theirsoursin');
  await sh(
    workspace,
    `touch output/report a.log; git add -f .claude; rm old; mkdir old node_modules; touch old/new node_modules/a
     git init -q inner; touch inner/file; ln -s /tmp away`,
  );
  const { result } = await workspace.collect();
  expect(await changed(repo, result)).toEqual(['added inner/file', 'removed old', 'added old/new']);
  expect([await pathsOf(result.tree), result.notes]).toEqual([
    ['report'],
    [
      expect.stringMatching(/away/),
      expect.stringMatching(/a\.log \(git ignores it\), node_modules/),
    ],
  ]);
});

test('a file with line ends that .gitattributes would change is committed only if edited', async () => {
  const source = repository({ 'kept.c': 'a\r\n', 'edited.c': 'a\r\n', 'run.c': 'a\r\n' });
  writeFiles(source, { '.gitattributes': '*.c text' });
  git(source, 'add', '.gitattributes');
  git(source, 'commit', '-qm', 'Ask for LF');
  const repo = await repoOf(source);
  const result = await work(
    repo,
    'touch -t 200001010000 kept.c; echo b >> edited.c; chmod +x run.c',
  );
  expect(await changed(repo, result)).toEqual(['changed edited.c', 'changed run.c']);
});

test('files that the attempt left alone do not count against its limits', async () => {
  const repo = await repoOf(repository({ a: '1\r\n', b: '2', c: '3', d: '4' }));
  const limits = { ...DEFAULT_LIMITS, treeFiles: 2 };
  const workspace = await open({ project: { repo } }, { limits });
  await sh(workspace, 'echo more >> a');
  const { kind, result } = await workspace.collect();
  expect(kind).toBe('collected');
  expect(await changed(repo, result)).toEqual(['changed a']);
});

test('a file whose name is not UTF-8 is named, not dropped in silence', async () => {
  const repo = await repoOf(repository({ a: '' }));
  const { notes } = await work(repo, String.raw`touch "$(printf 'gr\374n')"`);
  expect(notes).toEqual([expect.stringMatching(/gr.n \(its name is not UTF-8\)/)]);
});

test('a repository that has such names can be set up', async () => {
  const folder = repository({ a: '' });
  const add = String.raw`n=$(printf 'gr\374n'); mkdir "$n.d"; touch "$n" "$n.d/a"; git add -A`;
  execFileSync('sh', ['-c', add], { cwd: folder });
  git(folder, 'commit', '-qm', 'Add');
  const project = { repo: await repoOf(folder), setup: { run: 'touch made', key: [] } };
  expect(await sh(await open({ project }), 'ls made')).toBe('made');
});

test('a check sees a clean checkout and what changed; a retry goes on from it', async () => {
  const repo = await repoOf(repository({ a: '1\n', '.gitignore': 'built' }));
  const result = await work(repo, 'echo 2 > a; touch built; ln -s a link');
  const check = await open({ kind: 'check', project: { repo }, result });
  expect(await sh(check, 'cat a; test ! -e built; git status -s')).toBe('2');
  expect((await check.changes()).map(({ path }) => path)).toEqual(['a', 'link']);
  expect((await check.trees()).current.at(-1)).toEqual({ kind: 'link', path: 'link', target: 'a' });
  expect(await check.diff()).toMatch(/^-1\n\+2$/m);

  const retried = await work(repo, 'cp a b', { previous: result });
  expect(await changed(repo, retried)).toEqual(['changed a', 'added b', 'added link']);
  const heads = [(await work(repo, 'touch earlier')).code.commit];
  const rebased = await work(repo, 'test -f earlier', { previous: result, heads, phase: agent });
  expect(await changed(repo, rebased)).toEqual(['changed a', 'added link']);
  expect((await work(repo, 'true')).code.commit).toEqual(repo.base);
});

test('a conflict goes to an agent, whose leftover markers are rejected; with none it is named', async () => {
  const repo = await repoOf(repository({ 'pins.h': '0\n' }));
  const sides = [await work(repo, 'echo l > pins.h'), await work(repo, 'echo r > pins.h')];
  const task = { project: { repo }, heads: sides.map(({ code }) => code.commit) };
  const merged = await helix.mergeCommits(taskWith({ ...task, kind: 'merge' }), contextWith());
  expect(merged).toMatchObject({
    blame: 'final',
    feedback: { message: expect.stringMatching(/pins\.h/) },
  });

  const lazy = await open({ ...task, phase: agent });
  const rejected = await lazy.collect();
  expect([lazy.conflicts, rejected.message]).toEqual([
    ['pins.h'],
    expect.stringMatching(/markers.*pins/),
  ]);
  const second = await open({ ...task, phase: agent, previous: rejected.result });
  await sh(second, 'grep -q "^<<<<<<<" pins.h; echo both > pins.h');
  const { kind, result } = await second.collect();
  await helix.publishBranch(files, repo, result.code.commit, 'settled', clones);
  expect(kind).toBe('collected');
  expect(git(repo.source, 'log', '-p', '-m', 'helix/settled')).not.toMatch(/<<<<<<</);
});

test('markers are found in a file that was moved or half settled, and a heading is none', async () => {
  const repo = await repoOf(repository({ news: 'Changes\n=======\n' }));
  const sides = [await work(repo, 'echo l >> news'), await work(repo, 'echo r >> news')];
  const task = { project: { repo }, phase: agent, heads: sides.map(({ code }) => code.commit) };
  const after = async (line) => {
    const workspace = await open(task);
    await sh(workspace, line);
    const { kind, message } = await workspace.collect();
    return message ?? kind;
  };
  expect(await after('mv news moved')).toMatch(/markers are left in moved\./);
  expect(await after("sed -i '/^[<>]/d' news")).toMatch(/markers are left in news\./);
  expect(await after("sed -i '3,$ {/^[<=>]/d}' news")).toBe('collected');
});

test("a pnpm workspace's links lead into each checkout, and no set-up is committed", async () => {
  const repo = await repoOf(
    repository({
      'package.json': '{"dependencies": {"tool": "workspace:*"}}',
      'pnpm-workspace.yaml': 'packages: [tool]\noffline: true\n',
      'tool/package.json': '{"name": "tool", "version": "1.0.0", "bin": "main.js"}',
      'tool/main.js': '#!/usr/bin/env node\nconsole.log(__dirname)',
    }),
  );
  const tools = installedPath('packages/workspace/node_modules/.bin');
  const phase = { env: { PATH: `${tools}:${process.env.PATH}` } };
  const result = await work(repo, 'node_modules/.bin/tool > where', { phase });
  expect(await changed(repo, result)).toEqual(['added where']);
  const check = await open({ kind: 'check', project: { repo }, phase, result });
  await check.prepareTree();
  expect(context.log.tail()).toMatch(/\(cached\): pnpm install.*\n$/);
  expect(await sh(check, 'node_modules/.bin/tool')).toBe(`${check.workDir}/tool`);
});

test('what a set-up makes or rewrites is not committed', async () => {
  const repo = await repoOf(repository({ lock: '' }));
  const setup = { run: 'echo x > lock; touch made', key: [], copy: await tree({ '.env': '' }) };
  const result = await work(repo, 'cat .env made > new', { project: { setup } });
  expect(await changed(repo, result)).toEqual(['added new']);
});

test('git works in the sandbox, and a checkout can be checked from inside', async () => {
  const repo = await repoOf(repository({ a: '1' }));
  const workspace = await open({ project: { repo, sandbox: { network: false } }, phase: agent });
  await sh(
    workspace,
    'git show HEAD:a > b; git add b; git commit -qm b; touch output/c; test ! -w ../git',
  );
  const inside = await helix.localContext({ limits: DEFAULT_LIMITS });
  const { task } = await helix.openAttempt(workspace.env, inside);
  const changes = await (await helix.openWorkspace(task, inside)).workspace.changes();
  await inside.close();
  expect(changes).toEqual([{ path: 'b', status: 'added' }]);
  expect(task.result.tree).not.toBe(EMPTY_TREE);
});

test('a repository given by URL gets its branch only if a push is configured', async () => {
  const origin = repository({ 'by-url': '' });
  const repo = await repoOf(`file://${origin}`);
  const { commit } = (await work(repo, 'touch new')).code;
  const kept = await helix.publishBranch(files, repo, commit, 'kept', clones);
  await helix.publishBranch(files, { ...repo, push: 'origin' }, commit, 'pushed', clones);
  expect(git(kept.repository, 'rev-parse', 'helix/kept')).toBe(commit.id);
  expect(readdirSync(`${origin}/.git/refs/heads/helix`)).toEqual(['pushed']);
});

test('what cannot be a base is refused by name', async () => {
  const freeze = (source, base = null) => helix.freezeRepo(files, { source, base });
  await expect(freeze(repository({ a: '' }), 'mian')).rejects.toThrow(/no commit "mian"/);
  await expect(freeze(folderWith())).rejects.toThrow(helix.RepoError);
});

test('a repository that could not take the branch is refused by name', async () => {
  const freeze = (source) => helix.freezeRepo(files, { source, base: null });
  const source = repository({ a: '' });
  git(source, 'branch', 'helix');
  await expect(freeze(source)).rejects.toThrow(/branch named "helix"/);
});

test('a checkout has recent history, as far as its repository does', async () => {
  const source = repository({ long: '' });
  const header = 'commit refs/heads/main\ncommitter Test <test@example.org> 0 +0000\ndata 0\n';
  const input = `${header}from refs/heads/main^0\n${header.repeat(119)}`;
  execFileSync('git', ['-C', source, 'fast-import', '--quiet'], { input });
  const shallow = folderWith();
  git(shallow, 'clone', '-q', '--depth=3', `file://${source}`, '.');
  git(shallow, 'commit', '-qm', 'Local', '--allow-empty');
  const length = async (from) =>
    sh(await open({ project: { repo: await repoOf(from) } }), 'git rev-list --count HEAD');
  expect([await length(source), await length(shallow)]).toEqual(['101', '4']);
});

describe('hidden files', () => {
  const EVERY_OBJECT = 'git cat-file --batch-all-objects --batch';
  const exam = (answer) => `${'A long question.\n'.repeat(20)}${answer}\n`;
  const hides = (name) => name.startsWith('exam/');

  async function hiding(source) {
    const { base, hidden } = await helix.freezeRepo(files, { source, base: null, hides });
    return { source, base, push: null, hidden: hidden.tree, visibleBase: hidden.visibleBase };
  }

  test("are in no object of an attempt's git, in any version or under an earlier name", async () => {
    const odd = 'a "b"\\\nü';
    const source = repository({ 'test/a': exam('secret 1'), 'exam/old': 'secret 2', [odd]: '' });
    git(source, 'rm', '-q', 'test/a', 'exam/old');
    commit(source, 'Hide ä', { 'exam/a': exam('secret 3'), 'exam/empty': '', code: 'one\n' });
    git(source, 'checkout', '-qb', 'side');
    commit(source, 'Aside', { 'exam/a': exam('secret 4'), 'lib/side': 'side' });
    git(source, 'checkout', '-q', 'main');
    git(source, 'merge', '-q', '--no-ff', '-m', 'Join', 'side');
    const repo = await hiding(source);
    const left = await work(repo, 'echo left > left');
    const right = await work(repo, 'echo right > right');
    const task = { phase: agent, heads: [left.code.commit, right.code.commit] };
    const previous = await work(repo, 'echo two >> code', task);

    const workspace = await open({ ...task, previous, project: { repo } });

    expect(await sh(workspace, EVERY_OBJECT)).not.toContain('secret');
    expect(await sh(workspace, 'git fsck --no-dangling; git status --short')).toBe('M  code');
    expect(await sh(workspace, 'git diff HEAD; git show HEAD:right')).toMatch(/\+two\nright$/);
    expect(await sh(workspace, 'git log --format="%an: %s" -- code lib')).toBe(
      'Test: Join\nTest: Hide ä',
    );
    const { code } = (await workspace.collect()).result;
    await helix.publishBranch(files, repo, code.commit, 'job-1', clones);
    expect(git(source, 'merge-base', 'main', 'helix/job-1')).toBe(repo.base.id);
    expect(git(source, 'diff', '--name-only', 'main', 'helix/job-1')).toBe('code\nleft\nright');
  });

  test('are not left under a name from before they were moved and rewritten', async () => {
    const source = repository({ 'test/a': 'secret 1', gone: 'open' });
    commit(source, 'Extend it', { 'test/a': 'secret 2' });
    git(source, 'rm', '-q', 'gone');
    commit(source, 'Tidy up');
    git(source, 'rm', '-q', 'test/a');
    commit(source, 'Hide it', { 'exam/a': exam('secret 3') });
    const workspace = await open({ project: { repo: await hiding(source) } });
    expect((await sh(workspace, EVERY_OBJECT)).match(/open|secret/g)).toEqual(['open']);
  });

  test('that only the history still has are left out of it too', async () => {
    const source = repository({ 'exam/a': 'secret', code: '' });
    git(source, 'rm', '-q', 'exam/a');
    commit(source, 'Take it out');
    const workspace = await open({ project: { repo: await hiding(source) } });
    expect(await sh(workspace, EVERY_OBJECT)).not.toContain('secret');
  });

  test('cost nothing in a repository that never had one', async () => {
    const source = repository({ code: '' });
    expect((await helix.freezeRepo(files, { source, base: null, hides })).hidden).toBeUndefined();
  });

  test("are in none of a sandbox's repositories", async () => {
    const repo = await hiding(repository({ 'exam/a': 'secret', code: 'open' }));
    const workspace = await open({ project: { repo, sandbox: { network: false } } });
    const search = `for dir in .git ../git*; do GIT_DIR=$dir ${EVERY_OBJECT} || true; done`;
    expect((await sh(workspace, search)).match(/open|secret/g)).toEqual(['open', 'open']);
  });

  test('stay in the commit, even if a file takes the place of their folder', async () => {
    const repo = await hiding(repository({ 'exam/a': 'secret' }));
    const workspace = await open({ project: { repo } });
    await sh(workspace, 'rm -rf exam; echo mine > exam');
    expect(await changed(repo, (await workspace.collect()).result)).toEqual([]);
    expect(await changed(repo, (await workspace.collect()).result)).toEqual([]);
  });

  test("don't reach an attempt through a set-up that a check has cached", async () => {
    const repo = await hiding(repository({ 'exam/a': 'secret', code: 'open' }));
    const setup = { run: 'cat code exam/* > built || true', key: ['code'], copy: EMPTY_TREE };
    const check = await open({ kind: 'check', project: { repo, setup } });
    await check.prepareTree();
    expect(await sh(check, 'cat built')).toBe('opensecret');
    expect(await sh(await open({ project: { repo, setup } }), 'cat built')).toBe('open');
  });

  test('are neither there nor deleted for a check from inside', async () => {
    const repo = await hiding(repository({ 'exam/a': 'answers', code: '' }));
    const workspace = await open({ project: { repo }, phase: agent });
    const inside = await helix.localContext({ limits: DEFAULT_LIMITS });
    const { task } = await helix.openAttempt(workspace.env, inside);
    const copy = (await helix.openWorkspace(task, inside)).workspace;
    const found = [await copy.changes(), readdirSync(copy.workDir).includes('exam')];
    await inside.close();
    expect(found).toEqual([[], false]);
  });
});
