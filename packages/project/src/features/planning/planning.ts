// Planners: phases that write further phases. Their limits are fixed here, when the project is
// read, and enforced when the plan is.
import type { Grants, PlanLimits } from '@helix/model';
import type { Graph } from '../../phases/graph.ts';
import type { RawPhase } from '../../phases/raw-phase.ts';
import {
  type Feature,
  type PhaseDraft,
  type Scope,
  type UnfrozenPhase,
  workingPhaseOf,
} from '../../phases/scope.ts';
import { draftGenerated } from './draft-generated.ts';
import { checkIdsAreFree, enforceMaxPhases, folderKey } from './enforce-list.ts';
import { grantsOf } from './grants.ts';
import { PLANNER_KEYS, plannerKeys } from './keys.ts';
import { checkTemplate } from './template.ts';

const LIMIT_KEYS = ['max_phases', 'dynamic_phase_template', 'grants'] as const;

export const planning: Feature = {
  phaseKeys: PLANNER_KEYS,
  hints: { generates_phases: 'Its plan.yaml joins the graph.' },
  draft: (raw, { folders, scope }) =>
    scope.planLimits && draftGenerated(raw, folders, scope, scope.planLimits),
  link(drafts, graph, { scope, location }) {
    linkPlanners(drafts, graph, scope);
    if (!scope.planLimits) return;
    checkIdsAreFree(drafts, scope.planLimits);
    enforceMaxPhases(drafts, scope.planLimits.maxPhases, location);
  },
  finish: (draft) => addPlannerPrompt(workingPhaseOf(draft)),
};

function isPlanner(raw: RawPhase): boolean {
  return plannerKeys(raw).generates_phases ?? raw.type === 'planning';
}

/** Sets `generates` on the phases whose plans join the graph. */
export function linkPlanners(drafts: readonly PhaseDraft[], graph: Graph, scope: Scope): void {
  const planners = drafts.filter(({ raw }) => isPlanner(raw));
  for (const [node, draft] of drafts.entries()) {
    const { raw, phase } = draft;
    if (!isPlanner(raw)) {
      for (const key of LIMIT_KEYS.filter((name) => name in raw.keys)) {
        raw.location.key(key).warn(`${key} is ignored without "generates_phases: true".`);
      }
      continue;
    }
    if (!phase.work) {
      const advice = 'Remove generates_phases, or change its type.';
      raw.location.error(`a phase of type ${phase.type} writes no plan. ${advice}`);
      continue;
    }
    const planLimits = scope.planLimits
      ? inheritedLimits(draft, scope.planLimits, scope)
      : ownLimits(draft, drafts, planners.length, scope);
    const earlier = ancestry(node, graph).flatMap((at) => drafts[at] ?? []);
    phase.generates = {
      ...planLimits,
      earlier: {
        ...scope.planLimits?.earlier,
        ...Object.fromEntries(earlier.map((it) => [it.raw.id, it.phase.id])),
      },
      isLast: !graph.some((parents) => parents.includes(node)),
      requiresApproval: phase.requiresApproval,
    };
  }
}

/** Tells a planner's agent what it may write. Its limits must be final by now. */
function addPlannerPrompt(phase: UnfrozenPhase['phase']): void {
  if (!phase.generates || phase.work?.kind !== 'agent') return;
  const role = [phase.work.role, plannerPrompt(phase.generates)].filter(Boolean);
  const skills = [...new Set([...phase.work.skills, 'helix'])];
  phase.work = { ...phase.work, role: role.join('\n\n'), skills };
}

type OwnLimits = Omit<PlanLimits, 'earlier' | 'isLast' | 'requiresApproval'>;

function ownLimits(
  planner: PhaseDraft,
  drafts: readonly PhaseDraft[],
  planners: number,
  scope: Scope,
): OwnLimits {
  const { id, location } = planner.raw;
  const keys = plannerKeys(planner.raw);
  const template = keys.dynamic_phase_template ?? {};
  const defaults = checkTemplate(template, location.at('dynamic_phase_template'), scope);
  const written = drafts.filter(({ raw }) => !raw.trails);
  return {
    maxPhases: keys.max_phases ?? null,
    template,
    grants: grantsOf(planner, defaults, drafts, scope),
    taken: written.map(({ raw }) => folderKey(raw.id)),
    // Two plans may choose the same id, and neither can see the other.
    folderPrefix: planners === 1 ? '' : `${id}.`,
  };
}

/** A planner that a plan has made gets no more than that plan had. */
function inheritedLimits(
  { raw, phase }: PhaseDraft,
  outer: PlanLimits,
  { files }: Scope,
): OwnLimits {
  const { id, location } = raw;
  const { subProjectDepth } = files.folder.limits;
  // Each level of sub-projects that plan themselves adds two parts to an id.
  if (phase.id.split('/').length > 2 * subProjectDepth + 1) {
    location.error(
      'plans are nested too deeply here. List the phases themselves instead of a planner.',
    );
  }
  phase.requiresApproval ||= outer.requiresApproval;
  const maxPhases = plannerKeys(raw).max_phases ?? null;
  return { ...outer, maxPhases, folderPrefix: `${outer.folderPrefix}${id}.` };
}

/** The node and all that it follows from. */
function ancestry(node: number, graph: Graph): number[] {
  const found = new Set([node]);
  for (const next of found) for (const parent of graph[next] ?? []) found.add(parent);
  return [...found];
}

function plannerPrompt({ maxPhases, grants }: PlanLimits): string {
  const allowed = describeGrants(grants);
  return [
    'HELIX runs the phases of your plan after you: those under decomposed_phases in',
    'output/plan.yaml, or else those of output/phases.yaml. The helix skill has the format.',
    maxPhases !== null && `The plan may have at most ${maxPhases} phases.`,
    allowed && `Its phases may name ${allowed}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function describeGrants({ agents, secrets, benches }: Grants): string {
  const tools = [...new Set(benches.flatMap((bench) => bench.tools))];
  return Object.entries({ agents: agents.length > 1 ? agents : [], secrets, tools })
    .filter(([, names]) => names.length > 0)
    .map(([kind, names]) => `the ${kind} ${names.join(', ')}`)
    .join('; ');
}
