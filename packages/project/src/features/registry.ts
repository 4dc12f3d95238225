// The features that add keys or phases. A new one is a folder beside this file, and a line here.
import type { Phase } from '@helix/model';
import type { Feature } from '../phases/scope.ts';
import { candidates } from './candidates/candidates.ts';
import { conditions } from './conditions/conditions.ts';
import { forEach } from './for-each/for-each.ts';
import { meeting } from './meeting/meeting.ts';
import { panel } from './panel/panel.ts';
import { params } from './params/params.ts';
import { planning } from './planning/planning.ts';
import { scoredItems } from './scored-items/scored-items.ts';
import { subProjects } from './sub-projects/sub-projects.ts';

/** At each hook, they take their turns in this order. */
export const FEATURES: readonly Feature[] = [
  // The meeting follows these, since its experts take over a phase's inputs, parameters and agent.
  subProjects,
  params,
  conditions,
  forEach,
  candidates,
  meeting,
  panel,
  scoredItems,
  planning,
];

/** The phases as the engine runs them. One that this changes, at any depth, keeps its `original`. */
export function compilePhases(phases: readonly Phase[]): Phase[] {
  return phases.map((original) => {
    const phase = FEATURES.reduce((it, feature) => feature.compile?.(it) ?? it, original);
    const children = compilePhases(phase.children);
    const isPlain = phase === original && children.every((it) => !it.original);
    return isPlain ? original : { ...phase, children, original };
  });
}
