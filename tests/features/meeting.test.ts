import fs from 'node:fs';
import path from 'node:path';
import {
  commandAgent,
  helixForFile,
  phaseOf,
  readLines,
  readOutput,
  readText,
  statusesOf,
  tempFolder,
  tempProject,
} from '../support/index.ts';

const helix = await helixForFile();

const LISTS = ['findings', 'requirements', 'constraints', 'recommendations', 'open_questions'];
const ANALYSIS = JSON.stringify(Object.fromEntries(LISTS.map((name) => [name, [`some ${name}`]])));
const ANALYSE = `echo '${ANALYSIS}' > output/analysis.json`;

const team = (expert: string, consultant: string) =>
  commandAgent(`cat > output/prompt
case $HELIX_PHASE_ID in *-expert) ${expert} ;; *) ${consultant} ;; esac`);

const record = (project: string, ...parts: string[]) =>
  path.join(project, 'phases/consultant/meeting', ...parts);
const selectionOf = (project: string) =>
  JSON.parse(readText(record(project, 'phase-1-selection/expert-selection.json')));

test('experts work side by side, are checked, and sit out a rejected synthesis', async () => {
  const trace = tempFolder();
  // Neither expert can finish before the other has begun.
  const expert = `echo $HELIX_PHASE_ID >> ${trace}/experts
    until [ $(sort -u ${trace}/experts | wc -l) -ge 2 ]; do sleep 0.05; done
    if [ $HELIX_PHASE_ID$HELIX_ATTEMPT = consultant/pdm-expert1 ]
    then echo '{"findings": "none"}' > output/analysis.json; else ${ANALYSE}; fi`;
  const consultant = '[ $HELIX_ATTEMPT = 1 ] || ls input/*/analysis.json > output/ADR-1.md';
  const project = tempProject(
    [{ id: 'consultant', type: 'consultant', output: 'ADR', gates: [] }],
    {
      'request.md': 'Die Stücklisten sollen zum Drehgeber passen.',
      ...team(expert, consultant),
    },
  );

  const job = await helix.run(project);
  expect(job.phases.map(({ phase_id, attempts }) => [phase_id, attempts])).toEqual([
    ['consultant', 2],
    ['consultant/pdm-expert', 2],
    ['consultant/encoder-expert', 1],
  ]);
  expect(selectionOf(project)).toEqual({
    selected_by: 'keywords',
    experts: ['pdm', 'encoder'],
    keywords: { pdm: ['Stückliste'], encoder: ['Drehgeber'] },
  });
  expect(readText(record(project, 'phase-2-analysis/pdm-expert/output/prompt'))).toMatch(
    /expert in product data[^]*pdm\/SKILL.md[^]*must have required property 'requirements'/,
  );
  expect(readLines(record(project, 'phase-3-synthesis'), 'ADR-1.md')).toEqual([
    'input/encoder-expert/analysis.json',
    'input/pdm-expert/analysis.json',
  ]);

  const resumed = await helix.run(project, { flags: ['--resume'] });
  expect(resumed.phases.map(({ reused }) => reused)).toEqual([true, true, true]);
  expect(readLines(trace, 'experts')).toHaveLength(3);
});

test('a request that an earlier phase writes chooses the experts, and is in their prompts', async () => {
  const project = tempProject(
    [
      { id: 'intake', run: 'cp "$HELIX_PROJECT_DIR/wish.txt" output/request.md' },
      { id: 'consultant', type: 'consultant', input_from: { intake: ['request.md'] }, gates: [] },
    ],
    { 'wish.txt': 'Deploy it with Docker.', ...team(ANALYSE, 'true') },
  );
  const experts = () => fs.readdirSync(record(project, 'phase-2-analysis'));

  expect(Object.keys(statusesOf(await helix.run(project)))).toEqual([
    'intake',
    'consultant',
    'consultant/infrastructure-expert',
  ]);
  expect(experts()).toEqual(['infrastructure-expert']);
  expect(readText(record(project, 'phase-2-analysis', experts()[0], 'output/prompt'))).toContain(
    'Deploy it with Docker.',
  );
  const same = await helix.run(project, { flags: ['--resume'] });
  expect(same.phases.map(({ reused }) => reused)).toEqual([true, true, true]);

  fs.writeFileSync(path.join(project, 'wish.txt'), 'Is a haiku possible?');
  const alone = await helix.run(project, { flags: ['--resume'] });
  expect(phaseOf(alone, 'consultant').reused).toBe(false);
  expect(selectionOf(project).experts).toEqual([]);
  expect(experts()).toEqual([]);
  expect(readOutput(project, 'consultant', 'prompt')).toContain('Is a haiku possible?');
});
