// Questions about a list's graph: its order, its cycles, and which phase follows from which.
import { dependenciesFirst } from '@helix/model';

/** For each node, the nodes that it depends on. Nodes are numbered from 0. */
export type Graph = readonly (readonly number[])[];

export interface Cycle {
  /** Each depends on the next. A long cycle has only its first few nodes here. */
  nodes: number[];
  /** The node that depends on the first of `nodes`. */
  last: number;
  length: number;
}

const SHOWN_NODES = 10;

/** An order in which each node follows its dependencies. It lacks nodes if there are cycles. */
export function sortGraph(graph: Graph): { order: number[]; cycles: Cycle[] } {
  const nodes = graph.map((dependsOn, id) => ({ id, dependsOn }));
  const order = dependenciesFirst(nodes).map(({ id }) => id);
  return { order, cycles: order.length < graph.length ? findCycles(graph) : [] };
}

/** The search keeps its own stack, since a chain may be longer than the call stack allows. */
function findCycles(graph: Graph): Cycle[] {
  const cycles = new Map<number, Cycle>();
  const [UNSEEN, DONE] = [-1, -2];
  /** While a node is on the stack: its index there. */
  const states = new Int32Array(graph.length).fill(UNSEEN);
  const edgesTaken = new Int32Array(graph.length);
  const stack: number[] = [];
  for (let root = 0; root < graph.length; root++) {
    if (states[root] === UNSEEN) states[root] = stack.push(root) - 1;
    for (let node = stack.at(-1); node !== undefined; node = stack.at(-1)) {
      const taken = edgesTaken[node] ?? 0;
      const next = graph[node]?.[taken];
      edgesTaken[node] = taken + 1;
      if (next === undefined) {
        states[node] = DONE;
        stack.pop();
        continue;
      }
      const state = states[next] ?? DONE;
      if (state === UNSEEN) states[next] = stack.push(next) - 1;
      else if (state !== DONE && !cycles.has(next)) {
        const nodes = stack.slice(state, state + SHOWN_NODES);
        cycles.set(next, { nodes, last: node, length: stack.length - state });
      }
    }
  }
  return [...cycles.values()];
}

export interface Question {
  node: number;
  ancestor: number;
}

const BITS = 32;

/**
 * The questions whose `node` follows from their `ancestor`. A search for each would be quadratic,
 * so one pass along the order carries 32 ancestors as bits, and only as far as someone asks.
 */
export function confirmAncestors<Q extends Question>(
  graph: Graph,
  order: readonly number[],
  questions: readonly Q[],
): Set<Q> {
  const ranks = ranksOf(order);
  const byAncestor = new Map<number, Q[]>();
  for (const question of questions) {
    const group = byAncestor.get(question.ancestor) ?? [];
    byAncestor.set(question.ancestor, group);
    group.push(question);
  }
  const rank = (node: number): number => ranks[node] ?? 0;
  const ancestors = [...byAncestor.keys()].sort((a, b) => rank(a) - rank(b));
  const confirmed = new Set<Q>();
  const marks = new Int32Array(graph.length);
  for (let start = 0; start < ancestors.length; start += BITS) {
    const batch = ancestors.slice(start, start + BITS);
    const asked = batch.map((ancestor) => byAncestor.get(ancestor) ?? []);
    const end = asked.flat().reduce((last, { node }) => Math.max(last, rank(node)), 0);
    marks.fill(0);
    batch.forEach((ancestor, bit) => (marks[ancestor] = 1 << bit));
    for (const node of order.slice(rank(batch[0] ?? 0), end + 1)) {
      for (const parent of graph[node] ?? [])
        marks[node] = (marks[node] ?? 0) | (marks[parent] ?? 0);
    }
    asked.forEach((group, bit) => {
      for (const question of group) {
        const reached = ((marks[question.node] ?? 0) & (1 << bit)) !== 0;
        if (reached && question.node !== question.ancestor) confirmed.add(question);
      }
    });
  }
  return confirmed;
}

/** More candidates than this count as "no single one", which keeps the pass linear. */
const MAX_CANDIDATES = 16;

/** For each of `nodes`, its nearest marked ancestor: the one that follows from all the others. */
export function nearestMarked(
  graph: Graph,
  order: readonly number[],
  isMarked: (node: number) => boolean,
  nodes: readonly number[],
): Map<number, number> {
  const ranks = ranksOf(order);
  /** The marked ancestors that a node reaches without passing another. Null: too many. */
  const candidates = new Map<number, number[] | null>();
  for (const node of order) {
    const lists = (graph[node] ?? []).map((parent) =>
      isMarked(parent) ? [parent] : candidates.get(parent),
    );
    const all = new Set(lists.flatMap((list) => list ?? []));
    candidates.set(node, lists.includes(null) || all.size > MAX_CANDIDATES ? null : [...all]);
  }
  const nearest = new Map<number, number>();
  const questions: (Question & { asker: number })[] = [];
  for (const asker of nodes) {
    const latestFirst = candidates
      .get(asker)
      ?.toSorted((a, b) => (ranks[b] ?? 0) - (ranks[a] ?? 0));
    const [latest, ...others] = latestFirst ?? [];
    if (latest === undefined) continue;
    nearest.set(asker, latest);
    for (const ancestor of others) questions.push({ node: latest, ancestor, asker });
  }
  const confirmed = confirmAncestors(graph, order, questions);
  for (const question of questions) if (!confirmed.has(question)) nearest.delete(question.asker);
  return nearest;
}

function ranksOf(order: readonly number[]): Int32Array {
  const ranks = new Int32Array(order.length);
  order.forEach((node, rank) => (ranks[node] = rank));
  return ranks;
}
