import { ADR, spec } from '../testing/samples.ts';
import { useTrials } from '../testing/trial.ts';

const { ending, result } = useTrials();

describe('files_exist', () => {
  test('with no names, the phase must have written something', async () => {
    expect((await result('files_exist', { output: { a: 'x' } })).passed).toBe(true);
    expect((await result('files_exist', { output: { a: '' } })).passed).toBe(false);
    expect((await result('files_exist', { ancestors: { b: { a: 'x' } } })).passed).toBe(false);
  });
});

describe('spec_complete', () => {
  test('names the missing fields in order', async () => {
    const output = { 'spec.yaml': { meta: { domain: ' ' }, request: { original: 'x' } } };
    expect((await result('QG1_SPEC_COMPLETE', { output })).details.missing_fields).toEqual([
      'meta.domain',
      'implementation.files_to_create',
      'implementation.acceptance_criteria',
    ]);
  });

  test('gives the line of broken YAML', async () => {
    const output = { 'spec.yaml': 'meta:\n  domain: a: b\n' };
    expect((await result('spec_complete', { output })).message).toContain('spec.yaml:2');
  });
});

describe('files_created', () => {
  const missing = async (trial) => (await result('files_created', trial)).details.missing;
  const shared = { 'spec.yaml': spec(['project.py']) };

  test("reads the nearest ancestor's spec, else the project's, and never the phase's own", async () => {
    const output = { 'spec.yaml': spec(['spec.yaml']) };
    const ancestors = {
      far: { 'spec.yaml': spec(['far.py']) },
      near: { 'spec.yaml': spec(['near.py']) },
    };
    expect(await missing({ shared, ancestors, output })).toEqual(['near.py']);
    expect(await missing({ shared, output })).toEqual(['project.py']);
    expect((await result('files_created', { output })).passed).toBe(false);
  });

  test('finds files anywhere in the tree, empty ones too, but takes no folder for one', async () => {
    const ancestors = {
      plan: { 'spec.yaml': spec(['./a.py', 'output/b/__init__.py', 'b']), 'a.py': 'x' },
    };
    expect(await missing({ ancestors, output: { 'b/__init__.py': '' } })).toEqual(['b']);
  });

  test('a name that ends in a slash means a folder with a file in it', async () => {
    const ancestors = { plan: { 'spec.yaml': spec(['data/', './output/data/raw/', 'dat/']) } };
    expect(await missing({ ancestors, output: { 'data/raw/.gitkeep': '' } })).toEqual(['dat/']);
  });

  test("falls back on an ADR's lists", async () => {
    const adr = ADR.replace('status:', 'files: { create: [a.c], docs: [a.md] }\nstatus:');
    expect(await missing({ ancestors: { plan: { 'ADR-1.md': adr } } })).toEqual(['a.c', 'a.md']);
  });
});

test('docs_complete wants the phase itself to write a page if the spec names none', async () => {
  const ancestors = { plan: { 'spec.yaml': spec(['a.py']), 'README.md': '# Old' } };
  expect((await result('docs_complete', { ancestors })).passed).toBe(false);
  expect((await result('docs_complete', { ancestors, output: { 'a.md': '# A' } })).passed).toBe(
    true,
  );
});

