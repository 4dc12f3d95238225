import { type Entry, type FileStore, sameContent, type Tree } from '@helix/files';
import type { Upstream } from '@helix/model';
import { listSome } from '@helix/text';
import type { Change, Overlap } from '../workspace.ts';

export interface Layer {
  id: string;
  tree: Tree;
}

/** The ancestors' outputs in the order in which they are laid over the shared files. */
export async function layersOf(upstream: Upstream[], files: FileStore): Promise<Layer[]> {
  const layers = [];
  for (const { id, inTree, result } of upstream) {
    if (inTree) layers.push({ id, tree: await files.getTree(result.tree) });
  }
  return layers;
}

/** Paths on which ancestors differ, where none of them came after the others and could know. */
export function findOverlaps(layers: Layer[], upstream: Upstream[]): Overlap[] {
  const ancestorsOf = ancestry(upstream);
  const writers = new Map<string, { id: string; entry: Entry }[]>();
  for (const { id, tree } of layers) {
    for (const entry of tree) {
      const rivals = writers.get(entry.path)?.filter((rival) => !ancestorsOf(id).has(rival.id));
      writers.set(entry.path, [...(rivals ?? []), { id, entry }]);
    }
  }
  return [...writers]
    .filter(([, [first, ...rest]]) => first && rest.some((w) => !sameContent(first.entry, w.entry)))
    .map(([path, rivals]) => ({ path, phases: rivals.map(({ id }) => id) }));
}

export function warningOf(overlaps: Overlap[]): string {
  const paths = listSome(overlaps.map(({ path, phases }) => `${path} (${phases.join(', ')})`));
  return `Parallel phases wrote these differently, and the last wins: ${paths}`;
}

export function compareTrees(before: Tree, after: Tree): Change[] {
  const old = new Map(before.map((entry) => [entry.path, entry]));
  const changes: Change[] = [];
  for (const entry of after) {
    const earlier = old.get(entry.path);
    old.delete(entry.path);
    if (!earlier) changes.push({ path: entry.path, status: 'added' });
    else if (!sameContent(earlier, entry)) changes.push({ path: entry.path, status: 'changed' });
  }
  for (const path of old.keys()) changes.push({ path, status: 'removed' });
  return changes;
}

function ancestry(upstream: Upstream[]): (id: string) => Set<string> {
  const parents = new Map(upstream.map(({ id, dependsOn }) => [id, dependsOn]));
  let last: { id: string; ancestors: Set<string> } | undefined;
  return (id) => {
    if (last?.id === id) return last.ancestors;
    const ancestors = new Set(parents.get(id));
    for (const ancestor of ancestors) parents.get(ancestor)?.forEach((next) => ancestors.add(next));
    last = { id, ancestors };
    return ancestors;
  };
}
