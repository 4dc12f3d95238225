import { isInternal, type Result } from '@helix/model';
import type { StoredJob } from '@helix/store';

export type StoredPhase = StoredJob['phases'][number];

interface Node {
  id: string;
  dependsOn: string[];
}

/** Whether HELIX added this phase, or one above it, for its own purposes. */
export function isHidden(id: string): boolean {
  return id.split('/').some(isInternal);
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

/** Siblings in waves: each depends only on earlier waves. A wave keeps the order given. */
export function inWaves<T extends Node>(nodes: T[]): T[][] {
  const ids = new Set(nodes.map(({ id }) => id));
  const edges = nodes.flatMap((node) =>
    node.dependsOn.filter((id) => ids.has(id)).map((from) => ({ from, to: node })),
  );
  const dependents = groupBy(edges, ({ from }) => from);
  const unmet = new Map<T, number>();
  for (const { to } of edges) unmet.set(to, (unmet.get(to) ?? 0) + 1);
  const place = new Map(nodes.map((node, index) => [node, index]));

  const waves: T[][] = [];
  for (let wave = nodes.filter((node) => !unmet.has(node)); wave.length > 0;) {
    waves.push(wave);
    const next: T[] = [];
    for (const { to } of wave.flatMap(({ id }) => dependents.get(id) ?? [])) {
      const left = (unmet.get(to) ?? 0) - 1;
      unmet.set(to, left);
      if (left === 0) next.push(to);
    }
    wave = next.sort((a, b) => (place.get(a) ?? 0) - (place.get(b) ?? 0));
  }
  return waves;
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