describe('review_approved', () => {
  test.each([
    [{ approved: true }, 'passed'],
    [{ status: ' APPROVED ', approved: true }, 'passed'],
    [{ status: 'changes_requested' }, 'upstream'],
    [{ status: 'not approved' }, 'upstream'],
    [{ approved: false }, 'upstream'],
    [{ approved: true, status: 'changes_requested' }, 'own'],
    [{ approved: false, status: 'approved' }, 'own'],
    [{ approved: 'true' }, 'own'],
    [{ status: 'pending' }, 'own'],
    [['approved'], 'own'],
    ['{"status": "rejected", "status": "approved"}', 'own'],
    ['{"status": "approved"', 'own'],
    ['status: approved', 'own'],
  ])('%j is %s', async (review, expected) => {
    const { passed, blame } = await result('review_approved', {
      output: { 'review.json': review },
    });
    expect(passed ? 'passed' : blame).toBe(expected);
  });

  test('takes feedback from the first field that has any', async () => {
    const output = { 'review.json': { approved: false, feedback: [], issues: [{ line: 3 }] } };
    expect((await result('review_approved', { output })).details).toEqual({
      feedback: [{ line: 3 }],
    });
  });

  test("an earlier phase's approval does not count", async () => {
    const ancestors = { first: { 'review.json': { approved: true } } };
    expect(await result('review_approved', { ancestors })).toMatchObject({
      passed: false,
      blame: 'own',
    });
  });
});

describe('adr_valid', () => {
  const check = (text, gate: unknown = 'adr_valid') =>
    result(gate, { output: { 'ADR-1.md': text } });

  test.each([
    [
      'German and numbered headings',
      ADR.replace('Context', '1. Kontext').replace('Decision', '**Entscheidung**'),
    ],
    ['an underlined heading', ADR.replace('## Context', 'Context\n-------\n')],
    [
      'a status in lower case and a ticked box',
      ADR.replace('Proposed', 'accepted').replace('[ ]', '[x]'),
    ],
  ])('passes %s', async (_what, text) => expect((await check(text)).passed).toBe(true));

  test.each([
    [
      'a heading in a code block',
      ADR.replace('## Consequences', '```\n## Consequences\n```'),
      'Consequences',
    ],
    [
      'a heading in a comment',
      ADR.replace('## Consequences', '\n<!--\n## Consequences\n-->'),
      'Consequences',
    ],
    ['a heading that only starts alike', ADR.replace('Decision', 'Decision Drivers'), 'Decision'],
    ['a checkbox in a code block', ADR.replace('- [ ] It ticks.', '```\n- [ ] x\n```'), 'checkbox'],
    ['a blank title', ADR.replace('Clock', '" "'), 'ADR-1.md:3'],
    ['no front matter', ADR.slice(ADR.indexOf('##')), 'front matter'],
  ])('refuses %s', async (_what, text, culprit) => {
    expect(await check(text)).toMatchObject({
      passed: false,
      message: expect.stringContaining(culprit),
    });
  });

  test('MADR passes only if the gate asks for it', async () => {
    const madr =
      '# Clock\n## Context and Problem Statement\n## Decision Outcome\n### Consequences\n';
    expect((await check(madr)).passed).toBe(false);
    expect((await check(madr, { type: 'adr_valid', format: 'madr' })).passed).toBe(true);
  });

  test.each([
    ['```c\nint a;\n', /lies inside the code fence of line (\d+), which is never closed/],
    [
      '```md\n```c\nint a;\n```\n```\n',
      /never closed. The fence of line (\d+) has another inside it/,
    ],
    ['```c\nint a;\n', /the code fence of line (\d+), which is closed only on line/, '\n```\n'],
  ])('names the fence in %j that swallows a heading', async (code, cause, end = '') => {
    const text = ADR.replace('## Consequences', `\n${code}\n$&`) + end;
    const [, line] = cause.exec((await check(text)).message);
    expect(text.split('\n')[line - 1]).toBe(code.split('\n')[0]);
  });

  test('front_matter demands more keys', async () => {
    const gate = { type: 'adr_valid', front_matter: ['domain'] };
    const withDomain = (list) => ADR.replace('status:', `domain: ${list}\nstatus:`);
    expect((await check(withDomain('[pdm, api]'), gate)).passed).toBe(true);
    for (const text of [ADR, withDomain('[]')]) {
      expect((await check(text, gate)).message).toContain('needs a value for domain');
    }
  });

  test('there must be a record, and each must be valid', async () => {
    expect((await result('adr_valid')).passed).toBe(false);
    const output = { 'ADR-1.md': ADR, 'ADR-2.md': '# Later' };
    expect((await result('adr_valid', { output })).message).toContain('ADR-2.md');
  });
});

