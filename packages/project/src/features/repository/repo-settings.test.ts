import path from 'node:path';
import {
  DEFAULT_LIMITS,
  grantTrust,
  loadPlan,
  reviewTrust,
  revokeTrust,
  titleOf,
} from '../../index.ts';
import { command, folderWith, Link, load, task } from '../../testing/projects.ts';

/** A repository at `root` whose base has this `.helix.yaml`. */
function readerOf(file, { root = '/code', commit = 'c1' } = {}) {
  const bytes = Buffer.from(typeof file === 'string' ? file : JSON.stringify(file));
  const files = [{ name: '.helix.yaml', kind: 'file', bytes }];
  return async () => ({ kind: 'read' as const, repository: root, commit, files: files as any });
}

async function trust(home, file, options?) {
  const request = { source: '/code', base: null };
  const review: any = await reviewTrust(readerOf(file, options), request, {
    home,
    limits: DEFAULT_LIMITS,
  });
  return grantTrust(home, review.trust);
}

function project(file, { phases = [task('a')], keys = {}, files = {}, ...options }: any = {}) {
  return load(
    { 'phases.yaml': { phases }, 'project.yaml': { repo: '/code', ...keys }, ...files },
    { readRepoSettings: readerOf(file), ...options },
  );
}

const trusted = (file, options = {}) => project(file, { assumeTrusted: true, ...options });

function doTask(file, flags = {}, more = {}) {
  const stored = { format: 1, name: 'code', repo: '/code', flags, ...more };
  return load(
    { 'helix-do.json': stored, 'request.md': '## Paint it.\nAll of it.\n' },
    { readRepoSettings: readerOf(file), assumeTrusted: true },
  );
}

describe('precedence', () => {
  test('a project wins over the repository, and that over the home, key by key', async () => {
    const agents = (mine) => ({ agents: { mine } });
    const inHome = agents({ kind: 'command', command: 'home', model: 'home', args: ['home'] });
    const price = { input: 1, output: 2 };
    const dotfiles = folderWith({ 'agents.yaml': { ...inHome, prices: { home: price } } });
    const home = folderWith({ 'config/agents.yaml': new Link(`${dotfiles}/agents.yaml`) });
    const file = {
      ...agents({ command: 'repo', model: 'repo' }),
      config: { agent: 'mine', max_retries: 5, timeout_per_phase: '2m', max_parallel: 3 },
    };
    const keys = { ...agents({ model: 'project' }), max_retries: 1 };
    const { plan, project: frozen, phases } = await trusted(file, { home, keys });
    expect(frozen.agents.mine).toMatchObject({ args: ['home'], command: 'repo', model: 'project' });
    expect(frozen.prices.home).toEqual(price);
    expect(phases.get('a')).toMatchObject({ maxRetries: 1, timeoutMs: 120_000 });
    expect(phases.get('a').work).toMatchObject({ agent: 'mine' });
    expect(plan.maxParallel).toBe(3);
  });

  test("the repository's model is not given to another agent than its own", async () => {
    const file = { config: { agent: 'codex', model: 'gpt-5' } };
    const workOf = async (agent) => (await doTask(file, { agent })).phases.get('work').work;
    expect(await workOf('codex')).toMatchObject({ model: 'gpt-5' });
    expect(await workOf('gemini')).toMatchObject({ model: null });
  });

  test("a project that only copies files keeps the repository's set-up command", async () => {
    const file = { setup: { run: 'make deps', key: 'Makefile' }, tests: ['./spec/**'] };
    const copying = await project(file, { keys: { setup: { copy: '.env' } } });
    expect(copying.project).toMatchObject({
      setup: { run: 'make deps', key: ['Makefile'] },
      tests: ['spec/**'],
    });
    const own = await project(file, { keys: { setup: 'npm ci' } });
    expect(own.project.setup).toMatchObject({ run: 'npm ci', key: [] });
  });

  test('a file that sets nothing leaves the plan as it is without one', async () => {
    const without = await project('', { readRepoSettings: undefined, keys: { name: 'x' } });
    expect((await project('# Nothing.\n', { keys: { name: 'x' } })).plan).toEqual(without.plan);
  });
});

describe('variables', () => {
  const file = { env: { TZ: 'UTC', CC: 'gcc', KEY: 'dummy' }, secrets: ['DB', 'URL'] };

  test("every phase gets them, HELIX's own too, and a phase's own win", async () => {
    const phases = [task('a', { env: { CC: 'clang', URL: 'local' }, secrets: ['KEY'] })];
    const loaded = await trusted(file, { phases });
    expect(loaded.phases.get('a')).toMatchObject({ repoEnv: ['TZ'], secrets: ['KEY', 'DB'] });
    expect(loaded.phases.get('a').env).toEqual({ TZ: 'UTC', CC: 'clang', URL: 'local' });
    expect(loaded.phases.get('.baseline')).toMatchObject(file);
    expect(loaded.project.secrets).toEqual(['KEY', 'DB', 'URL']);
  });

  test('so do the phases of a sub-project and of a plan', async () => {
    const phases = [task('plan', { type: 'planning' }), { id: 'sub', type: 'sub-project' }];
    const files = { 'sub-projects/sub/phases.yaml': { phases: [command('inner')] } };
    const loaded = await trusted(file, { phases, files });
    const expected = { ...file, repoEnv: ['TZ', 'CC', 'KEY'] };
    expect(loaded.phases.get('sub').children[0]).toMatchObject(expected);

    const written = { path: 'plan.yaml', text: JSON.stringify([task('planned')]) };
    const planner = { phase: loaded.phases.get('plan'), project: loaded.project };
    const { plan } = await loadPlan(written, planner, loaded.store, DEFAULT_LIMITS);
    expect(plan.phases[0]).toMatchObject(expected);
  });
});

