import { DEFAULT_LIMITS, formatProblem, loadPlan } from '../index.ts';
import { command, errorsOf, loadPhases, task } from '../testing/projects.ts';

const AGENTS = {
  mine: { kind: 'command', command: 'true' },
  spare: { kind: 'command', command: 'true' },
};

/** Reads what a planner wrote, as the gate-runner would. */
async function read(plan, { store, projects, planner, limits = {} }) {
  const text = typeof plan === 'string' ? plan : JSON.stringify({ decomposed_phases: plan });
  const checked = { phase: planner, project: projects[planner.project] };
  const result = await loadPlan({ path: 'plan.yaml', text }, checked, store, {
    ...DEFAULT_LIMITS,
    ...limits,
  });
  const errors = result.problems.filter(({ severity }) => severity === 'error');
  return {
    store,
    projects: { ...projects, ...result.plan?.projects },
    phases: result.plan?.phases,
    errors: errors.map(formatProblem).join('\n'),
  };
}

/** A project with `spec`, the planner, and a `deploy` phase that has a secret and a host. */
async function propose(
  plan,
  { planner = {}, settings = {}, files = {}, others = [], limits = {} } = {},
) {
  const deploy = command('deploy', { secrets: ['DEPLOY_KEY'], ssh: 'production' });
  const phases = [command('spec'), task('plan', { type: 'planning', ...planner }), deploy];
  const loaded = await loadPhases([...phases, ...others], {
    'project.yaml': { agents: AGENTS, agent: 'mine', ...settings },
    ...files,
  });
  const { store, plan: job } = loaded;
  return read(plan, { store, projects: job.projects, planner: loaded.phases.get('plan'), limits });
}

const gateNames = (phase) => phase.gates.map(({ name }) => name);
const withTemplate = (template) => ({ planner: { dynamic_phase_template: template } });
const DEVELOPMENT = ['files_exist', 'syntax_check', 'tests_pass'];

describe('a plan', () => {
  test("is read like a user's file, below its planner", async () => {
    const { phases } = await propose(
      '\ufeffphases:\r\n- {id: 01, run: a}\r\n- {id: b, run: b}\r\n',
    );
    expect(phases).toMatchObject([
      { id: 'plan/01', folder: 'phases/01', dependsOn: [] },
      { id: 'plan/b', dependsOn: ['plan/01'] },
    ]);
  });

  test("is counted with the project's own phases before it is read", async () => {
    const limits = { phases: 5 };
    const two = [command('a'), command('b')];
    expect((await propose(two, { limits })).errors).toBe('');
    expect((await propose([...two, 'no phase'], { limits })).errors).toMatch(
      /^plan.yaml:1:\d+ there are 3 phases, which with the project's 3 .* limit of 5.*helix.yaml.$/,
    );
  });

  test("may name a gate of the project's that takes more tries and time than it could ask for", async () => {
    const polished = { type: 'scored_items', file: 'a', field: 'b', retry_budget: 50 };
    const settings = {
      gates: { polished, soak: { type: 'command', command: 'a', timeout: '3h' } },
    };
    const named = await propose([command('a', { gates: ['polished', 'soak'] })], { settings });
    expect(named.errors).toBe('');
    const raised = command('a', { gates: [{ ...polished, retry_budget: 51 }] });
    expect((await propose([raised], { settings })).errors).toMatch(/can't raise a gate's retry/);
  });

  test('has all its mistakes reported at once, by line', async () => {
    const text =
      'decomposed_phases:\n- {id: a, run: x, depends_on: nope}\n- {id: b, run: x, gates: oops}';
    expect((await propose(text)).errors).toMatch(/^plan.yaml:2:.*"nope".*\nplan.yaml:3:.*"oops"/);
  });

  test.each(['', '[]', 'just prose', '{a: [', 'decomposed_phases: 3', 'steps: [a]'])(
    '%j is refused',
    async (text) => expect((await propose(text)).errors).toMatch(/^plan.yaml:1:/),
  );

  test('may build on its planner and what came before, but not on what follows', async () => {
    const { phases } = await propose([command('a', { depends_on: 'plan', input_from: 'spec' })]);
    expect(phases[0]).toMatchObject({ dependsOn: [], inputRules: [{ phase: 'spec' }] });
    const { errors } = await propose([command('a', { input_from: 'deploy' })]);
    expect(errors).toMatch(/"deploy", which does not exist/);
  });

  test('gets folders of its own when the project has a second planner', async () => {
    const others = [task('later', { type: 'planning' })];
    expect((await propose([command('a')], { others })).phases[0].folder).toBe('phases/plan.a');
  });

  test("works with its planner's agent where the project has no default", async () => {
    const project = { planner: { agent: 'spare' }, settings: { agent: undefined } };
    expect((await propose([task('a')], project)).phases[0].work.agent).toBe('spare');
  });

  test('changes none of the settings of the project', async () => {
    const settings = {
      config: { agent: 'codex', max_retries: 9 },
      gates: { tests_pass: 'unchanged' },
    };
    const plan = JSON.stringify({ ...settings, phases: [task('a', { type: 'test' })] });
    expect((await propose(plan)).phases).toMatchObject([
      { maxRetries: 2, work: { agent: 'mine' }, gates: [{ type: 'tests_pass' }] },
    ]);
  });
});

