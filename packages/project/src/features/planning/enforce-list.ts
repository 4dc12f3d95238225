// What a plan's list of phases must keep to as a whole: how many it has, and which ids.
import type { PlanLimits } from '@helix/model';
import { quote } from '../../documents/problem.ts';
import type { SourceLocation } from '../../documents/source-location.ts';
import { getKey } from '../../documents/values.ts';
import type { RawPhase } from '../../phases/raw-phase.ts';
import { type PhaseDraft, type UnfrozenPhase, workingPhaseOf } from '../../phases/scope.ts';
import type { Located } from '../../schema/keys.ts';
import type { Limits } from '../../settings/settings.ts';

/**
 * Counts a plan with the project's own phases, before any of it is drafted. Only the engine knows
 * what other plans have added, and it counts again.
 */
export function hasRoom(
  { value, location }: Located<unknown>,
  planLimits: PlanLimits,
  limits: Limits,
): boolean {
  const own = planLimits.taken.length;
  if (!Array.isArray(value) || own + value.length <= limits.phases) return true;
  location.error(
    `there are ${value.length} phases, which with the project's ${own} are more than the limit ` +
      `of ${limits.phases}. Join some, or raise limits.phases in helix.yaml.`,
  );
  return false;
}

/** Holds a plan to `max_phases`. Planners within it share what it leaves over. */
export function enforceMaxPhases(
  drafts: readonly UnfrozenPhase[],
  cap: number | null,
  location: SourceLocation,
): void {
  if (cap === null) return;
  const inner = drafts.flatMap((draft) => workingPhaseOf(draft).generates ?? []);
  const share = Math.floor((cap - drafts.length) / Math.max(inner.length, 1));
  if (drafts.length > cap) {
    location.error(`there are ${drafts.length} phases, and max_phases allows ${cap}. Join some.`);
  } else if (inner.length > 0 && share < 1) {
    location.error(
      `max_phases allows ${cap} phases in all, which leaves none for those that plan further. ` +
        'Join some, or list their work here.',
    );
  }
  for (const planLimits of inner)
    planLimits.maxPhases = Math.min(planLimits.maxPhases ?? share, share);
}

/** Two ids with the same key may share a folder. */
export function folderKey(id: string): string {
  return id.normalize().toLowerCase();
}

/** A plan must neither stand in for one of the project's phases, nor publish into its folder. */
export function checkIdsAreFree(drafts: readonly PhaseDraft[], planLimits: PlanLimits): void {
  const taken = new Set(planLimits.taken);
  for (const { raw } of drafts) checkIdIsFree(raw, planLimits, taken);
}

function checkIdIsFree(
  { id, location }: RawPhase,
  planLimits: PlanLimits,
  taken: Set<string>,
): void {
  const folder = folderKey(planLimits.folderPrefix + id);
  const keys = [folderKey(id), folder, folder.replace(/^\d+-/, '')];
  const rival = keys.find((key) => taken.has(key));
  if (rival === undefined && getKey(planLimits.earlier, id) === undefined) return;
  location
    .at('id')
    .error(
      `the project already has a phase ${quote(rival ?? id)}, and a plan can't replace it. ` +
        'Leave it out, or choose another id.',
    );
}
