import { quote } from '../documents/problem.ts';
import type { Siblings } from './dependencies.ts';
import { confirmAncestors, type Graph, nearestMarked } from './graph.ts';
import type { PhaseDraft } from './scope.ts';

export const MAX_REWORKS = 2;
const JUDGING_TYPES = new Set<string | null>(['review', 'test', 'hardware-test']);

/** Sets each phase's `rework`. Without an order, only the names are checked. */
export function linkRework(
  drafts: readonly PhaseDraft[],
  siblings: Siblings,
  graph: Graph,
  order: readonly number[] | null,
): void {
  const named = drafts.flatMap(({ raw: { id, keys, location } }, node) => {
    if (keys.rework === undefined) return [];
    const claim = `phase ${quote(id)} sends rework to`;
    const target = { value: keys.rework, location: location.at('rework') };
    const ancestor = siblings.find(target, claim);
    return ancestor === undefined ? [] : [{ node, ancestor, claim, target }];
  });
  if (!order) return;

  const judges = drafts.flatMap(({ raw }, node) => (JUDGING_TYPES.has(raw.type) ? [node] : []));
  const develops = (node: number): boolean => drafts[node]?.raw.type === 'development';
  const targets = nearestMarked(graph, order, develops, judges);
  const confirmed = confirmAncestors(graph, order, named);
  for (const question of named) {
    const { node, ancestor, claim, target } = question;
    targets.set(node, ancestor);
    if (confirmed.has(question)) continue;
    target.location.error(
      `${claim} ${quote(target.value)}, but does not follow from it. Name a phase that it depends on.`,
    );
  }
  for (const [node, ancestor] of targets) {
    const [draft, target] = [drafts[node], drafts[ancestor]];
    if (!draft || !target) continue;
    draft.phase.rework = {
      phase: target.phase.id,
      max: draft.raw.keys.max_reworks ?? MAX_REWORKS,
    };
  }
}
