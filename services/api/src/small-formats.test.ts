import { forSeeds, randomText } from '../../../tests/support/random.ts';
import { emit, readEmitted } from './delivery/publish/status-format.ts';
import { valuesIn } from './http/json-body.ts';

const text = (random) => random.times(2, () => randomText(random)).join('\n');
const scalar = (random) => random.pick([text(random), 'no', '01', 'plain', '{}', 7, true, null]);

test("a body's values are counted, and what only looks like one in a text is not", () =>
  forSeeds(300, (random) => {
    let made = 0;
    const value = (depth) => {
      made += 1;
      if (depth === 0 || random.chance(0.3)) return scalar(random);
      const items = [value(depth - 1), ...random.times(3, () => value(depth - 1))];
      if (random.chance(0.5)) return items;
      return Object.fromEntries(items.map((item, index) => [`${index}:${text(random)}`, item]));
    };
    const json = JSON.stringify(value(3), null, random.pick([0, 2]));
    expect(valuesIn(Buffer.from(json))).toBe(made - 1);
  }));

test('status.yaml is read back as it was written', () =>
  forSeeds(300, (random) => {
    const mapping = (depth) =>
      random.times(4, () => [
        random.pick([text(random), 'yes', '1.10', 'plan/hal']),
        depth > 0 && random.chance(0.4) ? mapping(depth - 1) : scalar(random),
      ]);
    const written = mapping(3);
    expect(readEmitted(emit(written))).toEqual(written);
  }));
