import fs from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import { parse } from 'yaml';
import { jsonSchemas } from '../../packages/project/src/json-schema/files.ts';
import { checkout, createHelix, readText, tempProject } from '../support/index.ts';
import { shippedYamlFiles } from '../support/shipped-yaml.ts';

const schemas = jsonSchemas();
const ajv = new Ajv({ allowUnionTypes: true, strictTypes: false, keywords: ['doNotSuggest'] });

function errorsOf(name: string, text: string) {
  const fits = ajv.compile(schemas[name]);
  return fits(parse(text, { merge: true })) ? null : fits.errors;
}

/** The schema that an editor would load for the file. */
function pointedAt(file: string) {
  const [, target] = /^# yaml-language-server: \$schema=(.+)$/m.exec(readText(file)) ?? [];
  return JSON.parse(readText(path.resolve(path.dirname(file), target ?? 'run `pnpm schemas`')));
}

test('config/schemas is up to date; `pnpm schemas` makes it so', () => {
  const folder = path.join(checkout, 'config/schemas');
  const stored = fs
    .readdirSync(folder)
    .map((file) => [path.basename(file, '.json'), JSON.parse(readText(folder, file))]);
  expect(Object.fromEntries(stored)).toEqual(schemas);
});

test.each(shippedYamlFiles())('$file points to its schema, and fits it', ({ file, schema }) => {
  expect(schema).not.toBeNull();
  expect(pointedAt(path.join(checkout, file)).title).toBe(`HELIX ${schema}.yaml`);
  expect(errorsOf(schema, readText(checkout, file))).toBeNull();
});

test.each([
  ['phases', '[{id: 01, run: true, depends_on: a, output: x, input_from: [a, {b: "*.c"}]}]', true],
  ['phases', '[{id: a, quality_gate: {type: tests_pass, test_command: make}}]', true],
  ['phases', '[{id: a, gates: [mine, {command: make}], ssh: pi, bench: {each: [f4]}}]', true],
  ['phases', '[{id: a, steps: [reset, {flash: a.elf}, {can: {send: "123#AB"}}]}]', true],
  ['phases', '[{id: a, dependson: b}]', false],
  ['phases', '[{run: make}]', false],
  ['phases', '[{id: a, max_retries: -1}]', false],
  ['phases', '[{id: a, gates: [{type: tests_pass, min_test: 1}]}]', false],
  ['phases', '[{id: a, steps: [{serial: {expct: PONG}}]}]', false],
  ['project', '{repo: .., setup: false, config: {sandbox: true, notify: {run: say}}}', true],
  ['project', '{agents: {mine: {kind: shell}}}', false],
  ['project', '{config: {budget: {dollars: 5}}}', false],
  ['repository', '{checks: make, env: {N: 1}, tests: [t/**], setup: {run: x}, hidden: a}', true],
  ['repository', '{cheks: make}', false],
  ['lab', '{benches: [{name: a, ssh: pi, serial: {console: /dev/ttyUSB0}}]}', true],
  ['lab', '{benches: [{name: a, probe: {driver: jlink}}]}', false],
  ['steps', '{steps: [{wait: 2s}, {reset: }]}', true],
  ['plan', '{decomposed_phases: [{description: no id}]}', false],
  ['spec', '{meta: {domain: x}}', false],
  ['helix', '{port: 8100, allowed_roots: [/srv], limits: {tree_bytes: 8GiB}}', true],
  ['helix', '{limits: {retention: 3}}', false],
])('%s.yaml %s fits: %s', (name, text, fits) => {
  expect(errorsOf(name, text) === null).toBe(fits);
});

describe('on the command line', () => {
  test('a new project has its own schemas, which a fresh checkout of it can get back', async () => {
    const helix = await createHelix();
    await helix.json(['project', 'create', 'demo', '--type', 'simple']);
    const project = path.join(helix.env.HOME, 'projects/demo');
    expect(pointedAt(`${project}/project.yaml`).title).toBe('HELIX project.yaml');
    fs.rmSync(`${project}/.helix`, { recursive: true });
    await helix.json(['schemas', 'demo']);
    expect(pointedAt(`${project}/phases.yaml`).title).toBe('HELIX phases.yaml');
    expect(readText(project, 'phases.yaml')).not.toContain(checkout);
  });

  test('plan --format mermaid draws the graph, and keeps odd ids as text', async () => {
    const project = tempProject([
      { id: 'end', run: 'true', depends_on: [] },
      { id: 'a"] --> b', run: 'true', depends_on: 'end', estimated_duration: '1h' },
      { id: 'quick', run: 'true', depends_on: 'end' },
    ]);
    const { stdout } = await (await createHelix()).cli(['plan', project, '--format', 'mermaid']);
    expect(stdout.split(/\n */)).toEqual([
      'flowchart TD',
      'p0["end"]',
      'p1["a#34;#93; --#62; b"]',
      'p2["quick"]',
      'p0 ==> p1',
      'p0 --> p2',
      '',
    ]);
  });
});
