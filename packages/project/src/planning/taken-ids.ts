import type { PlanLimits } from '@helix/model';
import { quote } from '../documents/problem.ts';
import { getKey } from '../documents/values.ts';
import type { Entry } from '../phases/entry.ts';

/** Two ids with the same key may share a folder. */
export function folderKey(id: string): string {
  return id.normalize().toLowerCase();
}

/** A plan must neither stand in for one of the project's phases, nor publish into its folder. */
export function checkIdsAreFree(entries: readonly Entry[], terms: PlanLimits): void {
  const taken = new Set(terms.taken);
  for (const entry of entries) checkIdIsFree(entry, terms, taken);
}

function checkIdIsFree({ id, place }: Entry, terms: PlanLimits, taken: Set<string>): void {
  const folder = folderKey(terms.folderPrefix + id);
  const keys = [folderKey(id), folder, folder.replace(/^\d+-/, '')];
  const rival = keys.find((key) => taken.has(key));
  if (rival === undefined && getKey(terms.earlier, id) === undefined) return;
  place
    .at('id')
    .error(
      `the project already has a phase ${quote(rival ?? id)}, and a plan can't replace it. ` +
        'Leave it out, or choose another id.',
    );
}
