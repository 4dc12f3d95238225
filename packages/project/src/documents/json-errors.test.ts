import { randomFrom } from '../../../../tests/support/random.ts';
import { explainJson } from './json-errors.ts';

test.each([
  ['{"a": 1,\n}', 1, 'A comma is not allowed before }.'],
  ['[1\n 2]', 2, 'A comma is missing before `2`.'],
  ['{\na: 1}', 2, 'A key must be text in double quotes, but here is `a`.'],
  ["{'a': 1}", 1, "Text must be in straight double quotes, not in '."],
  ['[1, // one\n2]', 1, 'JSON has no comments.'],
  ['```json\n[]\n```', 1, 'A Markdown code fence is not JSON. Remove it.'],
  ['[None]', 1, 'Write null in place of None.'],
  ['[01]', 1, '`01` is not a number that JSON allows.'],
  ['["C:\\dir"]', 1, '\\d is no escape. Write a backslash as \\\\.'],
  ['["a\nb"]', 1, 'The text has no closing quote on its line. Write a line break as \\n.'],
  ['{"a": [1}', 1, '[ must be closed by ], not by }.'],
  ['{"a":\n[1,\n\n', 2, 'The file ends too early. A ] is missing.'],
  ['{}\n{}', 2, 'There is more text after the end of the value.'],
])('explains %j', (text, line, message) => {
  expect(explainJson(text)).toEqual({ line, message });
});

test('finds a fault in exactly the texts that JSON.parse refuses', () => {
  const random = randomFrom(1);
  const valid = '{"a": [1, -2.5e3, true, null, {}, []], "b\\n\\u00e9": {"c": "d"}}';
  const parses = (text) => {
    try {
      JSON.parse(text);
      return true;
    } catch {
      return false;
    }
  };
  const disagreements = [];
  for (let round = 0; round < 20_000; round++) {
    let text = valid;
    for (let edits = 1 + random.below(3); edits > 0; edits--) {
      const at = random.below(text.length + 1);
      const added = random.pick(['', '', ...'[]{},:"\\0e-. \n\t\u00a0/']);
      text = text.slice(0, at) + added + text.slice(at + random.pick([0, 1, 1, 9]));
    }
    if (parses(text) !== (explainJson(text) === null)) disagreements.push(text);
  }
  expect(disagreements).toEqual([]);
});
