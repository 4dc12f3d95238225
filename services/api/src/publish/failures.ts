import type { RunRecord } from '@helix/engine';
import { type FileStore, overlay } from '@helix/files';
import { EMPTY_TREE, type Hash } from '@helix/model';
import { isRejection, resultOfRuns } from '../views/attempts.ts';
import { folderOf, groupBy, type StoredPhase } from '../views/graph.ts';
import type { Placement } from './output.ts';

/**
 * What a bench saw can't be had again by running a command, so its failures are published. So is a
 * batch with weak items, which a person may want to finish by hand, and a panel's findings, which
 * are all the more wanted when it says no.
 */
export async function failuresOf(
  phase: StoredPhase,
  runs: RunRecord[],
  files: FileStore,
): Promise<Placement[]> {
  const { bench, merge } = phase.definition;
  if (bench === null && merge !== 'items' && merge !== 'panel') return [];
  const found: Placement[] = [];
  for (const [attempt, tasks] of groupBy(runs, (run) => run.attempt)) {
    const tree = await joined(leftByFailures(tasks), files);
    // A panel's attempts are its reviewers', so its own count stays at 0.
    const folder = `${folderOf(phase)}/failed/attempt-${Math.max(attempt, 1)}`;
    if (tree !== EMPTY_TREE) found.push({ folder, phase: null, tree });
  }
  return found;
}

/** A bench's fault spends no attempt, so one attempt may have left logs on several benches. */
function leftByFailures(tasks: RunRecord[]): Hash[] {
  const faults = tasks.filter(({ end }) => end?.kind === 'bench-fault');
  const results = faults.map(({ end }) => end?.result);
  const last = tasks.at(-1);
  if (last && isRejection(last)) results.push(resultOfRuns(tasks) ?? undefined);
  return results.flatMap((result) => result?.tree ?? []);
}

async function joined(trees: Hash[], files: FileStore): Promise<Hash> {
  if (trees.length <= 1) return trees[0] ?? EMPTY_TREE;
  return files.putTree(overlay(...(await Promise.all(trees.map((tree) => files.getTree(tree))))));
}
