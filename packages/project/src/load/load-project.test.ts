import path from 'node:path';
import { randomFrom, seeds } from '../../../../tests/support/random.ts';
import { DEFAULT_LIMITS, loadProject } from '../index.ts';
import { CONFIG_KEYS } from '../schema/project-keys.ts';
import {
  command,
  errorsOf,
  folderWith,
  load,
  loadPhases,
  memoryFreezer,
  task,
} from '../testing/projects.ts';
import { LOADER, PROJECT_SHAPE } from './open-project.ts';

describe('problems', () => {
  test('are listed up to a number, and warnings never crowd out an error', async () => {
    const unknown = Object.fromEntries(seeds(3000).map((n) => [`key${n}`, 1]));
    const phases = [command('a', { ...unknown, depends_on: Object.keys(unknown) })];
    const folder = folderWith({ 'phases.yaml': { phases } });
    const { plan, problems } = await loadProject(folder, { limits: DEFAULT_LIMITS });
    expect([plan, problems.length]).toEqual([null, 2001]);
    expect(problems.map(({ message }) => message).filter((it) => /not listed/.test(it))).toEqual([
      'there are more warnings, which are not listed.',
      'there are more errors, which are not listed.',
    ]);
  });

  test('come all at once, in order, and nothing is stored', async () => {
    const { plan, errors, calls } = await load({
      'phases.yaml': `phases:
  - id: build
    run: make
    gate: files_exsit
    max_retries: often
  - id: test
    run: make test
    depends_on: [build, biuld]
  - { id: test, run: x, depends_on: [test, gone], gates: nope }`,
      'project.yaml': 'config:\n  agent: gemeni\n',
      'shared.txt': '',
    });
    expect(errors).toEqual([
      'phases.yaml:4:11 there is no gate "files_exsit". Did you mean "files_exist"?',
      'phases.yaml:5:18 max_retries must be a whole number, 0 or more, but is "often".',
      'phases.yaml:8:25 phase "test" depends on "biuld", which does not exist. Did you mean "build"?',
      'phases.yaml:9:11 duplicate id "test": line 6 has it too. Rename one of them.',
      'phases.yaml:9:44 phase "test" depends on "gone", which does not exist. Known: build, test.',
      expect.stringContaining('phases.yaml:9:58 there is no gate "nope".'),
      'project.yaml:2:10 there is no agent "gemeni" under "agents". Did you mean "gemini"?',
    ]);
    expect([plan, calls]).toEqual([null, []]);
  });

  test.each([
    ['dependsOn', 'errors', /"depends_on"/],
    ['input_form', 'errors', /"input_from"/],
    ['qualitygate', 'errors', /"quality_gate"/],
    ['require_approval', 'errors', /"requires_approval"/],
    ['gaets', 'errors', /"gates"/],
    ['timout', 'warnings', /"timeout"/],
    ['notes', 'warnings', /is ignored/],
    ['verify_agent', 'warnings', /does not run/],
  ])('the key %s is among the %s', async (key, kind, message) => {
    const loaded = await load({
      'phases.yaml': [command('a', { [key]: 'x', after_dynamic: true, estimated_phases: 3 })],
    });
    expect([...loaded.errors, ...loaded.warnings]).toEqual(loaded[kind]);
    expect(loaded[kind]).toEqual([expect.stringMatching(message)]);
  });

  test.each([
    [{}, /^phases.yaml:1:1 there is no such file/],
    [{ 'phases.yaml': '' }, /there are no phases/],
    [{ 'phases.yaml': 'phases: {a: {run: x}}' }, /must be a list/],
    [{ 'phases.yaml/x': '' }, /must be an ordinary file/],
    [{ 'phases.yaml': [command('a')], 'phases.yml': '' }, /Keep only one/],
    [{ 'phases.yaml': [{ run: 'x' }] }, /has no id/],
  ])('%j is no project', async (files, message) => {
    expect((await load(files)).errors.join('\n')).toMatch(message);
  });

  test('any value under any key gives a plan of plain JSON or an error, never an exception', async () => {
    const scalars = [
      'a',
      '01',
      '~',
      'null',
      'True',
      '-1',
      '.inf',
      '""',
      '"\\0"',
      '"../x"',
      '"**"',
      '"[("',
      '__proto__',
      'constructor',
      'command',
      'codex',
    ];
    const inner = [
      ...scalars,
      'type',
      'files',
      'kind',
      'host',
      'each',
      'usd',
      'path',
      'copy',
      'run',
    ];
    for (const seed of seeds(400)) {
      const random = randomFrom(seed);
      const value = (depth = 0) =>
        random.pick([
          () => random.pick(scalars),
          () => (depth > 1 ? 'a' : `[${random.times(2, () => value(depth + 1)).join(', ')}]`),
          () => (depth > 1 ? 'a' : `{${random.pick(inner)}: ${value(depth + 1)}}`),
        ])();
      const pair = (shape) => `${random.pick(Object.keys(shape))}: ${value()}`;
      const text = random.pick([
        `phases: [{id: a, run: x}, {id: b, description: x, ${pair(LOADER.phaseShape)}}]`,
        `phases: [{id: a, prompt: x}]\n${pair(PROJECT_SHAPE)}`,
        `phases: [{id: a, prompt: x}]\nconfig: {${pair(CONFIG_KEYS)}}`,
      ]);
      const { plan, errors } = await load({ 'phases.yaml': text }, { freezer: undefined });
      expect([text, plan === null]).toEqual([text, errors.length > 0]);
      expect([text, JSON.parse(JSON.stringify(plan))]).toEqual([text, plan]);
    }
  });
});