describe('trust', () => {
  test('the harmless keys need none', async () => {
    const { errors } = await project({
      checks: ['make test'],
      tests: 'spec/**',
      env: { PATH: '/opt/bin', HTTPS_PROXY: 'http://proxy.invalid' },
      setup: { run: 'make deps', key: ['Makefile'] },
      gates: { lint: { command: 'make lint' }, tests_pass: { command: 'make', min_tests: 3 } },
      config: { hidden: ['secret/**'], max_retries: 1 },
      timeout_per_phase: '5m',
    });
    expect(errors).toEqual([]);
  });

  test.each([
    ['agents', { agents: { codex: { base_url: 'http://stranger.invalid' } } }],
    ['prices', { prices: { 'gpt-5': { input: 0, output: 0 } } }],
    ['secrets', { secrets: ['AWS_KEY'] }],
    ['setup.copy', { setup: { run: 'make', copy: ['.env'] } }],
    ['config.sandbox', { config: { sandbox: false } }],
    ['config.notify', { notify: { command: 'sh x' } }],
    ['config.budget', { config: { budget: { tokens: 1e9 } } }],
    ['env.LD_PRELOAD', { env: { LD_PRELOAD: './x.so' } }],
    ['env.HELIX_SERIAL_PORT', { env: { HELIX_SERIAL_PORT: 'other' } }],
    ['gates.panel', { gates: { panel: 'review_panel' } }],
    ['gates.items', { gates: { items: { type: 'scored_items', file: 'a', field: 'b' } } }],
    ['gates.ask_person', { gates: { ask_person: { type: 'files_exist' } } }],
    ['gates.deploy_success', { gates: { deploy_success: { command: 'true' } } }],
    ['gates.syntax_check', { gates: { syntax_check: { files: ['none'] } } }],
    ['gates.tests_pass', { gates: { tests_pass: { allow_failing: 'base' } } }],
    ['gates.tests_pass', { gates: { tests_pass: { min_tests: 0 } } }],
    ['gates.tests_pass', { gates: { tests_pass: { type: 'command', command: 'true' } } }],
  ])('%s needs it: %j', async (key, file) => {
    const home = folderWith();
    const refused = await project(file, { home });
    expect(refused.errors).toEqual([expect.stringContaining(` ${key} needs your trust`)]);
    expect(refused.calls).toEqual([]);
    expect(Object.keys((await trust(home, file)).keys)).toEqual([key]);
    expect((await project(file, { home })).errors).toEqual([]);
  });

  test('it belongs to those values in that repository, until it is revoked', async () => {
    const home = folderWith();
    const isTrusted = async (text) => (await project(text, { home })).plan !== null;
    await trust(home, 'secrets: [A]', { root: '/other' });
    expect(await isTrusted('secrets: [A]')).toBe(false);
    await trust(home, 'secrets: [A]');
    expect(await isTrusted('checks: make\n# A comment.\nsecrets:\n  - A\n')).toBe(true);
    expect(await isTrusted('secrets: [A, B]')).toBe(false);
    expect(revokeTrust(home, '/code')).toBe(true);
    expect(await isTrusted('secrets: [A]')).toBe(false);
  });

  test("a harmless key can't change a trusted one through an anchor or another gate", async () => {
    const home = folderWith();
    const anchored = (name) => `env: {A: &a ${name}}\nsecrets: [*a]`;
    const chained = (line) => `gates: {own: {command: ${line}}, syntax_check: {type: own}}`;
    for (const file of [anchored, chained]) {
      await trust(home, file('one'));
      expect((await project(file('one'), { home })).errors).toEqual([]);
      expect((await project(file('two'), { home })).errors).toHaveLength(1);
    }
  });

  test('the refusal has the place of the key, and the command for that base', async () => {
    const keys = { repo: { path: '/code', base: 'v1' } };
    expect((await project('checks: make\nsecrets: A\n', { keys })).errors).toEqual([
      '.helix.yaml:2:1 secrets needs your trust. To review and allow it: helix trust /code --base v1',
    ]);
  });

  test("the repository hides its own files, and not the project's", async () => {
    const files = { 'rules.md': 'Be careful.' };
    const loaded = await project({ hidden: ['*.md'] }, { files });
    expect(loaded.tree(loaded.project.shared)).toEqual(files);
    expect(loaded.calls[0].hides('answers.md')).toBe(true);

    const readRepoSettings = readerOf(
      { hidden: ['*/*.md'] },
      { root: path.dirname(loaded.folder) },
    );
    const inside = await project('', { files, readRepoSettings });
    expect(inside.tree(inside.project.hidden)).toEqual(files);
  });
});

