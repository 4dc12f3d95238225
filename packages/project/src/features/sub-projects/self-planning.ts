// A sub-project that has no folder. It gets one phase, which plans the rest.
import path from 'node:path';
import { tighterBudget } from '../../config/rules.ts';
import { CREATED_MARK } from '../../folder/own-files.ts';
import { PhaseFolders } from '../../folder/phase-folders.ts';
import { draftPhase } from '../../phases/draft-phase.ts';
import type { RawPhase } from '../../phases/raw-phase.ts';
import type { PhaseDraft, Scope } from '../../phases/scope.ts';
import { linkPlanners } from '../planning/planning.ts';
import { addContext } from './context.ts';

/** The only phase of a sub-project that plans itself. */
const OWN_PLANNER = { id: 'plan', type: 'planning' };

/** What a sub-project's phase says about the planner that it is given. */
const PLANNER_KEYS = [
  'agent',
  'model',
  'skills',
  'permissions',
  'secrets',
  'max_phases',
  'dynamic_phase_template',
  'grants',
];

/** Gives a sub-project that has no folder its one phase, which plans the rest. */
export function addOwnPlanner(draft: PhaseDraft, scope: Scope): void {
  const { raw, phase } = draft;
  const { planLimits } = scope;
  const request = [raw.keys.description, raw.keys.prompt].filter(Boolean).join('\n\n').trim();
  const project = subProjectKey(scope.project, (planLimits?.folderPrefix ?? '') + raw.id);
  const rules = {
    ...scope.rules,
    request,
    budget: tighterBudget(scope.rules.budget, phase.budget),
  };
  const inner: Scope = { ...scope, prefix: `${phase.id}/`, project, rules };
  const chosen = Object.entries(raw.keys).filter(([key]) => PLANNER_KEYS.includes(key));
  const keys: RawPhase['keys'] = {
    ...Object.fromEntries(chosen),
    ...(planLimits && { permissions: planLimits.grants.permissions }),
    ...OWN_PLANNER,
  };
  const own: RawPhase = { ...OWN_PLANNER, keys, written: keys, location: raw.location };

  const planner = draftPhase(own, new PhaseFolders(null, [own.id]), inner);
  addContext(planner, inner);
  linkPlanners([planner], [[]], inner);
  // Its ids and folders are its own, whatever the plan around it has taken.
  Object.assign(planner.phase.generates ?? {}, {
    taken: [own.id],
    folderPrefix: '',
    earlier: { [own.id]: planner.phase.id },
  });
  draft.children = [planner];
  draft.subProject = { name: raw.id, folder: project };
}

/** A key of `Plan.projects`. */
export function subProjectKey(parent: string, name: string): string {
  return path.posix.join(parent, 'sub-projects', name);
}

/** The files that make a created sub-project's folder a project that can be run alone. */
export function createdDefinition(about: {
  name: string;
  parent: string;
  description: string;
}): Record<string, string> {
  const head = `${CREATED_MARK}. Its parent reads this folder only once this line is removed.\n`;
  const keys = Object.entries(about).map(([key, text]) => `${key}: ${JSON.stringify(text)}\n`);
  const { id, type } = OWN_PLANNER;
  return {
    'project.yaml': head + keys.join(''),
    'phases.yaml': `${head}phases:\n  - id: ${id}\n    type: ${type}\n`,
  };
}
