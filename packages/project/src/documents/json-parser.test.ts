import { forSeeds, randomText } from '../../../../tests/support/random.ts';
import { DEFAULT_LIMITS } from '../settings/settings.ts';
import { parseDocument } from './document.ts';
import { parseJson } from './json-parser.ts';
import { parseYaml } from './yaml-parser.ts';

const SCALARS = ['a', 'größe', '01', '', 'a: b', '"\\', 'f\ng\t', 0, -3, 1.5, 1e21, true, null];

function randomValue(random, depth = 0) {
  const kind = random.below(depth > 3 ? 2 : 4);
  if (kind < 2) return random.pick(SCALARS);
  const items = random.times(4, () => randomValue(random, depth + 1));
  return kind === 2 ? items : Object.fromEntries(items.map((item, n) => [`k${n}`, item]));
}

const randomJson = (random) =>
  JSON.stringify({ root: randomValue(random), last: [1] }, null, random.pick([0, 2, '\t']));

test('JSON gives the nodes that the YAML parser gives for it', () =>
  forSeeds(500, (random) => {
    const text = randomJson(random);
    expect(parseJson(text, DEFAULT_LIMITS)).toEqual(parseYaml(text, DEFAULT_LIMITS));
  }));

test('a damaged text is taken exactly if JSON.parse takes it, and means the same', () =>
  forSeeds(2000, (random) => {
    const whole = randomJson(random);
    const at = random.below(whole.length);
    const damage = random.pick(['', ...'[]{}:"\\\t\n-.e0, ', randomText(random)]);
    const text = whole.slice(0, at) + damage + whole.slice(at + 1);
    let expected;
    try {
      expected = JSON.parse(text);
    } catch {
      return expect(parseJson(text, DEFAULT_LIMITS)).toEqual(expect.any(Number));
    }
    expect(parseJson(text, DEFAULT_LIMITS)).not.toEqual(expect.any(Number));
    const { value, problems } = parseDocument(text, 'a.json', DEFAULT_LIMITS);
    if (problems.length > 0) expect(problems[0].message).toContain('given twice');
    else expect(value).toEqual(expected);
  }));

test('a number keeps its spelling, and "<<" is a key like any other', () => {
  const { value } = parseDocument('{"id": 1.10, "<<": 1}', 'a', DEFAULT_LIMITS, {
    keepSpelling: true,
  });
  expect(value).toEqual({ id: { value: 1.1, text: '1.10' }, '<<': 1 });
});
