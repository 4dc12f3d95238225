import * as helix from '../index.ts';
import { EMPTY_TREE } from '@helix/model';
import { DEFAULT_LIMITS } from '@helix/project';
import { git, repository, repoWorker } from '../testing/repositories.ts';
import { folderWith, sh, taskWith, writeFiles } from '../testing/tasks.ts';

const { context, open, tree, upstream, pathsOf, repoOf, attempt, work, changed, publish } =
  await repoWorker();
const { files } = context;

function amend(repo, { code }, content, phase = {}) {
  const amendment = {
    folder: folderWith(content),
    output: [],
    message: 'Fix',
    limits: DEFAULT_LIMITS,
  };
  return helix.amendCommit(files, repo, code, { ...amendment, phase: taskWith({ phase }).phase });
}

describe('what the set-up made', () => {
  const run = 'mkdir -p db build; for f in db/same db/edited db/left build/x; do echo 1 > $f; done';

  test('is left out and named, while new and edited files beside it are committed', async () => {
    const repo = await repoOf(repository({ '.gitignore': 'build\n*.log' }));
    const setup = { run, key: [], copy: await tree({ '.env': 'KEY=1' }) };
    const line = `git status -s; echo 1 > db/same; echo 2 > db/edited; echo 2 > build/x
      touch db/new db/new.log; echo KEY=22 > .env`;
    for (const _cached of [false, true]) {
      const { result, stdout } = await attempt(repo, line, { project: { setup } });
      expect(stdout).toBe('');
      expect(await changed(repo, result)).toEqual(['added db/edited', 'added db/new']);
      expect(result.warnings).toEqual([expect.stringMatching(/Not kept: \.env /)]);
      expect(result.notes[1]).toBe(
        'Not kept: db/left (the set-up wrote it), db/new.log (git ignores it), db/same (the set-up wrote it).',
      );
    }
  });

  test('is told from the work in the same way by a check from inside', async () => {
    const repo = await repoOf(repository({ '.gitignore': 'build' }));
    const setup = { run, key: [], copy: EMPTY_TREE };
    const workspace = await open({ project: { repo, setup }, phase: { work: { kind: 'agent' } } });
    await sh(workspace, 'touch db/new');
    const inside = await helix.localContext({ limits: DEFAULT_LIMITS });
    const { task } = await helix.openAttempt(workspace.env, inside);
    const changes = await (await helix.openWorkspace(task, inside)).workspace.changes();
    await inside.close();
    expect(changes).toEqual([{ path: 'db/new', status: 'added' }]);
  });
});

