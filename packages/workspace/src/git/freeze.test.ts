import { execFileSync } from 'node:child_process';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { Reachable } from '@helix/files';
import { DEFAULT_LIMITS } from '@helix/project';
import * as helix from '../index.ts';
import { cloneOf, commit, git, repository, repoWorker } from '../testing/repositories.ts';
import { folderWith, sh, taskWith, writeFiles } from '../testing/tasks.ts';

const { context, open, repoOf, attempt, work, changed, publish } = await repoWorker();
const { files } = context;
const agent = { work: { kind: 'agent' } };
const sandbox = { network: false };
const inCheckout = async (repo, line, project = {}) =>
  sh(await open({ project: { repo, ...project } }), line);

/** Runs a line in the copy that `helix gate` would make inside this workspace. */
async function fromInside(workspace, line) {
  const inside = await helix.localContext({
    limits: DEFAULT_LIMITS,
    environment: { PATH: process.env.PATH },
  });
  try {
    const { task } = await helix.openAttempt(workspace.env, inside);
    return await sh((await helix.openWorkspace(task, inside)).workspace, line);
  } finally {
    await inside.close();
  }
}

function amend(repo, { code }, folder) {
  const { phase } = taskWith();
  return helix.amendCommit(files, repo, code, {
    folder,
    phase,
    output: [],
    message: 'Fix',
    limits: DEFAULT_LIMITS,
  });
}

async function pull(repo, { code }) {
  const folder = folderWith();
  await helix.layOut(files, await helix.exportCommit(files, repo, code.commit), folder);
  return folder;
}

describe('submodules', () => {
  function nested() {
    const inner = repository({ 'deep.h': 'deep\n' });
    const library = repository({ 'lib.h': 'lib\n', '.gitignore': '*.o' });
    git(library, 'submodule', '-q', 'add', inner, 'inner');
    commit(library, 'Nest');
    git(library, 'tag', 'v2');
    const source = repository({ a: '' });
    git(source, 'submodule', '-q', 'add', `../${library.split('/').at(-1)}`, 'vendor/lib');
    git(source, 'submodule', '-q', 'update', '--init', '--recursive');
    commit(source, 'Add the library');
    return { source, library };
  }
  const READ = 'cat vendor/lib/lib.h vendor/lib/inner/deep.h';
  const { source } = nested();

  test.each([
    ['a clone that has them', () => source],
    ['a clone that has not initialised them', () => cloneOf(source)],
    ['a URL', () => `file://${source}`],
  ])('are in the checkout of %s', async (_name, from) => {
    const repo = await repoOf(from());
    const line = `${READ}; git status -s; git -C vendor/lib describe --tags; touch b vendor/lib/lib.o`;
    const { kind, result, stdout } = await attempt(
      repo,
      `${line}; git submodule update --init --recursive`,
    );
    expect([kind, stdout]).toEqual(['collected', 'lib\ndeep\nv2']);
    expect(await changed(repo, result)).toEqual(['added b']);
  });

  test('an edit inside one is rejected by name, also by hand; removing one is not', async () => {
    const repo = await repoOf(source);
    const edit = await attempt(
      repo,
      'cd vendor/lib; touch new ../b; echo >> inner/deep.h; git add new; git commit -qm x',
    );
    expect(edit.message).toMatch(/vendor\/lib\/new is inside the submodule vendor\/lib,/);
    expect(edit.message).toMatch(/deep\.h is inside the submodule vendor\/lib\/inner,/);
    expect(await changed(repo, edit.result)).toEqual(['added vendor/b']);

    const folder = await pull(repo, edit.result);
    expect(await changed(repo, await amend(repo, edit.result, folder))).toEqual(['added vendor/b']);
    writeFiles(folder, { 'vendor/lib/inner/deep.h': 'mine' });
    await expect(amend(repo, edit.result, folder)).rejects.toThrow(/deep\.h is inside/);
    const removal = await work(repo, 'git rm -q vendor/lib');
    expect(await changed(repo, removal)).toEqual(['changed .gitmodules', 'removed vendor/lib']);
  });

  test('work in a sandbox, with a set-up that builds in them, and from inside', async () => {
    const repo = await repoOf(source);
    const setup = { run: 'touch vendor/lib/built', key: [], copy: await files.putTree([]) };
    const workspace = await open({ project: { repo, sandbox, setup }, phase: agent });
    expect(await sh(workspace, 'git -C vendor/lib/inner show HEAD:deep.h')).toBe('deep');
    expect(await fromInside(workspace, READ)).toBe('lib\ndeep');
    expect((await workspace.collect()).kind).toBe('collected');
    expect((await workspace.trees()).current.map(({ path }) => path)).toContain(
      'vendor/lib/inner/deep.h',
    );
  });

  test('can hold hidden files', async () => {
    const repo = await repoOf(source, { hides: (name) => name.endsWith('deep.h') });
    const look = 'cd vendor/lib/inner; ls; git cat-file --batch-all-objects --batch';
    const { kind, stdout } = await attempt(repo, look);
    expect([kind, stdout.includes('deep')]).toEqual(['collected', false]);
    expect(await sh(await open({ kind: 'check', project: { repo } }), READ)).toBe('lib\ndeep');
  });

  test('one that is out of reach is named, and can be done without', async () => {
    const { source: outer, library } = nested();
    const clone = cloneOf(outer);
    rmSync(library, { recursive: true });
    await expect(repoOf(clone)).rejects.toThrow(/submodule vendor\/lib .*update none/s);
    git(clone, 'config', 'submodule.vendor/lib.update', 'none');
    expect((await attempt(await repoOf(clone), 'touch vendor/lib/x')).message).toMatch(
      /x is inside/,
    );
  });

  test("a repository from the network can't name one on this machine", async () => {
    const clone = cloneOf(source);
    git(clone, 'config', '-f', '.gitmodules', 'submodule.vendor/lib.url', repository({ a: '' }));
    commit(clone, 'Point it here');
    git(clone, 'remote', 'set-url', 'origin', 'https://example.invalid/outer.git');
    await expect(repoOf(clone)).rejects.toThrow(/transport 'file' not allowed/);
  });
});

