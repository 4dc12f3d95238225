import { command, errorsOf, loadPhases, task } from '../../testing/projects.ts';
import { shippedFile } from './config-file.ts';

const QA = 'config/prompts/pr-quality-gate-qa.md';
const panel = (more = {}) => ({ id: 'review', type: 'review', reviewers: ['qa'], ...more });
const items = (more = {}) => ({ type: 'scored_items', file: 'a.json', field: 'text', ...more });

test("a panel needs no task of its own, and may have a project's own reviewer", async () => {
  const own = shippedFile(QA).text.replace('QA reviewer', 'speed reviewer');
  const { phases } = await loadPhases(
    [task('dev', { type: 'development' }), panel({ reviewers: ['qa', 'speed'] })],
    { 'config/prompts/pr-quality-gate-speed.md': own },
  );
  expect(phases.get('review')).toMatchObject({
    work: null,
    merge: 'panel',
    gates: [{ type: 'review_panel' }],
    rework: { phase: 'dev' },
    panel: { reviewers: [{ name: 'qa' }, { name: 'speed', prompt: own.trim() }] },
  });
});

test('a panel refuses a prompt that fails the lint, by file and line', async () => {
  const damaged = shippedFile(QA).text.replace('is never CRITICAL_FAIL', 'is fine');
  const line = damaged.split('\n').indexOf('## Verdict Thresholds') + 1;
  expect(await errorsOf([panel()], { [QA]: damaged })).toMatch(
    new RegExp(`^${QA}:${line}:1 a panel refuses this prompt \\(docs-exemption\\)`),
  );
});

test("a command's batch is repaired by the project's agent and model", async () => {
  const config = { agent: 'codex', model: 'small' };
  const { phases } = await loadPhases([command('a', { gates: [items()] })], {
    'project.yaml': { config },
  });
  expect(phases.get('a')).toMatchObject({ merge: 'items', gates: [{ options: config }] });
});

test('a slip in a placeholder is named before the batch is made', async () => {
  const template = '{source} {text} {box.width} to {langauge}';
  const gate = items({ prompt_template: template, vars: { language: 'German' } });
  const { warnings } = await loadPhases([task('a', { gates: [gate] })]);
  expect(warnings).toEqual([expect.stringMatching(/\{langauge\}.*Did you mean \{language\}/)]);
});

test.each([
  [panel({ reviewers: ['securty'] }), /has no prompt.*Did you mean "security"/],
  [panel({ reviewers: ['qa', 'qa'] }), /named twice/],
  [panel({ reviewers: ['../qa'] }), /can't be a reviewer's name/],
  [panel({ reviewers: [] }), /reviewers is empty/],
  [panel({ run: 'true' }), /of type review that has no run/],
  [task('a', { gates: ['review_panel'] }), /needs a panel/],
  [command('a', { gates: [items({ fallback: 'codx' })] }), /Did you mean "codex"/],
  [command('a', { gates: [items(), items()] }), /one batch/],
  [command('a', { gates: [items({ min_pass: 90 })] }), /share from 0 to 1/],
  [
    command('a', { gates: [items({ agent: 'codex', model: 'unpriced' })], budget: { usd: 1 } }),
    /can't be kept/,
  ],
])('refuses %j', async (phase, error) => {
  expect(await errorsOf([phase])).toMatch(error);
});
