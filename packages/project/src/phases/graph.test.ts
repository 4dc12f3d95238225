import { randomFrom, seeds } from '../../../../tests/support/random.ts';
import { confirmAncestors, nearestMarked, sortGraph } from './graph.ts';

function ancestorsOf(graph, node) {
  const found = new Set(graph[node]);
  for (const parent of found) for (const next of graph[parent]) found.add(next);
  return found;
}

/** Nodes depend on higher numbers, so that their order is not the order of the file. */
function randomDag(random, size) {
  return seeds(size).map((node) =>
    node === size - 1
      ? []
      : random.times(2, () => node + 1 + random.below(Math.min(6, size - node - 1))),
  );
}

test('a graph has an order or a real cycle, never both', () => {
  for (const seed of seeds(300)) {
    const random = randomFrom(seed);
    const graph = seeds(8).map(() => random.times(1 + (seed % 2), () => random.below(8)));
    const { order, cycles } = sortGraph(graph);
    const isOrdered = order.every((node, rank) =>
      graph[node].every((parent) => order.slice(0, rank).includes(parent)),
    );
    expect([seed, isOrdered, order.length === 8]).toEqual([seed, true, cycles.length === 0]);
    for (const { nodes } of cycles) {
      nodes.forEach((node, index) =>
        expect(graph[node]).toContain(nodes[(index + 1) % nodes.length]),
      );
    }
  }
});

test('ancestors agree with a plain search', () => {
  for (const seed of seeds(20)) {
    const graph = randomDag(randomFrom(seed), 70);
    const ancestors = seeds(70).map((node) => ancestorsOf(graph, node));
    const questions = seeds(70 * 70).map((n) => ({ node: n % 70, ancestor: Math.floor(n / 70) }));
    const confirmed = confirmAncestors(graph, sortGraph(graph).order, questions);
    const wrong = questions.filter((q) => confirmed.has(q) !== ancestors[q.node].has(q.ancestor));
    expect([seed, wrong]).toEqual([seed, []]);
  }
});

test('the nearest marked ancestor is the one that follows from all the others', () => {
  for (const seed of seeds(100)) {
    const graph = randomDag(randomFrom(seed), 20);
    const isMarked = (node) => node % 3 === 0;
    const nearest = nearestMarked(graph, sortGraph(graph).order, isMarked, seeds(20));
    for (const node of seeds(20)) {
      const marked = [...ancestorsOf(graph, node)].filter(isMarked);
      const expected = marked.find((one) =>
        marked.every((other) => other === one || ancestorsOf(graph, one).has(other)),
      );
      expect([seed, node, nearest.get(node)]).toEqual([seed, node, expected]);
    }
  }
});
