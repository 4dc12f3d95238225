import { randomFrom, seeds } from '../../../../../tests/support/random.ts';
import { fillTemplate, unknownPlaceholders } from './item-template.ts';

const PIECES = ['{text}', '{{text}}', '{', '}', '$&', '$1', '\n', 'a'];
const textFrom = (random) => random.times(6, () => random.pick(PIECES)).join('');

test('a template is filled once, whatever the values hold', () => {
  for (const seed of seeds(200)) {
    const random = randomFrom(seed);
    const [text, other] = [textFrom(random), `{other}${textFrom(random)}`];
    expect(fillTemplate('<{other}|{text}>', { text, other })).toBe(`<${other}|${text}>`);
  }
});

test('only names in braces are placeholders', () => {
  const values = { box: { w: 3 }, none: null };
  const template = '{box.w}{none} {"a": {"b": 1}} {{name}} {} {1}';
  expect(fillTemplate(template, values)).toBe('3 {"a": {"b": 1}} {name} {} {1}');
  expect(unknownPlaceholders(`${template} {constructor} {box.h}`, values)).toEqual([
    'constructor',
    'box.h',
  ]);
});
