import type { PlanLimits } from '@helix/model';
import type { Place } from '../documents/place.ts';
import type { Draft } from '../phases/scope.ts';
import type { Placed } from '../schema/keys.ts';
import type { Limits } from '../settings/settings.ts';
import { ownPlannerOf } from '../sub-projects/self-planning.ts';

/**
 * Counts a plan with the project's own phases, before any of it is drafted. Only the engine knows
 * what other plans have added, and it counts again.
 */
export function hasRoom(
  { value, place }: Placed<unknown>,
  terms: PlanLimits,
  limits: Limits,
): boolean {
  const own = terms.taken.length;
  if (!Array.isArray(value) || own + value.length <= limits.phases) return true;
  place.error(
    `there are ${value.length} phases, which with the project's ${own} are more than the limit ` +
      `of ${limits.phases}. Join some, or raise limits.phases in helix.yaml.`,
  );
  return false;
}

/** Holds a plan to `max_phases`. Planners within it share what it leaves over. */
export function keepToCap(drafts: readonly Draft[], cap: number | null, place: Place): void {
  if (cap === null) return;
  const inner = drafts.flatMap((draft) => ownPlannerOf(draft).phase.generates ?? []);
  const share = Math.floor((cap - drafts.length) / Math.max(inner.length, 1));
  if (drafts.length > cap) {
    place.error(`there are ${drafts.length} phases, and max_phases allows ${cap}. Join some.`);
  } else if (inner.length > 0 && share < 1) {
    place.error(
      `max_phases allows ${cap} phases in all, which leaves none for those that plan further. ` +
        'Join some, or list their work here.',
    );
  }
  for (const terms of inner) terms.maxPhases = Math.min(terms.maxPhases ?? share, share);
}