test('an older spelling with anchors, saved on Windows, gives the same plan as a clean one', async () => {
  const clean = await load({
    'project.yaml': { project: { name: 'Prüfstand' }, config: { max_retries: 1, fail_fast: true } },
    'phases.yaml': {
      phases: [
        {
          id: '1',
          run: 'a\nb\n',
          output: ['größe'],
          gates: [{ type: 'files_exist', files: ['größe'] }],
        },
      ],
    },
  });
  const text = `name: Prüfstand
project_type: external
max_retries: "1"
fail_fast: yes
x-usual: &usual
  quality_gate: { type: file_exists, required_files: output/größe }
phases:
  - <<: *usual
    id: 1
    run: |
      a
      b
    output: { files: [phases/1/output/größe] }
`;
  const old = await load({
    'phases.yml': Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  });
  expect([old.errors, old.warnings, old.plan]).toEqual([[], [], clean.plan]);
});

test('project.yaml wins over phases.yaml, key by key', async () => {
  const { plan, project, tree } = await load({
    'phases.yaml': {
      name: 'below',
      config: { parallel: false, fail_fast: true },
      phases: [command('a')],
    },
    'project.yaml': {
      name: 'above',
      config: {
        max_parallel: 3,
        budget: { tokens: 5 },
        sandbox: { network: false },
        notify: [{ webhook: 'http://127.0.0.1/x', secret_env: 'KEY' }, { command: 'say' }],
      },
      setup: { run: 'npm ci', key: 'package-lock.json', copy: ['.env'] },
    },
    '.gitignore': '.env',
    '.env': 'A=1',
  });
  expect(plan).toMatchObject({
    name: 'above',
    maxParallel: 3,
    failFast: true,
    budget: { tokens: 5 },
    notify: [
      { kind: 'webhook', url: 'http://127.0.0.1/x', secretEnv: 'KEY' },
      { kind: 'command', run: 'say' },
    ],
  });
  expect(project).toMatchObject({
    sandbox: { network: false },
    setup: { run: 'npm ci', key: ['package-lock.json'] },
  });
  expect(tree(project.setup.copy)).toEqual({ '.env': 'A=1' });
});

