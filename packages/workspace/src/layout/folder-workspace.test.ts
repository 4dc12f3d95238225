import { readFileSync } from 'node:fs';
import { EMPTY_TREE } from '@helix/model';
import { DEFAULT_LIMITS } from '@helix/project';
import { localContext, openAttempt, openWorkspace } from '../index.ts';
import { sh, testWorker } from '../testing/tasks.ts';

const { context, open, tryOpen, tree, upstream, pathsOf } = await testWorker();
const rule = (phase, globs, flattenInto = null) => ({ phase, globs, flattenInto });
const listing = (workspace, folder) =>
  sh(workspace, 'find . -type f | LC_ALL=C sort | xargs', folder);

describe('laying out', () => {
  test('an attempt gets shared files, its folder and inputs; only a check gets hidden ones', async () => {
    const task = {
      project: { shared: await tree({ 'lib.txt': '' }), hidden: await tree({ 'key/answer': '' }) },
      phase: { files: await tree({ 'CLAUDE.md': '', 'input/mine': '' }) },
      upstream: [
        await upstream('a', { x: '' }),
        await upstream('b', { y: '' }, { inputFolder: null }),
      ],
    };
    const own = './phases/dev/CLAUDE.md ./phases/dev/input/a/x ./phases/dev/input/mine';
    const work = await open(task);
    expect(await listing(work, work.projectDir)).toBe(`./lib.txt ${own}`);
    const check = await open({ ...task, kind: 'check', result: { tree: await tree({ z: '' }) } });
    expect(await listing(check, check.projectDir)).toBe(
      `./key/answer ./lib.txt ${own} ./phases/dev/output/z`,
    );
  });

  test('input rules pick files, and pass over a phase that has no result', async () => {
    const task = {
      phase: {
        inputRules: [rule('a', ['src/*.c']), rule('a', ['doc'], 'context'), rule('gone', ['x'])],
      },
      upstream: [
        await upstream('a', { 'src/a.c': '', 'doc/ADR.md': '', no: '' }, { inputFolder: null }),
      ],
    };
    const workspace = await open(task);
    expect(await listing(workspace, workspace.inputDir)).toBe('./context/ADR.md ./src/a.c');
    const { inputs } = (await workspace.collect()).result;
    const again = await tryOpen({ ...task, knownInputs: [inputs] });
    expect(again.ending).toEqual({ kind: 'known', inputs });
  });

  test.each([
    ['matches nothing', [rule('a', ['*.md'])], /needs \*\.md from "a", but that output has dir, x/],
    ['clashes', [rule('a', ['x']), rule('b', ['x'])], /input\/x from both "a" and "b"/],
    ['brings a file for a folder', [rule('a', ['dir']), rule('b', ['dir'])], /has a folder: dir/],
  ])('a rule that %s fails by name', async (_name, inputRules, reason) => {
    const sources = [
      await upstream('a', { x: '1', dir: '' }),
      await upstream('b', { x: '2', 'dir/y': '' }),
    ];
    const { ending } = await tryOpen({ phase: { inputRules }, upstream: sources });
    expect(ending).toEqual({ kind: 'misconfigured', reason: expect.stringMatching(reason) });
  });
});

describe('the environment', () => {
  const environment = {
    ...context.environment,
    KEY: 'plum-0815',
    OTHER: 'x',
    HELIX_TOKEN: 't',
    LC_ALL: 'C',
  };

  test('is an allowlist, with helix on the PATH and secrets hidden in the log', async () => {
    const workspace = await open({ phase: { secrets: ['KEY'], env: { A: 'a' } } }, { environment });
    expect(Object.keys(workspace.env).sort().join(' ')).toBe(
      'A HELIX_ATTEMPT HELIX_INPUT_DIR HELIX_JOB_ID HELIX_OUTPUT_DIR HELIX_PHASE_ID ' +
        'HELIX_PROJECT_DIR HOME KEY LC_ALL PATH',
    );
    expect(context.log.mask(await sh(workspace, 'echo key=$KEY'))).toBe('key=***');
    expect(await sh(workspace, 'helix --help')).toMatch(/Usage/);
  });

  test('names secrets that have no value, and never holds the token', async () => {
    const endingFor = async (secrets) =>
      (await tryOpen({ phase: { secrets } }, { environment })).ending;
    expect(await endingFor(['KEY', 'LATE'])).toEqual({ kind: 'missing-secrets', names: ['LATE'] });
    expect((await endingFor(['HELIX_TOKEN'])).kind).toBe('misconfigured');
  });
});