describe('Git LFS', () => {
  const RULE = '*.bin filter=lfs diff=lfs merge=lfs -text\n';
  function served() {
    const source = repository({
      '.gitattributes': RULE,
      'a.bin': 'old\n',
      'exam/b.bin': 'secret\n',
    });
    const remote = folderWith();
    git(remote, 'init', '-qb', 'main', '--bare');
    git(source, 'remote', 'add', 'origin', `file://${remote}`);
    git(source, 'lfs', 'push', 'origin', 'main');
    git(source, 'push', '-q', '--no-verify', 'origin', 'main');
    return { source, remote };
  }

  test.each([
    ['a clone', ({ source }) => source],
    [
      'a clone without the objects',
      ({ remote }) => {
        const clone = cloneOf(remote);
        rmSync(`${clone}/.git/lfs`, { recursive: true });
        return clone;
      },
    ],
    ['a URL', ({ remote }) => `file://${remote}`],
  ])(
    'from %s, content is checked out, and pointers are pushed with their objects',
    async (_name, from) => {
      const places = served();
      const repo = { ...(await repoOf(from(places))), push: 'origin' };
      const first = await work(repo, 'test -z "$(git status -s)"; cat a.bin a.bin > new.bin');
      const result = await work(repo, 'cat new.bin >> a.bin', { heads: [first.code.commit] });
      expect(await changed(repo, result)).toEqual(['changed a.bin']);
      const branch = await publish(repo, result);
      const fresh = cloneOf(places.remote, '-b', branch);
      expect(git(fresh, 'show', 'HEAD:new.bin')).toMatch(/^version https:\/\/git-lfs/);
      expect(readFileSync(`${fresh}/new.bin`, 'utf8')).toBe('old\nold\n');
      expect(readFileSync(`${fresh}/a.bin`, 'utf8')).toBe('old\nold\nold\n');
    },
  );

  test('works in a sandbox, from inside, in a pull and by hand, and its objects are kept', async () => {
    const repo = await repoOf(served().source, { hides: (name) => name.startsWith('exam/') });
    const workspace = await open({ project: { repo, sandbox }, phase: agent });
    const line = 'rm a.bin; git checkout -q a.bin; cp a.bin c.bin; echo c >> c.bin';
    expect(
      await sh(
        workspace,
        `${line}; grep -rlx secret .. $(cat .git/objects/info/alternates | sed s,$,/..,) || true`,
      ),
    ).toBe('');
    expect(await fromInside(workspace, 'cat a.bin c.bin')).toBe('old\nold\nc');

    const { result } = await workspace.collect();
    const folder = await pull(repo, result);
    expect(readFileSync(`${folder}/c.bin`, 'utf8')).toBe('old\nc\n');
    writeFiles(folder, { 'd.bin': 'by hand' });
    const fixed = await amend(repo, result, folder);
    expect(await changed(repo, fixed)).toEqual(['added c.bin', 'added d.bin']);
    git(repo.source, 'checkout', '-q', await publish(repo, fixed));
    expect(readFileSync(`${repo.source}/d.bin`, 'utf8')).toBe('by hand');

    const reachable = new Reachable(files);
    await reachable.add([JSON.stringify([repo.base, fixed.code])]);
    for (const text of ['old\n', 'by hand']) {
      expect(reachable.blobs).toContain(await files.putBytes(Buffer.from(text)));
    }
  });

  test('a change can start to use it, and its files conflict as binary ones', async () => {
    const repo = await repoOf(repository({ a: '' }));
    const start = await work(repo, `echo '${RULE}' > .gitattributes; echo 0 > a.bin`);
    const side = async (text) =>
      (await work(repo, `echo ${text} > a.bin`, { heads: [start.code.commit] })).code.commit;
    const task = { phase: agent, heads: [await side('l'), await side('r')] };
    expect((await attempt(repo, 'grep -x l a.bin', task)).message).toMatch(/not settled: a\.bin/);
    const result = await work(repo, 'git checkout -q --theirs a.bin', task);
    expect(await sh(await open({ kind: 'check', project: { repo }, result }), 'cat a.bin')).toBe(
      'r',
    );
  });

  test('a pointer to nothing is rejected, and a base without its objects is refused', async () => {
    const { source, remote } = served();
    const repo = await repoOf(source);
    const line = 'echo lost > x; git lfs pointer --file=x > x.bin 2> /dev/null; rm x';
    expect((await attempt(repo, line)).message).toMatch(/pointer in x\.bin/);
    for (const folder of [`${source}/.git`, remote]) rmSync(`${folder}/lfs`, { recursive: true });
    // `git status` would make the objects again from these.
    for (const file of ['a.bin', 'exam/b.bin']) rmSync(`${source}/${file}`);
    await expect(repoOf(source)).rejects.toThrow(/LFS objects of a\.bin, exam\/b\.bin/);
    git(source, 'config', 'lfs.fetchexclude', '*.bin');
    expect(await inCheckout(await repoOf(source), 'cat a.bin')).toMatch(/^version /);
  });
});

