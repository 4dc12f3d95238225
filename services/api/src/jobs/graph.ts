import { isInternal, type Result } from '@helix/model';
import type { StoredJob } from '@helix/store';

export type StoredPhase = StoredJob['phases'][number];

/** Whether HELIX added this phase, or one above it, for its own purposes. */
export function isHidden(id: string): boolean {
  return id.split('/').some(isInternal);
}

/** Whether its output has a folder of its own. An item's or a candidate's goes on through its parent. */
export function isPublished({ definition, record }: StoredPhase): boolean {
  return !isHidden(record.id) && !definition.isCopy;
}

export function acceptedResult({ record: { stage } }: StoredPhase): Result | null {
  return stage.name === 'completed' ? stage.result : null;
}

/** Where a phase's folder is, from the root of the job's project. */
export function folderOf({ definition: { project, folder } }: StoredPhase): string {
  return [project, folder].filter(Boolean).join('/');
}

/** File order, with each phase's children right after it. */
export function inReadingOrder(phases: StoredPhase[]): StoredPhase[] {
  const children = groupBy(phases, ({ record }) => record.parent);
  const below = (parent: string | null): StoredPhase[] =>
    (children.get(parent) ?? []).flatMap((phase) => [phase, ...below(phase.record.id)]);
  return below(null);
}

/** Without the candidates that have lost, and all below them: their work is no part of the result. */
export function withoutLosers(phases: StoredPhase[]): StoredPhase[] {
  const winners = new Map(phases.map((it) => [it.record.id, acceptedResult(it)?.choice?.winner]));
  return pruned(phases, ({ record: { id, parent } }) => (winners.get(parent ?? '') ?? id) !== id);
}

/** Without the phases that `isCut` holds for, and all below them. */
export function pruned(
  phases: StoredPhase[],
  isCut: (phase: StoredPhase) => boolean,
): StoredPhase[] {
  const cut = new Set<string | null>();
  // A parent comes before its children.
  return phases.filter((phase) => {
    const { id, parent } = phase.record;
    if (cut.has(parent) || isCut(phase)) cut.add(id);
    return !cut.has(id);
  });
}

const families = new WeakMap<StoredJob, Map<string | null, StoredPhase[]>>();

/** They are grouped once for each reading of a job, since a view asks this of every parent. */
export function childrenOf(stored: StoredJob, id: string): StoredPhase[] {
  const known = families.get(stored) ?? groupBy(stored.phases, ({ record }) => record.parent);
  families.set(stored, known);
  return known.get(id) ?? [];
}

export function groupBy<T, Key>(items: T[], keyOf: (item: T) => Key): Map<Key, [T, ...T[]]> {
  const groups = new Map<Key, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
