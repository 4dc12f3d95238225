import { EMPTY_TREE } from '@helix/model';
import { acceptedResult, folderOf, type StoredPhase } from '../views/graph.ts';
import type { Manifest } from './manifest.ts';
import type { Placement } from './output.ts';

const ANALYSIS = /^(.*)\/meeting\/phase-2-analysis\/[^/]+\/output$/;

/** The first and last part of each meeting's record. Its experts publish as any phase does. */
export function meetingRecords(phases: StoredPhase[]): Placement[] {
  const byId = new Map(phases.map((phase) => [phase.record.id, phase]));
  return phases.flatMap((selection) => {
    const consultant = selection.definition.selection && byId.get(selection.record.parent ?? '');
    if (!consultant) return [];
    return [
      { folder: folderOf(selection), tree: acceptedResult(selection)?.tree },
      {
        folder: `${folderOf(consultant)}/meeting/phase-3-synthesis`,
        tree: acceptedResult(consultant)?.tree,
      },
    ].flatMap(({ folder, tree }) => (tree ? [{ folder, phase: null, tree }] : []));
  });
}

/** Empties the analyses of experts who took part in an earlier meeting, and not in this one. */
export function absentExperts({ outputs }: Manifest, phases: StoredPhase[]): Placement[] {
  const present = new Set(phases.map(({ record }) => record.id));
  const concluded = new Set(phases.filter(acceptedResult).map(folderOf));
  return outputs
    .filter(({ phase }) => phase !== null && !present.has(phase))
    .filter(({ folder }) => concluded.has(ANALYSIS.exec(folder)?.[1] ?? ''))
    .map(({ folder }) => ({ folder, phase: null, tree: EMPTY_TREE }));
}
