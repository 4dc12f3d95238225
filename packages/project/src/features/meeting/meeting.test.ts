import { command, errorsOf, loadPhases } from '../../testing/projects.ts';

const consultant = (more = {}) => ({ id: 'c', type: 'consultant', ...more });

async function meeting(request, more = {}, files = {}) {
  const { phases } = await loadPhases([consultant(more)], { 'request.md': request, ...files });
  const [, ...experts] = phases.get('c').children;
  return { phase: phases.get('c'), experts, ids: experts.map(({ id }) => id) };
}

test('domain_experts takes the place of routing', async () => {
  expect((await meeting('Eine Stückliste')).ids).toEqual(['c/pdm-expert']);
  expect((await meeting('Eine Stückliste', { domain_experts: 'api' })).ids).toEqual([
    'c/api-expert',
  ]);
  expect((await meeting('Eine Stückliste', { domain_experts: [] })).ids).toEqual([]);
  const slip = consultant({ prompt: 'Decide.', domain_experts: ['encodr'] });
  expect(await errorsOf([slip])).toMatch(/no domain "encodr". Did you mean "encoder"/);
});

test("the consultant is told what to put under `domain` in the ADR's front matter", async () => {
  const roleFor = async (request, more?) => (await meeting(request, more)).phase.work.role;
  expect(await roleFor('Stücklisten in Docker')).toContain('`domain: [pdm, infrastructure]`');
  expect(await roleFor('Docker', { domain_experts: 'api' })).toContain('`domain: [api]`');
  expect(await roleFor('A haiku')).toContain('`domain: [general]`');
});

test("a project's own domains are laid over the shipped ones, with their skills", async () => {
  const domains = {
    tax: {
      keywords: ['Umsatzsteuer'],
      skill_path: 'skills/tax',
      consultant_prompt: 'Mind the law.',
    },
    pdm: { keywords: ['Warengruppe'] },
  };
  const files = { 'config/domain-routing.yaml': { domains }, 'skills/tax/SKILL.md': 'Rates' };
  const { experts } = await meeting('Umsatzsteuersätze je Warengruppe', {}, files);
  expect(experts.map(({ work }) => work)).toMatchObject([
    { skills: ['pdm'], role: expect.stringContaining('product data') },
    { skills: ['tax'], role: 'Mind the law.' },
  ]);
});

test("a domain's skill has its id by default, and a named one that is missing is a warning", async () => {
  const domains = { tax: {}, customs: { skill_path: 'skills/custom' }, law: {} };
  const { phases, warnings } = await loadPhases(
    [consultant({ prompt: 'Decide.', domain_experts: Object.keys(domains) })],
    { 'config/domain-routing.yaml': { domains }, 'skills/tax/SKILL.md': 'Rates' },
  );
  const [, ...experts] = phases.get('c').children;
  expect(experts.map(({ work }) => work.skills)).toEqual([['tax'], [], []]);
  expect(warnings).toEqual([expect.stringContaining('no skills/custom/SKILL.md')]);
});

test("experts have neither the consultant's checks nor its bench", async () => {
  const more = { output: ['phases.yaml'], requires_approval: true, tools: ['jtag'] };
  const { phase, experts } = await meeting('A REST API', more);
  expect(phase.work.skills).toEqual(expect.arrayContaining(['api', 'helix']));
  expect(experts).toMatchObject([
    { outputs: ['analysis.json'], requiresApproval: false, bench: null },
  ]);
});

test('a consultant that is a command holds no meeting', async () => {
  const list = [command('c', { type: 'consultant', domain_experts: ['api'] })];
  const { phases, warnings } = await loadPhases(list);
  expect(phases.get('c').children).toEqual([]);
  expect(warnings).toEqual([expect.stringContaining('domain_experts is ignored')]);
});
