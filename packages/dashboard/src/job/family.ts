import type { LivePhase } from '@helix/client';
import { dependenciesFirst } from '@helix/model/order';

/** Phases by their parent's id. The job's own are under null. */
export type Families<T> = Map<string | null, T[]>;

export type Placed = Pick<LivePhase, 'phase_id' | 'parent' | 'depends_on'>;
type Timed = Placed &
  Pick<LivePhase, 'status' | 'started_at' | 'duration_seconds' | 'estimated_seconds'>;

export function familiesOf<T extends Placed>(phases: T[]): Families<T> {
  const ids = new Set(phases.map(({ phase_id }) => phase_id));
  const families: Families<T> = new Map();
  for (const phase of phases) {
    const parent = phase.parent !== null && ids.has(phase.parent) ? phase.parent : null;
    const siblings = families.get(parent) ?? [];
    siblings.push(phase);
    families.set(parent, siblings);
  }
  return families;
}

/** Whether it is, or lies in, a candidate that has not won. Its work is then no part of the job's. */
export function isRival({ phase_id, parent }: LivePhase, phases: Map<string, LivePhase>): boolean {
  const above = phases.get(parent ?? '');
  if (!above) return false;
  const hasNotWon = above.candidates !== undefined && above.candidates.winner !== phase_id;
  return hasNotWon || isRival(above, phases);
}

/** Siblings, each after all that it depends on. */
export function inOrder<T extends Placed>(siblings: T[]): T[] {
  const nodes = siblings.map((phase) => ({
    id: phase.phase_id,
    dependsOn: phase.depends_on,
    phase,
  }));
  return dependenciesFirst(nodes).map(({ phase }) => phase);
}

/**
 * The chain that decides how long the job takes, and so on inside each of its phases: by real
 * times where there are any, and by estimates for the rest. Each id maps to the one before it.
 */
export function criticalPath(families: Families<Timed>): Map<string, string | null> {
  const path = new Map<string, string | null>();
  const parents: (string | null)[] = [null];
  for (const parent of parents) {
    for (let link = longestChain(families.get(parent) ?? []); link; link = link.before) {
      path.set(link.id, link.before?.id ?? null);
      parents.push(link.id);
    }
  }
  return path;
}

interface Chain {
  id: string;
  before: Chain | null;
  seconds: number;
}

function longestChain(siblings: Timed[]): Chain | null {
  const chains = new Map<string, Chain>();
  const longest = (candidates: Chain[]): Chain | null =>
    candidates.reduce<Chain | null>((a, b) => (a && a.seconds >= b.seconds ? a : b), null);
  for (const phase of inOrder(siblings)) {
    const before = longest(phase.depends_on.flatMap((id) => chains.get(id) ?? []));
    const id = phase.phase_id;
    chains.set(id, { id, before, seconds: (before?.seconds ?? 0) + secondsOf(phase) });
  }
  return longest([...chains.values()]);
}

function secondsOf({ status, started_at, duration_seconds, estimated_seconds }: Timed): number {
  if (['completed', 'failed', 'skipped', 'cancelled'].includes(status))
    return duration_seconds ?? 0;
  const soFar = started_at === null ? 0 : (Date.now() - Date.parse(started_at)) / 1000;
  return Math.max(estimated_seconds, soFar);
}
