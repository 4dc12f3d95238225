import { dependenciesFirst, inWaves } from './order.ts';

const graph = (edges) =>
  Object.entries<string>(edges).map(([id, dependsOn]) => ({ id, dependsOn: [...dependsOn] }));
const ids = (nodes) => nodes.map(({ id }) => id).join('');

test('nodes come in the order in which they become ready, and a wave keeps the order given', () => {
  const nodes = graph({ e: 'ac', d: 'b', c: 'a', a: '', b: '' });
  expect(ids(dependenciesFirst(nodes))).toBe('abcde');
  expect(inWaves(nodes).map(ids)).toEqual(['ab', 'dc', 'e']);
});

test('an unknown id holds nothing up, and a cycle holds up all behind it', () => {
  const nodes = graph({ a: 'x', b: 'ac', c: 'b', d: 'c', e: 'aa' });
  expect(ids(dependenciesFirst(nodes))).toBe('ae');
  expect(inWaves(nodes).map(ids)).toEqual(['a', 'e']);
});