describe('json_schema', () => {
  const gate = { type: 'json_schema', file: 'a.yaml', schema: 'schema.json' };

  test.each([
    'http://json-schema.org/draft-07/schema#',
    'https://json-schema.org/draft/2020-12/schema',
  ])("reads the project's schema of %s, not the attempt's", async ($schema) => {
    const shared = { 'schema.json': { $schema, items: { type: 'string', format: 'date' } } };
    const output = { 'a.yaml': '- "2024-01-01"\n- soon\n', 'schema.json': {} };
    expect((await result(gate, { shared, output })).details.errors).toEqual([
      'a.yaml:2 /1 must match format "date"',
    ]);
  });

  test('a schema may refer to another file of the project', async () => {
    const shared = {
      'schema.json': { items: { $ref: 'parts/n.json' } },
      'parts/n.json': { type: 'integer' },
    };
    const output = { 'a.yaml': '- 1\n- two\n', 'parts/n.json': {} };
    const { details } = await result(gate, { shared, output });
    expect(details.errors).toEqual(['a.yaml:2 /1 must be integer']);
  });

  test.each([[{}], [{ 'schema.json': { type: 'strnig' } }]])(
    "a missing or broken schema is the project's fault",
    async (shared) => {
      const output = { 'a.yaml': '1', 'schema.json': {} };
      expect((await ending({ gates: [gate], shared, output })).kind).toBe('misconfigured');
    },
  );
});

test('unchanged compares with the tree that earlier phases left, and sees additions', async () => {
  const gate = { type: 'unchanged', files: ['tests/**'] };
  const trial = { shared: { 'tests/a': 'one' }, ancestors: { first: { 'tests/a': 'two' } } };
  expect((await result(gate, { ...trial, output: { 'tests/a': 'two' } })).passed).toBe(true);
  const output = { 'tests/a': 'one', 'tests/conftest.py': 'x' };
  expect((await result(gate, { ...trial, output })).details).toEqual({
    modified: ['tests/a'],
    removed: [],
    added: ['tests/conftest.py'],
  });
});

test('unchanged with except: tests frees tests and their data, but not what configures them', async () => {
  const gate = { type: 'unchanged', files: ['**'], except: 'tests' };
  const shared = { 'src/a.py': 'x' };
  const tests = { 'src/test_a.py': 'x', 'tests/data/a.txt': 'x' };
  expect((await result(gate, { shared, output: tests })).passed).toBe(true);
  const output = { ...tests, 'src/a.py': '', '.coveragerc': 'x' };
  expect((await result(gate, { shared, output })).details).toEqual({
    modified: ['src/a.py'],
    removed: [],
    added: ['.coveragerc'],
  });
});

describe('escalation_decision', () => {
  const decide = (decision) =>
    result(
      { type: 'escalation_decision', skills: ['can'] },
      { output: { 'decision.json': decision } },
    );

  test('turns a decision into advice', async () => {
    const decision = {
      action: 'Retry',
      hints: 'Mind the sign.',
      model: 'opus',
      skills: ['can'],
      fresh_start: true,
    };
    expect((await decide(decision)).advice).toEqual({
      handOver: false,
      hints: 'Mind the sign.',
      model: 'opus',
      skills: ['can'],
      freshStart: true,
    });
    expect((await decide({ action: 'hand_over' })).advice).toMatchObject({
      handOver: true,
      model: null,
    });
  });

  test.each([{ action: 'approve' }, { skills: ['magic'] }, { model: '--yolo' }, { spec: 'less' }])(
    'refuses %j',
    async (fields) => {
      const found = await decide({ action: 'retry', ...fields });
      expect([found.passed, found.advice]).toEqual([false, undefined]);
      expect(found.message).toContain(Object.keys(fields)[0]);
    },
  );
});
