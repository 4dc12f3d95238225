import { DEFAULT_LIMITS } from '../../settings/settings.ts';
import { command, errorsOf, loadPhases, task } from '../../testing/projects.ts';
import { parseItemList } from './item-list.ts';

const parse = (path, text, fields = []) => parseItemList({ path, text }, fields, DEFAULT_LIMITS);

test.each([
  ['l.txt', ' a b \r\n\r\nc', ['a b', 'c']],
  ['l.txt', '', []],
  ['l', '["a", null, {"b": 1}]', ['a', null, { b: 1 }]],
  ['l.json', '[12345678901234567890, {"n": 1.0}]', ['12345678901234567890', { n: 1 }]],
  ['l.jsonl', '{"a": 1}\n\n"b"\n', [{ a: 1 }, 'b']],
])('%s with %j is the list %j', (path, text, items) => {
  expect(parse(path, text)).toEqual({ items });
});

test.each([
  ['l.txt', '["a",\n"b"', /^l.txt:2 .*ends too early/],
  ['l.json', 'a\nb', /Put text in double quotes/],
  ['l.json', '{"items": []}', /must be a JSON list/],
  ['l.json', ' ', /Write \[\] for a list with no items/],
  ['l.jsonl', '1\n{"a" 1}', /^l.jsonl:2 .*colon is missing/],
  ['l.json', '["a\\u0000"]', /number 1, that has a NUL/],
  ['l.txt', 'a\n'.repeat(10_001), /10,001 items, and the limit is 10000/],
])('refuses the list of case %#', (path, text, error) => {
  expect(parse(path, text)).toEqual({ error: expect.stringMatching(error) });
});

test.each(['list/l.json', 'list/output/l.json', 'phases/list/output/l.json'])(
  '%s makes the phase wait for the list, which its writer must get right',
  async (source) => {
    const { phases } = await loadPhases([
      command('list', { depends_on: [] }),
      task('each', { for_each: source, prompt: '{{item.name}}' }),
    ]);
    expect(phases.get('each')).toMatchObject({
      dependsOn: ['list'],
      forEach: { file: { phase: 'list', path: 'l.json' } },
    });
    expect(phases.get('list').gates).toMatchObject([
      { type: 'list_valid', options: { list: 'l.json', fields: ['{{item.name}}'] } },
    ]);
  },
);

test.each([
  [{ for_each: 'lsit/l.json' }, /Did you mean "list"/],
  [{ for_each: 'list' }, /must be a list, params.NAME, or a file/],
  [{ for_each: 'params.x' }, /no parameter "x"/],
  [{ for_each: null }, /for_each is empty/],
  [{ for_each: ['a'], prompt: '{{item.name}}' }, /no value for \{\{item.name\}\}/],
  [{ for_each: ['a'], type: 'planning' }, /writes a plan/],
  [{ when: null }, /when is empty/],
  [{ when: 'test {{params.a}} = b' }, /only in prompts/],
  [{ candidates: 0 }, /from 1 to 20/],
  [{ candidates: ['codex', 'gemnii'] }, /Did you mean "gemini"/],
  [{ candidates: ['codex'], run: 'true' }, /must be a number/],
  [{ candidates: 2, pick: 'best' }, /one of first, smallest, person/],
  [{ candidates: 2, type: 'review', reviewers: ['qa'] }, /one agent or command/],
  [{ pick: 'first' }, /pick needs candidates/],
  ...Object.entries({
    wehn: 'when',
    if: 'when',
    foreach: 'for_each',
    sandbx: 'sandbox',
    buget: 'budget',
    candidate: 'candidates',
  }).map(([slip, key]) => [{ [slip]: 1 }, new RegExp(`Did you mean "${key}"`)]),
  [{ budget: { usd: 1, tokns: 5 } }, /Did you mean "tokens"/],
  [{ gates: [{ command: 'true', when: 'false' }] }, /"when" is a key of a phase/],
])('refuses %j', async (keys, error) => {
  expect(await errorsOf([command('list'), task('a', keys)])).toMatch(error);
});