describe('git describe', () => {
  const DESCRIBE = 'git describe --long --dirty; git describe --tags';
  const usersAnswer = (source) =>
    execFileSync('sh', ['-c', DESCRIBE], { cwd: source, encoding: 'utf8' }).trim();

  // Git miscounts the commits since a tag if they all have the same date.
  let seconds = 1e9;
  function grow(source, branch, count) {
    const entry = (at) =>
      `commit refs/heads/${branch}\ncommitter Test <test@example.org> ${seconds++} +0000\ndata 0\n${
        at === 0 ? `from refs/heads/${branch}^0\n` : ''
      }M 644 inline ${branch}\ndata <<.\n${count} ${at}\n.\n`;
    const input = Array.from({ length: count }, (_, at) => entry(at)).join('');
    execFileSync('git', ['-C', source, 'fast-import', '--quiet'], { input });
    git(source, 'reset', '-q', '--hard');
  }

  /** A long history, whose last tag is far back, and a branch from before the tag merged after it. */
  function released() {
    const source = repository({ 'exam/a': 'secret' });
    git(source, 'config', 'uploadpack.allowFilter', 'true');
    grow(source, 'main', 2000);
    git(source, 'branch', 'side');
    grow(source, 'side', 3);
    grow(source, 'main', 20);
    git(source, 'tag', '-am', 'Release', 'v1.0');
    grow(source, 'main', 150);
    git(source, 'tag', 'nightly', 'main~5');
    git(source, 'merge', '-q', '-m', 'Join', 'side');
    return source;
  }
  const source = released();

  test('answers as in the clone, with the tags of this submission, from inside too', async () => {
    const clone = cloneOf(source);
    expect(usersAnswer(clone)).toMatch(/^v1\.0-154-g/);
    const workspace = await open({ project: { repo: await repoOf(clone) }, phase: agent });
    expect(await sh(workspace, `git fsck --no-dangling; ${DESCRIBE}`)).toBe(usersAnswer(clone));
    expect(Number(await sh(workspace, 'git rev-list --count HEAD'))).toBeLessThan(200);
    expect(await fromInside(workspace, 'git describe HEAD')).toBe(git(clone, 'describe'));
    git(clone, 'tag', '-am', 'Release', 'v2.0', 'main~1');
    expect(await inCheckout(await repoOf(clone), DESCRIBE)).toBe(usersAnswer(clone));
  });

  test.each(['blob:none', 'tree:0'])('and in a sparse clone with --filter=%s', async (filter) => {
    const clone = cloneOf(source, '--sparse', `--filter=${filter}`);
    // A base that no other test has packed.
    git(clone, 'commit', '-qm', filter, '--allow-empty');
    const repo = await repoOf(clone);
    const { result, stdout } = await attempt(repo, `${DESCRIBE}; cp exam/a b`);
    expect(stdout).toBe(usersAnswer(clone));
    expect(git(clone, 'show', `${await publish(repo, result)}:b`)).toBe('secret');
  });

  test('and by URL', async () => {
    const origin = cloneOf(source);
    git(origin, 'config', 'uploadpack.allowFilter', 'true');
    git(origin, 'commit', '-qm', 'By URL', '--allow-empty');
    const answer = await inCheckout(await repoOf(`file://${origin}`), 'git describe --abbrev=12');
    expect(answer).toBe(git(origin, 'describe', '--abbrev=12'));
  });

  test('finds its tag in a history without the hidden files', async () => {
    const repo = await repoOf(source, { hides: (name) => name.startsWith('exam/') });
    const answer = await inCheckout(repo, 'git describe; git cat-file --batch-all-objects --batch');
    expect(answer).toMatch(/^v1\.0-151-g/);
    expect(answer).not.toContain('secret');
  });
});