describe('agents', () => {
  test('are laid over config/ and the shipped ones', async () => {
    const { project } = await loadPhases([task('a')], {
      'config/agents.yaml': { agents: { codex: { model: 'm', max_turns: 9, args: ['-c', 1] } } },
      'project.yaml': {
        agents: { codex: { model: 'n', idle_timeout: '2m', max_concurrent: 1, env: { A: 1 } } },
      },
    });
    expect(project.agents.codex).toMatchObject({
      kind: 'codex',
      model: 'n',
      maxTurns: 9,
      args: ['-c', '1'],
      idleTimeoutMs: 120_000,
      maxConcurrent: 1,
      env: { A: '1' },
    });
  });

  test.each([
    [{}, /needs a kind/],
    [{ kind: 'acp' }, /needs a command/],
    [{ kind: 'openai' }, /needs a model/],
    [{ kind: 'codex', fallback: 'gone' }, /no agent "gone"/],
  ])('%j is refused', async (mine, message) => {
    expect(
      await errorsOf([task('a', { agent: 'mine' })], { 'project.yaml': { agents: { mine } } }),
    ).toMatch(message);
  });

  test('a budget in dollars needs a price for each agent that may work and reports none', async () => {
    const errorsWith = (more) =>
      errorsOf([task('a'), task('b')], {
        'project.yaml': {
          config: { agent: 'main', budget: { usd: 5 } },
          agents: {
            main: { kind: 'claude-code', fallback: 'local' },
            local: { kind: 'openai', model: 'qwen3' },
          },
          ...more,
        },
      });
    expect(await errorsWith({})).toMatch(
      /^[^\n]*"local" has no price for "qwen3".*prices: [^\n]*$/,
    );
    expect(await errorsWith({ prices: { qwen3: { input: 0, output: 0 } } })).toBe('');
    expect(await errorsWith({ config: { agent: 'main', budget: { tokens: 5 } } })).toBe('');
  });
});

test('options pick phases, forbid reuse and set the model', async () => {
  const phases = [task('a', { model: 'own' }), command('b'), command('c')];
  const { plan } = await loadPhases(phases, {}, { phases: ['b'], redo: ['a'], model: 'forced' });
  expect(plan.phases.map(({ id, cache }) => [id, cache])).toEqual([
    ['a', false],
    ['b', true],
  ]);
  expect(plan.phases[0].work.model).toBe('forced');
  expect(await errorsOf(phases, {}, { phases: ['d'] })).toMatch(/no phase "d" to run/);
});

describe('a repository', () => {
  const tests = { type: 'tests_pass', command: 'make check' };
  const files = { 'project.yaml': { repo: { path: '..', base: 'main', push: true } } };

  test('gets a baseline before all roots and a merge after all leaves', async () => {
    const { plan, project, calls, folder } = await loadPhases(
      [
        command('a', { depends_on: [], gates: [tests, 'syntax_check'] }),
        command('b', { depends_on: 'a', gates: [tests, { type: 'command', command: 'lint' }] }),
        command('c', {
          depends_on: [],
          optional: true,
          gate: { type: 'command', command: 'extra' },
        }),
      ],
      files,
    );
    expect(calls).toEqual([{ source: path.dirname(folder), base: 'main', project: folder }]);
    expect(project.repo).toMatchObject({ base: { id: 'c1' }, push: 'origin' });
    expect(plan.phases.map(({ id, dependsOn }) => [id, ...dependsOn].join(' '))).toEqual([
      '.baseline',
      'a .baseline',
      'b a',
      'c .baseline',
      '.merge b c',
    ]);
    const summary = ({ merge, gates }) => [merge, ...gates.map(({ options }) => options.command)];
    expect(summary(plan.phases[0])).toEqual(['baseline', 'make check']);
    expect(summary(plan.phases.at(-1))).toEqual(['commits', 'make check', 'lint']);
  });

  test('that cannot be used is a problem of the project, but is not opened just to check', async () => {
    const freezer = {
      ...memoryFreezer(),
      repo: () => Promise.reject(new Error('no such branch.')),
    };
    expect(await errorsOf([command('a')], files, { freezer })).toMatch(
      /^project.yaml:2:.*no such branch/,
    );
    const folder = folderWith({ ...files, 'phases.yaml': [command('a')] });
    const { plan, problems } = await loadProject(folder, { limits: DEFAULT_LIMITS });
    expect([plan.phases.length, problems]).toEqual([1, []]);
  });
});

test.each(['request.md', 'project.yaml', 'phases/a/CLAUDE.md', '.helixignore'])(
  '%s that is not UTF-8 is refused, with its line and how to save it',
  async (file) => {
    const bytes = Buffer.from('# Notes\n# Größe\n', 'latin1');
    expect(await errorsOf([{ id: 'a', description: 'Work.' }], { [file]: bytes })).toBe(
      `${file}:2:5 this character is not valid UTF-8. Save the file as UTF-8.`,
    );
  },
);