describe('collecting', () => {
  test('keeps the work, drops what was installed, and notes what was lost', async () => {
    const workspace = await open({
      project: { shared: await tree({ same: '1', edited: '1', gone: '' }) },
    });
    await workspace.addFile('RETRY_CONTEXT.md', 'why');
    await workspace.addTree('.claude/skills/jtag', await tree({ 'SKILL.md': '' }));
    await sh(
      workspace,
      `echo > stray; printf 2 > ../../edited; rm ../../gone; cd output
       mkdir -p node_modules/a src/__pycache__ env; touch node_modules/a/i src/__pycache__/c env/pyvenv.cfg
       mkdir -p .venv/bin; touch .venv/bin/pytest src/a.py; mkfifo fifo; ln -s ../input away`,
    );
    const { result } = await workspace.collect();
    expect(await pathsOf(result.tree)).toEqual(['src/a.py']);
    expect(result.notes).toEqual([
      expect.stringMatching(/output\/away .*output\/fifo/),
      expect.stringMatching(/lost: \.\.\/\.\.\/edited, \.\.\/\.\.\/gone, stray\.$/),
    ]);
  });

  test.each([
    ['rmdir output; ln -s input output', /replaced by a link/],
    ['cd ..; mv dev other; ln -s other dev', /replaced by a link/],
    ['touch output/a output/b', /tree_files/],
  ])('after `%s` the attempt is rejected', async (line, message) => {
    const workspace = await open({}, { limits: { ...DEFAULT_LIMITS, treeFiles: 1 } });
    await sh(workspace, line);
    expect(await workspace.collect()).toMatchObject({ kind: 'rejected', message });
  });

  test('a deleted output/ is an empty one', async () => {
    const workspace = await open({ previous: { tree: await tree({ old: '' }) } });
    await sh(workspace, 'test -f output/old; rm -r "$HELIX_PROJECT_DIR"');
    expect((await workspace.collect()).result).toEqual({
      tree: EMPTY_TREE,
      notes: [expect.stringMatching(/deleted/)],
    });
  });
});

test('the tree is the layers in order, under the hidden files, and overlaps are named', async () => {
  const workspace = await open({
    kind: 'check',
    project: { shared: await tree({ base: 's', own: 's' }), hidden: await tree({ exam: 'h' }) },
    upstream: [
      await upstream('root', { base: 'r', settled: 'r' }),
      await upstream('left', { both: 'l', same: 'x', settled: 'l' }, { dependsOn: ['root'] }),
      await upstream('right', { both: 'r', same: 'x' }, { dependsOn: ['root'] }),
    ],
    result: { tree: await tree({ own: 'o', exam: 'o', added: '' }) },
  });
  const { folder } = await workspace.prepareTree();
  expect(await sh(workspace, 'cat base both own exam', folder)).toBe('rroh');
  expect(workspace.env.HELIX_TREE_DIR).toBe(folder);
  expect((await workspace.trees()).overlaps).toEqual([{ path: 'both', phases: ['left', 'right'] }]);
  expect(await workspace.changes()).toEqual([
    { path: 'added', status: 'added' },
    { path: 'own', status: 'changed' },
  ]);
});

test("an attempt's log warns of what parallel ancestors wrote differently", async () => {
  await open({
    upstream: [await upstream('a', { pins: '1' }), await upstream('b', { pins: '2' })],
  });
  expect(context.log.tail()).toMatch(/^Warning: .*pins \(a, b\)$/m);
});

test('an attempt can be checked from inside, with no store and no word of hidden files', async () => {
  const gate = (command) => ({ name: 'command', type: 'command', options: { command } });
  const hidden = await tree({ 'exam/secret.sh': '' });
  const workspace = await open({
    project: { shared: await tree({ lib: 's' }), hidden },
    phase: { gates: [gate('make example'), gate('sh $HELIX_PROJECT_DIR/exam/*.sh')] },
    upstream: [await upstream('a', { earlier: 'a' }, { inputFolder: null })],
  });
  await sh(workspace, 'printf o > output/own');
  expect(readFileSync(workspace.env.HELIX_ATTEMPT_FILE, 'utf8')).not.toMatch(
    RegExp(`exam/|${hidden}`),
  );

  const inside = await localContext({ limits: DEFAULT_LIMITS });
  const { task, notes } = await openAttempt(workspace.env, inside);
  const check = (await openWorkspace(task, inside)).workspace;
  const text = await sh(check, 'cat lib earlier own', await check.treeFolder());
  await inside.close();
  expect([task.phase.gates, text, notes]).toEqual([[gate('make example')], 'sao', []]);
  expect(await openAttempt({}, inside)).toBeNull();
});
