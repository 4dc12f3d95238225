// The order in which phases can run. This file imports nothing, so the dashboard can use it too.

export interface Dependent<Id = string> {
  id: Id;
  dependsOn: readonly Id[];
}

/**
 * The nodes, each after all that it depends on, in the order in which they become ready. An id
 * that no node has holds nothing up. Left out are a node on or behind a cycle, and all but one of
 * the nodes that share an id. The engine lays outputs over each other in this order.
 */
export function dependenciesFirst<Node extends Dependent<unknown>>(nodes: readonly Node[]): Node[] {
  type Vertex = { node: Node; unmet: number; dependents: Vertex[] };
  const vertices = new Map<unknown, Vertex>();
  for (const node of nodes) vertices.set(node.id, { node, unmet: 0, dependents: [] });
  for (const vertex of vertices.values()) {
    for (const id of vertex.node.dependsOn) {
      const dependency = vertices.get(id);
      if (!dependency) continue;
      dependency.dependents.push(vertex);
      vertex.unmet += 1;
    }
  }
  const ready = [...vertices.values()].filter(({ unmet }) => unmet === 0);
  // The loop also visits the vertices that it adds.
  for (const { dependents } of ready) {
    for (const dependent of dependents) if (--dependent.unmet === 0) ready.push(dependent);
  }
  return ready.map(({ node }) => node);
}

/** The nodes in waves, of which each depends only on earlier ones. A wave keeps the order given. */
export function inWaves<Node extends Dependent>(nodes: readonly Node[]): Node[][] {
  const numbers = new Map<string, number>();
  for (const { id, dependsOn } of dependenciesFirst(nodes)) {
    const last = dependsOn.reduce((max, it) => Math.max(max, numbers.get(it) ?? -1), -1);
    numbers.set(id, last + 1);
  }
  const waves: Node[][] = [];
  for (const node of nodes) {
    const number = numbers.get(node.id);
    if (number !== undefined) (waves[number] ??= []).push(node);
  }
  return waves;
}