describe('input/ and output/', () => {
  test("new files in the repository's own are committed, unless declared or ignored", async () => {
    const own = { 'input/a.txt': '', 'output/a.txt': '', '.gitignore': '*.log' };
    const repo = await repoOf(repository(own));
    const task = { phase: { outputs: ['*.md'] }, upstream: [await upstream('spec', { x: '' })] };
    const first = await work(repo, 'touch input/b.txt output/b.txt output/r.md output/r.log', task);
    const second = await work(repo, 'test "$HELIX_OUTPUT_DIR" = "$PWD/output"', {
      ...task,
      previous: first,
    });
    for (const result of [first, second]) {
      expect(await changed(repo, result)).toEqual(['added input/b.txt', 'added output/b.txt']);
      expect(await pathsOf(result.tree)).toEqual(['r.log', 'r.md']);
    }
    const fixed = await amend(repo, first, { 'output/c.txt': '', 'output/s.md': '' }, task.phase);
    expect([...fixed.ownOutput]).toEqual(['a.txt', 'b.txt', 'c.txt']);
  });

  test("a file that is put into HELIX's input/ is named", async () => {
    const repo = await repoOf(repository({ a: '' }));
    const task = { upstream: [await upstream('spec', { x: '' })] };
    const { warnings } = await work(repo, 'touch input/sample.csv', task);
    expect(warnings).toEqual([expect.stringMatching(/Not kept: input\/sample\.csv \([^,]*$/)]);
  });
});

describe("the user's ignore rules", () => {
  const line = 'touch kept a.local a.global a.xdg; git status -s';
  const before = { ...process.env };
  afterEach(() => {
    for (const name of ['XDG_CONFIG_HOME', 'GIT_CONFIG_GLOBAL']) {
      if (before[name] === undefined) delete process.env[name];
      else process.env[name] = before[name];
    }
  });

  test('are followed from a linked worktree, as they are at each submission', async () => {
    process.env.XDG_CONFIG_HOME = folderWith({ 'git/ignore': '*.xdg' });
    process.env.GIT_CONFIG_GLOBAL = '/dev/null';
    const main = repository({ a: '' });
    const linked = `${folderWith()}/linked`;
    git(main, 'worktree', 'add', '-q', linked);
    const added = async () => {
      const repo = await repoOf(linked);
      const { result, stdout } = await attempt(repo, line);
      const names = (await changed(repo, result)).map((change) => change.replace('added ', ''));
      expect(stdout.replaceAll('?? ', '').split('\n')).toEqual(names);
      return names;
    };
    expect(await added()).toEqual(['a.global', 'a.local', 'kept']);
    writeFiles(main, { '.git/info/exclude': '*.local\n!kept' });
    git(main, 'config', 'core.excludesFile', `${folderWith({ rules: '*.global\nkept' })}/rules`);
    expect(await added()).toEqual(['a.xdg', 'kept']);
  });
});

describe('a filter that may encrypt', () => {
  const CIPHER = 'a long line of cipher text\n'.repeat(5);
  const vault = { '.gitattributes': 'vault/** filter=git-crypt\n', 'vault/key': CIPHER, open: 'x' };

  test.each([
    ['a new file', 'echo plain > vault/new', 'vault/new'],
    ['an edit', 'echo plain > vault/key', 'vault/key'],
    [
      'an edit after its rule was removed',
      'rm .gitattributes; echo plain > vault/key',
      'vault/key',
    ],
    ['a file under a new rule', 'echo "s filter=git-crypt" >> .gitattributes; echo plain > s', 's'],
    ['an old file under a new rule', 'echo "open filter=git-crypt" >> .gitattributes', 'open'],
    ['a move into it', 'mv open vault/open', 'vault/open'],
    ['a move out of it', 'mv vault/key other; echo plain >> other', 'other'],
    ['a move that decrypts', 'rm vault/key; echo plain > key', 'key'],
  ])('rejects %s, and keeps the rest for a retry', async (_name, line, file) => {
    const repo = await repoOf(repository(vault));
    const { message, result } = await attempt(repo, `${line}; touch rest`);
    expect(message).toContain(`${file} (filter "git-crypt")`);
    const patch = String(await helix.patchCommits(files, repo, repo.base, result.code.commit));
    expect(patch).toContain('b/rest');
    expect(patch).not.toMatch(/plain|vault\/open/);
  });

  test('leaves untouched files as they are, and holds in a fix by hand', async () => {
    const source = repository(vault);
    writeFiles(source, { '.git/info/attributes': '*.pem filter=local' });
    git(source, 'config', 'core.attributesFile', `${folderWith({ a: '*.pw filter=global' })}/a`);
    const repo = await repoOf(source);
    const result = await work(repo, 'touch -t 200001010000 vault/key; echo y > open');
    expect(await changed(repo, result)).toEqual(['changed open']);
    await expect(amend(repo, result, { 'a.pem': '', 'a.pw': '' })).rejects.toThrow(
      'a.pem (filter "local"), a.pw (filter "global")',
    );
  });
});

describe('a conflict without markers', () => {
  const TEXT = 'one\ntwo\nthree\n';
  const KINDS = {
    binary: ["printf 'l\\0' > logo", "printf 'r\\0' > logo"],
    'modify/delete': ['rm text', 'echo four >> text'],
    'rename/rename': ['mv text left', 'mv text right'],
    'rename/delete': ['mv text left', 'rm text'],
    'file/folder': ['echo l > new', 'mkdir new; echo r > new/r'],
    'moved folder': ['mv lib src', 'echo c > lib/c'],
    'split folder': ['mkdir x y; mv lib/a x; mv lib/b y', 'echo c > lib/c'],
  };

  async function joining(kind) {
    const source = repository({ logo: 'base\0', text: TEXT, 'lib/a': 'a', 'lib/b': 'b' });
    const repo = await repoOf(source);
    const heads = [];
    for (const [at, line] of KINDS[kind].entries()) {
      heads.push((await work(repo, line, { phase: { name: ['Left', 'Right'][at] } })).code.commit);
    }
    const task = { phase: { work: { kind: 'agent' } }, heads };
    const join = (line, previous = null) => attempt(repo, line, { ...task, previous });
    const show = async ({ result }, file) =>
      git(source, 'show', `${await publish(repo, result)}:${file}`);
    return { repo, join, show };
  }

  test.each(Object.keys(KINDS))('%s is rejected each time that it is ignored', async (kind) => {
    const { repo, join } = await joining(kind);
    const first = await join('touch joined; git status -s');
    const second = await join('git reset -q; git reset -q --hard', first.result);
    expect(first.stdout).toMatch(/^(UU|DU|UD|AU|UA) /m);
    for (const { message } of [first, second]) expect(message).toMatch(/conflicts are not settled/);
    await expect(amend(repo, second.result, { other: '' })).rejects.toThrow(/not settled/);
    const removal = 'git diff --name-only --diff-filter=U | xargs git rm -qf';
    expect((await join(removal, second.result)).kind).toBe('collected');
  });

  test('is settled with git, or in the list, and stays settled on a retry', async () => {
    const { join, show } = await joining('binary');
    const kept = await join(
      'cat "$HELIX_CONFLICTS_FILE"; git add logo; git commit -qm x --allow-empty',
    );
    expect(kept.stdout).toMatch(/\(ours: "Left"; theirs: "Right"\)\nopen logo$/);
    expect(await show(await join('test ! -e MERGE_CONFLICTS.txt', kept.result), 'logo')).toBe(
      'l\0',
    );
    expect(await show(await join('git checkout --theirs logo'), 'logo')).toBe('r\0');
    const chosen = await join('echo theirs logo > MERGE_CONFLICTS.txt');
    expect([kept.kind, chosen.kind, await show(chosen, 'logo')]).toEqual([
      'collected',
      'collected',
      'r\0',
    ]);
  });

  test('is not settled by staging everything, unless a side was put in place first', async () => {
    const { join } = await joining('binary');
    for (const all of ['git add -A', 'git commit -qam all']) {
      expect((await join(`touch joined; ${all}`)).message).toMatch(/not settled: logo/);
    }
    expect((await join('git checkout -q --ours logo; git add -A')).kind).toBe('collected');
  });

  test('is settled by a person in the list, which can also delete', async () => {
    const { repo, join } = await joining('modify/delete');
    const { result } = await join('true');
    const [list] = await helix.conflictListOf(files, result.code.commit);
    const text = String(await files.readBytes(list.hash));
    expect(text).toContain('theirs changed or renamed it, and ours deleted it');
    const after = async (word) =>
      changed(repo, await amend(repo, result, { [list.path]: text.replace(/^open/m, word) }));
    expect([await after('keep'), await after('ours')]).toEqual([[], ['removed text']]);
  });

  test('leaves no file under the name that git made up for it', async () => {
    const { join } = await joining('file/folder');
    expect((await join('git add -A')).message).toMatch(/new~HEAD .*move it or delete it/);
    expect((await join('mv new~HEAD new/l')).kind).toBe('collected');
  });
});