test('a partial clone whose remote is gone is refused by name', async () => {
  const source = repository({ 'not/fetched': 'partial' });
  git(source, 'config', 'uploadpack.allowFilter', 'true');
  const partial = cloneOf(source, '--sparse', '--filter=blob:none');
  rmSync(source, { recursive: true });
  await expect(repoOf(partial)).rejects.toThrow(/partial clone/);
});

describe('a base of uncommitted changes', () => {
  const dirty = (source) => repoOf(source, { dirty: true });

  test('is the working tree on top of HEAD, and leaves the repository as it was', async () => {
    const source = repository({
      staged: '0',
      unstaged: '0',
      gone: '',
      '.gitignore': '*.log',
      '.gitattributes': '*.bin filter=lfs',
    });
    git(source, 'config', 'filter.lfs.process', 'git-lfs filter-process');
    git(source, 'tag', 'v1');
    const head = git(source, 'rev-parse', 'HEAD');
    expect((await dirty(source)).base).toEqual((await repoOf(source)).base);
    writeFiles(source, { staged: '1', unstaged: '2', 'dir/new': '3', 'a.log': '', 'a.bin': '4' });
    git(source, 'add', 'staged');
    rmSync(`${source}/gone`);
    git(source, 'init', '-q', 'other');
    const state = () => [
      readFileSync(`${source}/.git/index`),
      git(source, 'show-ref'),
      git(source, 'count-objects'),
    ];
    const before = state();

    const repo = await dirty(source);
    expect(state()).toEqual(before);
    expect(repo.base.dirty.head).toBe(head);
    git(source, 'add', 'dir');
    expect((await dirty(source)).base.id).toBe(repo.base.id);
    const { result, stdout } = await attempt(
      repo,
      'cat staged unstaged dir/new a.bin | tee all; git describe --tags',
    );
    expect(stdout).toMatch(/^1234v1-1-g/);
    const branch = await publish(repo, result);
    expect(
      git(source, 'log', '--format=%s', '--name-only', `main..${branch}`).split(/\n+/),
    ).toEqual([
      'Develop',
      'all',
      'Uncommitted changes',
      'a.bin',
      'dir/new',
      'gone',
      'staged',
      'unstaged',
    ]);
    expect(git(source, 'fsck', '--no-dangling')).toBe('');
  });

  test("goes through the user's filter, or is refused", async () => {
    const source = repository({ '.gitattributes': 'vault/** filter=crypt', 'vault/old': 'byq' });
    writeFiles(source, { 'vault/new': 'plain' });
    await expect(dirty(source)).rejects.toThrow(/vault\/new \(filter "crypt"\).*not set up/);
    git(source, 'config', 'filter.crypt.clean', 'false');
    await expect(dirty(source)).rejects.toThrow(/or fails/);
    git(source, 'config', 'filter.crypt.clean', 'tr a-z n-za-m');
    writeFiles(source, { 'vault/old': 'old' });
    expect(await inCheckout(await dirty(source), 'cat vault/*')).toBe('cynvabyq');
    renameSync(`${source}/vault/old`, `${source}/moved`);
    await expect(dirty(source)).rejects.toThrow(/vault\/old \(filter "crypt"\) out of/);
    renameSync(`${source}/moved`, `${source}/vault/old`);
    writeFiles(source, { '.gitattributes': '' });
    await expect(dirty(source)).rejects.toThrow(/vault\/new \(filter "crypt"\).* out of/);
  });

  test('is refused where it could not be what the user has', async () => {
    const source = repository({ a: '' });
    git(source, 'submodule', '-q', 'add', repository({ b: '' }), 'lib');
    expect(await inCheckout(await dirty(source), 'ls lib')).toBe('b');
    await expect(repoOf(source, { dirty: true, base: 'HEAD~' })).rejects.toThrow(/another commit/);
    await expect(dirty(`file://${source}`)).rejects.toThrow(/by URL/);
    writeFiles(source, { 'lib/b': 'edited' });
    await expect(dirty(source)).rejects.toThrow(/submodule lib has uncommitted/);
  });
});
