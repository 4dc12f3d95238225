// The features that add keys or phases. A new one is a folder beside this file, and a line here.
import type { Feature } from '../phases/scope.ts';
import { meeting } from './meeting/meeting.ts';
import { panel } from './panel/panel.ts';
import { planning } from './planning/planning.ts';
import { scoredItems } from './scored-items/scored-items.ts';
import { subProjects } from './sub-projects/sub-projects.ts';

/** At each hook, they take their turns in this order. */
export const FEATURES: readonly Feature[] = [
  // Before the meeting, whose experts take over the inputs that a sub-project gives its phases.
  subProjects,
  meeting,
  panel,
  scoredItems,
  planning,
];