describe('gates', () => {
  test.each([
    [{ gates: [] }, DEVELOPMENT],
    [{ quality_gate: 'docs_complete' }, [...DEVELOPMENT, 'docs_complete']],
    [{ gates: [{ type: 'tests_pass', min_tests: 0 }] }, [...DEVELOPMENT, 'tests_pass']],
    [{ gates: [{ name: 'tests_pass', command: 'true' }] }, [...DEVELOPMENT, 'tests_pass']],
  ])("%j adds to the type's defaults", async (keys, expected) => {
    const { phases } = await propose([task('a', { type: 'development', ...keys })]);
    expect(gateNames(phases[0])).toEqual(expected);
    expect(phases[0].gates[2].options).toEqual({ allow_test_changes: [] });
  });

  test("a template's gates and outputs hold whatever the plan says", async () => {
    const template = { type: 'development', gates: ['docs_complete'], output: ['NOTES.md'] };
    const plan = [task('a', { gates: [], output: ['x'] }), task('b', { type: 'review' })];
    const { phases } = await propose(plan, withTemplate(template));
    expect(phases.map(gateNames)).toEqual([
      ['docs_complete'],
      ['review_approved', 'docs_complete'],
    ]);
    expect(phases[0].outputs).toEqual(['NOTES.md', 'x']);
  });

  test('a panel keeps its own gate', async () => {
    const { phases } = await propose([task('a', { type: 'review', reviewers: 'qa', gates: [] })]);
    expect(gateNames(phases[0])).toEqual(['review_panel']);
  });

  test("a mistake in a template is the user's, before anything runs", async () => {
    const planner = task('plan', { type: 'planning', dynamic_phase_template: { gates: 'oops' } });
    expect(await errorsOf([planner])).toMatch(/^phases.yaml:.*no gate "oops"/);
  });
});

