import { dependenciesFirst, type Phase } from '@helix/model';
import { index } from './phase-state.ts';
import type { StoredPhase } from './records.ts';
import type { Job, Node } from './state.ts';

const DEFAULT_ESTIMATE_MS = 60_000;

/** Adds siblings that depend only on one another, and returns their nodes in the same order. */
export function addSiblings(
  job: Job,
  parent: Node | null,
  entries: readonly StoredPhase[],
): Node[] {
  const nodes = entries.map(({ definition, record }): Node => ({
    job,
    phase: definition,
    record,
    parent,
    children: { members: [], contained: [], open: 0 },
    dependencies: [],
    dependents: [],
    unmet: 0,
    order: 0,
    remainingMs: 0,
  }));
  const { members, contained } = parent?.children ?? job.top;
  for (const node of nodes) {
    job.nodes.set(node.phase.id, node);
    members.push(node);
    if (['planned', 'generated'].includes(node.record.role)) contained.push(node);
  }
  for (const node of nodes) link(node);
  rank(nodes, parent?.remainingMs ?? 0);
  for (const node of nodes) index(node, 1);
  return nodes;
}

export function restorePhases(job: Job, phases: readonly StoredPhase[]): void {
  const families = new Map<string | null, StoredPhase[]>();
  for (const entry of phases) {
    const siblings = families.get(entry.record.parent) ?? [];
    siblings.push(entry);
    families.set(entry.record.parent, siblings);
  }
  // A parent's position is lower than its children's, so it is there before them.
  for (const [parent, siblings] of families) {
    addSiblings(job, parent === null ? null : (job.nodes.get(parent) ?? null), siblings);
  }
}

function link(node: Node): void {
  for (const id of node.phase.dependsOn) {
    const dependency = node.job.nodes.get(id);
    if (!dependency) throw new Error(`Phase "${node.phase.id}" depends on the unknown "${id}".`);
    node.dependencies.push(dependency);
    dependency.dependents.push(node);
    node.unmet += 1;
  }
}

function rank(nodes: Node[], afterwardsMs: number): void {
  const byId = new Map(nodes.map((node) => [node.phase.id, node]));
  const sorted = dependenciesFirst(nodes.map((node) => node.phase));
  for (let order = sorted.length - 1; order >= 0; order -= 1) {
    const node = byId.get((sorted[order] as Phase).id) as Node;
    const rest = node.dependents.reduce((ms, next) => Math.max(ms, next.remainingMs), afterwardsMs);
    node.order = order;
    node.remainingMs = rest + (node.phase.estimateMs ?? DEFAULT_ESTIMATE_MS);
  }
}

/** The siblings that can be reached from the node along one kind of edge, dependencies first. */
export function reachable(node: Node, edge: 'dependencies' | 'dependents'): Node[] {
  const found = new Set(node[edge]);
  for (const next of found) {
    for (const further of next[edge]) found.add(further);
  }
  return [...found].sort(byOrder);
}

export function byOrder(a: Node, b: Node): number {
  return a.order - b.order;
}
