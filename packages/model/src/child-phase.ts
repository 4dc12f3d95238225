// Phases that HELIX makes itself: experts, reviewers, repairs, consultations, a run on each bench.
import type { Phase } from './phase.ts';

/**
 * All that a child takes from its parent unasked: what it sees, and the limits that it runs under.
 * A new field of `Phase` reaches no reviewer or expert unless it is listed here.
 */
const INHERITED = [
  'project',
  'files',
  'uses',
  'receives',
  'inputRules',
  'checksTree',
  'timeoutMs',
  'estimateMs',
  'env',
  'repoEnv',
  'secrets',
  'sandbox',
  'cache',
  'params',
  'isCopy',
  'item',
  'sees',
] as const;

/** What a phase does and how that is judged, as against where it stands in the graph. */
const WORK = [
  'type',
  'work',
  'demo',
  'merge',
  'panel',
  'outputs',
  'gates',
  'generates',
  'maxRetries',
  'escalation',
] as const;

type Inherited = (typeof INHERITED)[number];

/**
 * A child that does nothing and checks nothing, but for what `own` gives it. The parent may be a
 * draft that lacks some inherited fields, which the child then lacks too.
 */
export function childPhase<Parent extends Partial<Pick<Phase, Inherited>>>(
  parent: Parent,
  own: Pick<Phase, 'id' | 'name' | 'folder'> & Partial<Phase>,
): Omit<Phase, Inherited> & Pick<Parent, Inherited & keyof Parent> {
  return {
    ...pick(parent, INHERITED as readonly (Inherited & keyof Parent)[]),
    type: null,
    dependsOn: [],
    children: [],
    work: null,
    merge: null,
    outputs: [],
    gates: [],
    generates: null,
    requiresApproval: false,
    optional: false,
    maxRetries: 0,
    escalation: [],
    rework: null,
    budget: null,
    bench: null,
    demo: null,
    ...own,
  };
}

/** Has one child for each of `variants` do the phase's work. The phase gathers their outputs. */
export function fanOut(
  phase: Phase,
  variants: readonly (Pick<Phase, 'id' | 'name' | 'folder'> & Partial<Phase>)[],
): Phase {
  const children = variants.map((own) => childPhase(phase, { ...pick(phase, WORK), ...own }));
  const nothingOwn = { work: null, demo: null, gates: [], outputs: [], maxRetries: 0 };
  return { ...phase, ...nothingOwn, children, merge: 'gather' };
}

/** Absent fields stay absent, since a phase is stored and hashed. */
function pick<T extends object, Key extends keyof T>(from: T, keys: readonly Key[]): Pick<T, Key> {
  const present = keys.filter((key) => from[key] !== undefined);
  return Object.fromEntries(present.map((key) => [key, from[key]])) as Pick<T, Key>;
}
