// Files as the earlier HELIX's projects have them, and as a template leaves them.
import fs from 'node:fs';
import { installedPath } from '../installation.ts';
import { errorsOf, load, loadPhases, task } from '../testing/projects.ts';

test("a phase's config gives the keys that the phase itself leaves open", async () => {
  const config = { model: 'opus', max_retries: 5, skills: ['helix'] };
  const { phases, warnings } = await loadPhases([task('a', { config, max_retries: 1 })]);
  expect(phases.get('a')).toMatchObject({
    work: { model: 'opus', skills: ['helix'] },
    maxRetries: 1,
  });
  expect(warnings).toEqual([]);
});

test.each([
  ['pytest tests/x.py -v', true],
  ['PYTHONPATH=src python3 -m pytest', true],
  ['npm run test:unit', true],
  ['./run-tests.sh', true],
  ['tests/x.py', false],
  ['./tests/x.py', false],
  ['make a request', false],
  ['test_parse and not slow', false],
])('test: %j is a command: %j', async (text, isCommand) => {
  const { phases } = await loadPhases([
    task('a', { quality_gate: { type: 'tests_pass', test: text } }),
  ]);
  const { command, folder, test } = phases.get('a').gates[0].options;
  expect({ command, folder, test }).toEqual(
    isCommand ? { command: text, folder: '.' } : { test: text },
  );
});

test('an input that an earlier phase declares as its output comes from that phase', async () => {
  const writer = task('a', { output: { files: ['new/src/x.py', 'docs/*.md'] } });
  const reader = task('b', { input: { files: ['new/src/x.py', 'docs/y.md'] }, depends_on: [] });
  const { phases } = await loadPhases([writer, reader]);
  expect(phases.get('b')).toMatchObject({
    dependsOn: ['a'],
    inputRules: [
      { phase: 'a', globs: ['new/src/x.py'] },
      { phase: 'a', globs: ['docs/y.md'] },
    ],
  });
  expect(await errorsOf([reader, writer])).toMatch(/matches no file/);
});

test.each(['config/templates/simple', 'examples/firmware'])(
  'the sample request of %s gives way to a description that the user wrote',
  async (template) => {
    const shipped = (name) => fs.readFileSync(installedPath(template, name), 'utf8');
    const sample = shipped('request.md');
    const requestWith = async (request, project) => {
      const files = { 'request.md': request, 'project.yaml': project, 'phases.yaml': [task('a')] };
      return (await load(files)).phases.get('a').work.request;
    };
    expect(await requestWith(sample.replaceAll('\n', '\r\n'), { description: 'Mine.' })).toBe(
      'Mine.',
    );
    expect(await requestWith('Edited.', { description: 'Mine.' })).toBe('Edited.');
    expect(await requestWith(sample, shipped('project.yaml'))).toBe(sample.trim());
  },
);