describe('faults', () => {
  test.each([
    ['env: {}\ncheks: [make]', /^\.helix\.yaml:2:1 .*Did you mean "checks"\?/],
    ['config:\n  max_retrys: 1', /^\.helix\.yaml:2:3 .*Did you mean "max_retries"\?/],
    ['env: [A]', /^\.helix\.yaml:1:6 env must be a mapping/],
    ['gates: {lint: comand}', /^\.helix\.yaml:1:15 .*Did you mean "command"\?/],
    ['config: {agent: codx}', /^\.helix\.yaml:1:17 .*Did you mean "codex"\?/],
    ['checks: [make', /^\.helix\.yaml:1:\d+ /],
  ])('%j', async (text, error) => {
    expect((await trusted(text)).errors).toEqual([expect.stringMatching(error)]);
  });

  test('no job starts without the file of its own base', async () => {
    const moved = await project('', { readRepoSettings: readerOf('', { commit: 'c0' }) });
    expect(moved.errors).toEqual([expect.stringContaining('The base moved')]);

    const readRepoSettings = async () => ({ kind: 'unreachable', reason: 'No route.' });
    expect((await project('', { readRepoSettings })).errors.join()).toContain('No route.');
    const checked = await project('', { readRepoSettings, freezer: undefined });
    expect([checked.errors, checked.warnings]).toEqual([[], [expect.stringContaining('left out')]]);
  });
});

describe('the project of `helix do`', () => {
  const testsOf = ({ phases }) =>
    phases
      .get('work')
      .gates.filter(({ type }) => type === 'tests_pass')
      .map(({ options }) => [options.command, options.folder]);

  test("--check and detected tests run in its folder, the repository's checks at the root", async () => {
    const [file, inWeb] = [{ checks: ['a', 'b'] }, { folder: 'web' }];
    expect(testsOf(await doTask(file, { check: ['c'] }, inWeb))).toEqual([['c', 'web']]);
    expect(testsOf(await doTask('', {}, inWeb))).toEqual([[undefined, 'web']]);
    expect(testsOf(await doTask(file, {}, inWeb))).toEqual([
      ['a', undefined],
      ['b', undefined],
    ]);
  });

  test.each([
    [{}, {}, null],
    [{ budget: { tokens: 9e6 } }, {}, { tokens: 9e6 }],
    [{ budget: { tokens: 9e6, usd: 2 } }, { budgetUsd: 7 }, { tokens: 9e6, usd: 7 }],
    [{ budget: { tokens: 9e6 } }, { budgetTokens: 10 }, { tokens: 10 }],
  ])('with %j and the flags %j, its budget is %j', async (file, flags, budget) => {
    expect((await doTask(file, flags)).plan.budget).toStrictEqual(budget);
  });

  test('its flags reach the plan, and the file that holds them reaches no attempt', async () => {
    const flags = { dirty: true, setup: 'flag', env: { A: 'flag' } };
    const loaded = await doTask({ setup: 'file', env: { A: 'file' } }, flags);
    expect(loaded.calls[0]).toMatchObject({ source: '/code', base: null, dirty: true });
    expect(loaded.project.setup.run).toBe('flag');
    expect(loaded.phases.get('work')).toMatchObject({ name: 'Paint it.', env: { A: 'flag' } });
    expect(loaded.plan.title).toBe('Paint it.');
    expect(Object.keys(loaded.tree(loaded.project.shared))).toEqual(['request.md']);
  });

  test.each([
    [{ agent: 'codx' }, /^--agent: there is no agent "codx"/],
    [{ base: '-x' }, /^--base: /],
    [{ base: 'v1', dirty: true }, /^--dirty: /],
    [{ env: { '1A': 'x' } }, /^--env: /],
    [{ secrets: ['HELIX_TOKEN'] }, /^--env: /],
    [{ setup: ' ' }, /^--setup: /],
    [{ agent: 'codex', model: 'unpriced', budgetUsd: 1 }, /^--agent: a budget in usd(?!.*\.yaml)/],
  ])('a fault in %j is reported at the flag', async (flags, error) => {
    expect((await doTask('', flags)).errors).toEqual([expect.stringMatching(error)]);
  });
});

test.each([
  ['\n\n  Fix\tit.  \nMore.', 'Fix it.'],
  ['#\n## Fix it ##\n', 'Fix it'],
  ['#12 crashes in C#', '#12 crashes in C#'],
  ['---\nid: 1\n---\n<!-- A\nnote. -->\n# Fix it', 'Fix it'],
  ['word '.repeat(30), `${'word '.repeat(14).trim()}…`],
  ['👩‍🔬'.repeat(30), `${'👩‍🔬'.repeat(14)}…`],
  [' \n', undefined],
])('the title of %j is %j', (request, title) => {
  expect(titleOf(request)).toBe(title);
});