describe('what a plan is refused', () => {
  const hidden = { settings: { hidden: ['exam/**'] }, files: { 'exam/answers.json': '{}' } };
  const harmless = { planner: { permissions: { run: false } } };
  const lab = { planner: { grants: { tools: ['jtag'], ssh: 'helix@lab' } } };
  const ignored = { files: { '.gitignore': '.env', '.env': 'KEY=1' } };
  const gated = (gate) => ({ gates: [gate] });
  const items = (more) =>
    gated({ type: 'scored_items', file: 'a.json', field: 'text', score_field: 's', ...more });

  test.each([
    [{ id: 'deploy' }, {}, /already has a phase "deploy"/],
    [{ id: 'Spec' }, {}, /already has a phase "spec"/],
    [{ id: '01-spec' }, {}, /already has a phase "spec"/],
    [{ id: '../spec' }, {}, /must have no \//],
    [{ id: '.merge' }, {}, /leading dot/],
    [{ type: 'develop' }, {}, /no type "develop"/],
    [{ optional: true }, {}, /can't make a phase optional/],
    [{ requires_approval: false }, withTemplate({ requires_approval: true }), /can't waive/],
    [{ demo: 'true' }, withTemplate({ demo: 'make demo' }), /the project sets demo/],
    [{ env: { PATH: '.' } }, {}, /can't set "PATH"/],
    [{ run: 'x', type: 'test', env: { NODE_OPTIONS: '-e 0' } }, {}, /can't set "NODE_OPTIONS"/],
    [{ env: { STRICT: '0' } }, withTemplate({ env: { STRICT: '1' } }), /can't set "STRICT"/],
    [{ max_retries: 3 }, {}, /can't raise max_retries above 2/],
    [{ max_retries: 1 }, { settings: { max_retries: 0 } }, /can't raise max_retries above 0/],
    [{ max_reworks: 9 }, {}, /can't raise max_reworks above 2/],
    [{ rework: 'spec' }, {}, /sends rework to "spec"/],
    [{ timeout: '21m' }, { settings: { timeout_per_phase: '20m' } }, /timeout above 1200/],
    [gated({ command: 'x', timeout: '9h' }), {}, /can't raise a gate's timeout/],
    [{ budget: { tokens: 11 } }, { settings: { budget: { tokens: 10 } } }, /tokens above 10/],
    [{ budget: { tokens: 11 } }, { planner: { budget: { tokens: 10 } } }, /tokens above 10/],
    [{ budget: { tokens: 11 } }, withTemplate({ budget: { tokens: 10 } }), /tokens above 10/],
    [{ escalation: ['consultant', 'consultant'] }, {}, /can't add this step/],
    [{ escalation: ['spare'] }, {}, /can't add this step/],
    [{ agent: 'codex' }, {}, /not granted this plan the agent "codex"/],
    [items({ agent: 'codex' }), {}, /the agent "codex"/],
    [items({ fallback: 'gemini' }), {}, /the agent "gemini"/],
    [items({ retry_budget: 500 }), {}, /can't raise a gate's retry_budget/],
    [
      { type: 'review', reviewers: 'qa' },
      withTemplate({ reviewers: 'security' }),
      /sets reviewers/,
    ],
    [
      gated({ type: 'json_schema', file: 'a', schema: { $ref: 'exam/answers.json' } }),
      hidden,
      /hidden/,
    ],
    [gated({ type: 'prompts_valid', rules: 'exam/answers.json' }), hidden, /hidden files/],
    [{ model: 'opus' }, {}, /not granted this plan the model "opus"/],
    [{ secrets: ['DEPLOY_KEY'] }, {}, /not granted this plan the secret "DEPLOY_KEY"/],
    [{ type: 'sub-project', secrets: ['DEPLOY_KEY'] }, {}, /the secret "DEPLOY_KEY"/],
    [{ type: 'sub-project', agent: 'codex' }, {}, /the agent "codex"/],
    [{ type: 'planning', grants: { secrets: ['DEPLOY_KEY'] } }, {}, /only the project may/],
    [{ type: 'sub-project', dynamic_phase_template: { ssh: 'x' } }, {}, /only the project may/],
    [{ ssh: 'production' }, {}, /not granted this plan a bench on "production"/],
    [{ type: 'hardware-test' }, {}, /not granted this plan a bench/],
    [{ pre_check: ['true'] }, {}, /not granted this plan a bench/],
    [{ ssh: 'root@lab' }, lab, /a bench on "root@lab"/],
    [{ ssh: { host: 'lab', identity_file: 'other-key' } }, lab, /not granted/],
    [{ tools: ['jtag', 'laser'] }, lab, /with jtag, laser/],
    [{ bench: 'line-3' }, lab, /the bench "line-3"/],
    [{ bench: { each: true } }, lab, /every bench/],
    [{ run: 'x' }, harmless, /may run no commands/],
    [{ demo: 'x' }, harmless, /may run no commands/],
    [gated({ command: 'x' }), harmless, /may run no commands/],
    [{ input: 'exam/answers.json' }, hidden, /matches no file/],
    [gated({ command: 'cat ../../exam/*' }), hidden, /hidden files/],
    [gated({ type: 'json_schema', file: 'a', schema: 'exam/answers.json' }), hidden, /hidden/],
    [{ input: '.env' }, ignored, /matches no file/],
    [{ input: 'project.yaml' }, {}, /matches no file/],
    [{ input: 'phases/deploy/key' }, { files: { 'phases/deploy/key': 'k' } }, /matches no file/],
    [{ input: '../outside' }, {}, /outside the project/],
    [{ template: 'env.sh' }, {}, /must be a Markdown file/],
    [{ template: '../notes.md' }, {}, /outside the project/],
    [{ output: '../../x' }, {}, /outside output/],
  ])('%j', async (keys, project, expected) => {
    const { errors, phases } = await propose([task('a', keys)], project);
    expect(errors).toMatch(expected);
    expect(phases).toBeUndefined();
  });

  test('what is granted is allowed, and a bench only as it was granted', async () => {
    const grants = { ...lab.planner.grants, agents: 'codex', models: 'big', secrets: 'KEY' };
    const plan = [
      task('a', { agent: 'codex', model: 'big', secrets: ['KEY'], max_retries: 1 }),
      task('b', { agent: 'spare', type: 'hardware-test', input: 'notes.md' }),
      command('c', { env: { MODE: 'fast' } }),
    ];
    const { errors, phases } = await propose(plan, {
      planner: { grants },
      files: { 'notes.md': 'n' },
    });
    expect(errors).toBe('');
    expect(phases[1].bench).toMatchObject({ tools: ['jtag'], ssh: { host: 'lab', user: 'helix' } });
  });

  test("its agents may do no more than the planner, and keep a template's budget", async () => {
    const planner = { ...harmless.planner, dynamic_phase_template: { budget: { tokens: 10 } } };
    const settings = { agent: 'claude-code' };
    const plan = [task('a', { permissions: { run: true }, budget: { usd: 1 } })];
    const [phase] = (await propose(plan, { planner, settings })).phases;
    expect(phase.work.permissions).toEqual({ edit: true, run: false });
    expect(phase.budget).toEqual({ tokens: 10, usd: 1 });
  });
});

describe('plans within a plan', () => {
  const part = { id: 'hal', type: 'sub-project', description: 'Write the drivers.' };

  test('share what max_phases leaves over', async () => {
    const capped = { planner: { max_phases: 4 } };
    const five = [...'abcde'].map((id) => command(id));
    expect((await propose(five, capped)).errors).toMatch(/5 phases, and max_phases allows 4/);
    expect((await propose([...five.slice(2), part], capped)).errors).toMatch(/leaves none/);
    const { phases } = await propose(
      [task('a', { type: 'planning', max_phases: 99 }), part],
      capped,
    );
    expect([phases[0], phases[1].children[0]].map((it) => it.generates.maxPhases)).toEqual([1, 1]);
  });

  test('keep the terms of the first, and its approval', async () => {
    const planner = { requires_approval: true, dynamic_phase_template: { gates: ['files_exist'] } };
    const outer = await propose([part], { planner });
    const [inner] = outer.phases[0].children;
    expect(inner).toMatchObject({ id: 'plan/hal/plan', requiresApproval: true });
    expect(inner.work.request).toBe('Write the drivers.');

    const within = { ...outer, planner: inner };
    expect((await read([task('a', { secrets: 'DEPLOY_KEY' })], within)).errors).toMatch(/secret/);
    const [phase] = (await read([task('spec', { gates: [] })], within)).phases;
    expect(phase).toMatchObject({ project: 'sub-projects/hal', gates: [{ name: 'files_exist' }] });
  });

  test.each([part, task('again', { type: 'planning' })])('end at a depth: %j', async (phase) => {
    let level = await propose([phase]);
    for (let depth = 0; level.phases && depth < 20; depth++) {
      const planner = level.phases[0].children[0] ?? level.phases[0];
      level = await read([{ ...phase, id: `n${depth}` }], { ...level, planner });
    }
    expect(level.errors).toMatch(/nested/);
  });

  test("a folder's sub-project is the user's, and keeps its own keys and files", async () => {
    const files = {
      'sub-projects/hal/phases.yaml': [command('gpio', { secrets: ['BOARD_KEY'] })],
      'sub-projects/hal/pins.txt': 'PA0',
    };
    const { phases, projects, store } = await propose([part], { files });
    expect(phases[0].children).toMatchObject([{ id: 'plan/hal/gpio', secrets: ['BOARD_KEY'] }]);
    expect(store.trees.get(projects['sub-projects/hal'].shared)).toEqual({ 'pins.txt': 'PA0' });
    const thief = command('a', { input: 'sub-projects/hal/pins.txt' });
    expect((await propose([thief], { files })).errors).toMatch(/matches no file/);
  });
});
