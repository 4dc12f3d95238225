import { useTrials } from '../testing/trial.ts';

const { result } = useTrials();

const PADDING = 'x'.repeat(300 * 1024);
const yaml = (text) => `${text}\n# ${PADDING}\n`;
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

describe('a file that is parsed on a thread', () => {
  test('has its syntax checked, beside the small ones', async () => {
    const output = { 'a.yaml': yaml('a: 1\nb: c: d'), 'b.js': `// ${PADDING}\n`, 'c.json': '{' };
    const { details } = await result('syntax_check', { output });
    expect(details.checked).toBe(3);
    expect(details.errors.map(({ file, line }) => `${file}:${line}`)).toEqual([
      'a.yaml:2',
      'c.json:1',
    ]);
  });

  test('is held to a schema and to those that it refers to', async () => {
    const gate = { type: 'json_schema', file: '*.yaml', schema: 'main.json' };
    const shared = {
      'main.json': { additionalProperties: { $ref: 'count.json' } },
      'count.json': { type: 'integer' },
    };
    const output = { 'good.yaml': yaml('a: 1'), 'bad.yaml': yaml('a: 1\nb: no\nc: no') };
    expect((await result(gate, { shared, output })).details.errors).toEqual([
      'bad.yaml:2 /b must be integer',
      'bad.yaml:3 /c must be integer',
    ]);
  });

  test('gives a gate its values, or its fault with the line', async () => {
    const gate = { type: 'review_approved', file: 'review.yaml' };
    const review = (text) => result(gate, { output: { 'review.yaml': yaml(text) } });
    expect(await review('status: approved')).toMatchObject({ passed: true });
    expect((await review('status: a\nstatus: b')).message).toMatch(/review.yaml:2:1 .*twice/);
  });
});

test.each([
  ['review_approved', 'review.json'],
  [{ type: 'json_schema', file: 'a.json', schema: { items: { $ref: '#' } } }, 'a.json'],
  [{ type: 'scored_items', file: 'a.json', field: 'text' }, 'a.json'],
])('%j names the limit that a long JSON file is past', async (gate, file) => {
  const messageFor = async (text) => (await result(gate, { output: { [file]: text } })).message;
  expect(await messageFor(`\n${nested(300_000)}`)).toMatch(/json:2 .*limits.document_depth/);
  expect(await messageFor(`[${'[],'.repeat(1_100_000)}[]]`)).toMatch(/limits.document_bytes/);
});

test('YAML that is nested too deeply for the parser fails syntax_check as that', async () => {
  const { message } = await result('syntax_check', { output: { 'a.yaml': nested(10_000) } });
  expect(message).toContain('a.yaml:1 it is nested too deeply');
});
