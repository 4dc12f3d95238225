import {
  copyExample,
  helixForFile,
  phaseOf,
  readOutput,
  readText,
  statusesOf,
  writeFiles,
} from '../support/index.ts';

const helix = await helixForFile();

function edit(project, file, from, to) {
  writeFiles(project, { [file]: readText(project, file).replace(from, to) });
}

test('the quickstart has no warning', async () => {
  const { code, stdout, stderr } = await helix.cli(['validate', copyExample('quickstart')]);
  expect(code).toBe(0);
  expect(stdout + stderr).not.toMatch(/\.yaml:\d/);
});

test('it corrects a sentence, and --resume redoes only the demo for another', async () => {
  const project = copyExample('quickstart');
  const events = await helix.events((await helix.run(project)).job_id);
  const steps = events.filter(({ name }) => name === 'phase_start' || name === 'phase_complete');
  // The two counts start before either ends.
  expect(steps.slice(0, 2).map(({ name }) => name)).toEqual(['phase_start', 'phase_start']);
  expect(readOutput(project, 'demo', 'corrected.txt')).toBe(
    'the ferry brings apples to the harbour\n',
  );

  edit(project, 'phases.yaml', 'appels', 'braed');
  const job = await helix.run(project, { flags: ['--resume'] });
  expect(job.phases.map((phase) => phase.reused)).toEqual([true, true, true, false]);
  expect(readOutput(project, 'demo', 'corrected.txt')).toContain('brings bread');
});

test('its gate catches the bug that its README suggests', async () => {
  const project = copyExample('quickstart');
  edit(project, 'src/speller.mjs', /if \(tail\.length > 1\).*/, '');

  const job = await helix.run(project, { code: 1 });

  expect(statusesOf(job)).toMatchObject({ build: 'failed', demo: 'skipped' });
  expect(phaseOf(job, 'build').gates.at(-1)).toMatchObject({ gate: 'tests_pass', passed: false });
});
