import { suggest } from '../documents/did-you-mean.ts';
import { quote } from '../documents/problem.ts';
import type { SourceLocation } from '../documents/source-location.ts';
import type { Located } from '../schema/keys.ts';
import { type Cycle, type Graph, sortGraph } from './graph.ts';
import type { RawPhase } from './raw-phase.ts';
import type { PhaseDraft } from './scope.ts';

/** A suggestion looks at every id, so a file with thousands of bad ones gets only so many. */
const MAX_SUGGESTIONS = 50;

/** Finds the phases of one list by their ids. */
export class Siblings {
  private readonly nodes = new Map<string, number>();
  private suggestions = 0;

  constructor(drafts: readonly PhaseDraft[]) {
    for (const [node, { raw }] of drafts.entries()) {
      if (!this.nodes.has(raw.id)) this.nodes.set(raw.id, node);
    }
  }

  /** `claim` starts the message if there is no such phase: `phase "a" depends on`. */
  find({ value, location }: Located<string>, claim: string): number | undefined {
    const node = this.nodes.get(value);
    if (node === undefined) {
      const advice = ++this.suggestions <= MAX_SUGGESTIONS ? suggest(value, this.nodes.keys()) : '';
      location.error(`${claim} ${quote(value)}, which does not exist.${advice}`);
    }
    return node;
  }
}

/**
 * Sets each phase's `dependsOn`. The order is null if there is a cycle. The whole list runs after
 * the phases of `earlier`, so naming one of them adds nothing.
 */
export function linkDependencies(
  drafts: readonly PhaseDraft[],
  siblings: Siblings,
  earlier: Readonly<Record<string, string>> = {},
): { graph: Graph; order: number[] | null } {
  const isChain = !drafts.some(({ raw }) => hasDependsOn(raw));
  const edges = drafts.map(({ raw, sources }, node) => {
    const above = isChain && node > 0 ? [node - 1] : [];
    const implied = raw.trails ? drafts.flatMap((it, at) => (it.raw.trails ? [] : at)) : above;
    const found = new Map<number, SourceLocation>(implied.map((parent) => [parent, raw.location]));
    const names = [
      ...(raw.keys.depends_on ?? []),
      ...sources.map(({ value, location }) => ({ value: value.phase, location })),
    ];
    for (const name of names.filter(({ value }) => !Object.hasOwn(earlier, value))) {
      const parent = siblings.find(name, `phase ${quote(raw.id)} depends on`);
      if (parent !== undefined) found.set(parent, name.location);
    }
    return found;
  });
  const graph = edges.map((found) => [...found.keys()]);
  drafts.forEach(({ phase }, node) => {
    phase.dependsOn = (graph[node] ?? []).flatMap((parent) => drafts[parent]?.phase.id ?? []);
  });
  if (!isChain) warnOfUnordered(drafts, graph);
  const { order, cycles } = sortGraph(graph);
  for (const cycle of cycles) {
    edges[cycle.last]?.get(cycle.nodes[0] ?? 0)?.error(describeCycle(cycle, drafts, isChain));
  }
  return { graph, order: cycles.length > 0 ? null : order };
}

function hasDependsOn({ written, keys }: RawPhase): boolean {
  return 'depends_on' in written || keys.depends_on !== undefined;
}

function warnOfUnordered(drafts: readonly PhaseDraft[], graph: Graph): void {
  const needed = new Set(graph.filter((_, node) => !drafts[node]?.raw.trails).flat());
  drafts.forEach(({ raw, sources }, node) => {
    if (raw.trails) return;
    if (node === 0 || needed.has(node) || hasDependsOn(raw) || sources.length > 0) return;
    raw.location.warn(
      `phase ${quote(raw.id)} has no depends_on while others have, so it starts at once. ` +
        'If that is meant, write "depends_on: []".',
    );
  });
}

function describeCycle(
  { nodes, length }: Cycle,
  drafts: readonly PhaseDraft[],
  isChain: boolean,
): string {
  const names = nodes.map((node) => quote(drafts[node]?.raw.id ?? ''));
  const rest = length > nodes.length ? [`… ${length - nodes.length} more`] : [];
  const advice = isChain
    ? 'With no depends_on in the file, each phase depends on the one above it: reorder them.'
    : 'Remove one of these dependencies.';
  return `these phases depend on each other in a cycle: ${[...names, ...rest, names[0]].join(' → ')}. ${advice}`;
}
