import path from 'node:path';
import { createdDefinition, DEFAULT_LIMITS, loadProject } from '../../index.ts';
import { command, errorsOf, Link, load, loadPhases, task } from '../../testing/projects.ts';

const hal = { id: 'hal', type: 'sub-project' };
const folder = (settings = {}, phases = [command('gpio')]) => ({
  'sub-projects/hal/project.yaml': settings,
  'sub-projects/hal/phases.yaml': { phases },
});
const parent = {
  'agent.sh': 'true',
  'notes.md': 'notes',
  'skills/house/SKILL.md': 'rules',
  'project.yaml': {
    agents: { mine: { kind: 'command', command: 'sh "$HELIX_PROJECT_DIR/agent.sh"' } },
    config: { agent: 'mine', max_retries: 5, sandbox: { network: false }, budget: { tokens: 9 } },
  },
};

test("it inherits its parent's settings, can't leave its sandbox, and has its own files", async () => {
  const own = { sandbox: false, budget: { tokens: 5 }, agents: { mine: { model: 'small' } } };
  const files = { ...parent, ...folder(own, [task('gpio', { skills: 'house' })]) };
  const { phases, plan, tree } = await loadPhases([hal], files);
  const project = plan.projects['sub-projects/hal'];
  expect(phases.get('hal')).toMatchObject({
    budget: { tokens: 5 },
    children: [{ id: 'hal/gpio', maxRetries: 5, work: { agent: 'mine', skills: ['house'] } }],
  });
  expect(project.sandbox).toEqual({ network: false });
  expect(project.agents.mine).toMatchObject({ kind: 'command', model: 'small' });
  expect(Object.keys(tree(project.shared))).toEqual(['agent.sh']);
});

test('inherit_context brings files, and waits for the phase whose output it names', async () => {
  const own = { inherit_context: ['../notes.md', '../phases/01-spec/output/ADR-*.md'] };
  const list = [command('spec'), { ...hal, depends_on: [] }];
  const { phases, tree } = await loadPhases(list, { ...parent, ...folder(own) });
  const [gpio] = phases.get('hal').children;
  expect(phases.get('hal').dependsOn).toEqual(['spec']);
  expect(gpio.inputRules).toEqual([{ phase: 'spec', globs: ['ADR-*.md'], flattenInto: 'context' }]);
  expect(tree(gpio.files)).toEqual({ 'input/context/notes.md': 'notes' });
});

test.each([
  [{ inherit_context: '../../secret' }, /project.yaml:.*outside the parent/],
  [{ inherit_context: '../exam/*' }, /matches no file that attempts may see/],
  [{ inherit_context: '../phases/spek/output/*' }, /"spek".*Did you mean "spec"/],
  [{ inherit_context: '../phases/*/output/a' }, /must name one phase/],
  [{ inherit_context: ['../a/x', '../b/x'] }, /would both be input\/context\/x/],
  [{ repo: '.' }, /one repository/],
  [{ agent: 'nobody' }, /^sub-projects\/hal\/project.yaml:2:.*no agent "nobody"/],
])('%j is an error', async (own, expected) => {
  const files = { 'project.yaml': { hidden: 'exam' }, 'exam/a': '', 'a/x': '1', 'b/x': '2' };
  expect(await errorsOf([command('spec'), hal], { ...files, ...folder(own) })).toMatch(expected);
});

test('one that is only listed runs after all phases, or is a warning if it has no folder', async () => {
  const files = { 'project.yaml': { sub_projects: ['hal', 'ghost'] }, ...folder() };
  const { phases, warnings } = await loadPhases([command('a'), command('b')], files);
  expect([...phases.keys()]).toEqual(['a', 'b', 'hal']);
  expect(phases.get('hal').dependsOn).toEqual(['a', 'b']);
  expect(warnings).toEqual([expect.stringMatching(/"ghost" has no folder/)]);
});

test('with no folder it needs a description, and what HELIX created is no folder', async () => {
  expect(await errorsOf([hal])).toMatch(/no sub-projects\/hal\/phases.yaml/);
  const created = Object.entries(
    createdDefinition({ name: 'hal', parent: 'p', description: 'Old' }),
  );
  const files = Object.fromEntries(
    created.map(([name, text]) => [`sub-projects/hal/${name}`, text]),
  );
  const { phases } = await loadPhases([{ ...hal, description: 'New' }], files);
  expect(phases.get('hal').children).toMatchObject([{ id: 'hal/plan', work: { request: 'New' } }]);
});

test('it is neither nested past the limit nor reached through a link that leaves', async () => {
  const inner = { 'sub-projects/hal/sub-projects/hal/phases.yaml': [command('x')] };
  const limits = { subProjectDepth: 1 };
  expect(await errorsOf([hal], { ...folder({}, [hal]), ...inner }, { limits })).toMatch(/deeper/);
  expect(await errorsOf([hal], { 'sub-projects/hal': new Link('../..') })).toMatch(/leads out/);
  expect(await errorsOf([hal], { 'sub-projects/hal': new Link('..') })).toMatch(/has no sub-pro/);
});

test("run alone, it has its parent's settings and published outputs", async () => {
  const { folder: root, store } = await load({
    ...parent,
    ...folder({ inherit_context: '../phases/01-spec/output/*.md' }, [task('gpio')]),
    'phases.yaml': [command('spec'), hal],
    'phases/spec/output/ADR-1.md': 'decided',
  });
  const options = { freezer: store, limits: DEFAULT_LIMITS };
  const { plan, problems } = await loadProject(path.join(root, 'sub-projects/hal'), options);
  expect(problems).toEqual([]);
  expect(plan).toMatchObject({ budget: { tokens: 9 }, phases: [{ work: { agent: 'mine' } }] });
  expect(store.trees.get(plan.phases[0].files)).toEqual({ 'input/context/ADR-1.md': 'decided' });
});
