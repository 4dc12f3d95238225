import type { Grants, PlanLimits } from '@helix/model';
import type { Graph } from '../graph/order.ts';
import type { Member } from '../phases/draft-phase.ts';
import type { Entry } from '../phases/entry.ts';
import type { Draft, Scope } from '../phases/scope.ts';
import { grantsOf } from './grants.ts';
import { folderKey } from './taken-ids.ts';
import { checkTemplate } from './template.ts';

const PLANNER_KEYS = [
  'max_phases',
  'max_dynamic_phases',
  'dynamic_phase_template',
  'grants',
] as const;

export function isPlanner({ type, keys }: Entry): boolean {
  return keys.generates_phases ?? type === 'planning';
}

/** Sets `generates` on the phases whose plans join the graph. */
export function linkPlanners(members: readonly Member[], graph: Graph, scope: Scope): void {
  const planners = members.filter(({ entry }) => isPlanner(entry));
  for (const [node, member] of members.entries()) {
    const { entry, phase } = member;
    if (!isPlanner(entry)) {
      for (const key of PLANNER_KEYS.filter((name) => name in entry.keys)) {
        entry.place.key(key).warn(`${key} is ignored without "generates_phases: true".`);
      }
      continue;
    }
    if (!phase.work) {
      const advice = 'Remove generates_phases, or change its type.';
      entry.place.error(`a phase of type ${phase.type} writes no plan. ${advice}`);
      continue;
    }
    const terms = scope.terms
      ? handedDown(member, scope.terms, scope)
      : ownTerms(member, members, planners.length, scope);
    const earlier = ancestry(node, graph).flatMap((at) => members[at] ?? []);
    phase.generates = {
      ...terms,
      earlier: {
        ...scope.terms?.earlier,
        ...Object.fromEntries(earlier.map((it) => [it.entry.id, it.phase.id])),
      },
      isLast: !graph.some((parents) => parents.includes(node)),
      requiresApproval: phase.requiresApproval,
    };
  }
}

/** Tells a planner's agent what it may write. Its terms must be final by now. */
export function briefPlanner(phase: Draft['phase']): void {
  if (!phase.generates || phase.work?.kind !== 'agent') return;
  const role = [phase.work.role, planningBrief(phase.generates)].filter(Boolean);
  const skills = [...new Set([...phase.work.skills, 'helix'])];
  phase.work = { ...phase.work, role: role.join('\n\n'), skills };
}

type Terms = Omit<PlanLimits, 'earlier' | 'isLast' | 'requiresApproval'>;

function ownTerms(
  planner: Member,
  members: readonly Member[],
  planners: number,
  scope: Scope,
): Terms {
  const { id, keys, place } = planner.entry;
  const template = keys.dynamic_phase_template ?? {};
  const defaults = checkTemplate(template, place.at('dynamic_phase_template'), scope);
  const written = members.filter(({ entry }) => !entry.trails);
  return {
    maxPhases: keys.max_phases ?? keys.max_dynamic_phases ?? null,
    template,
    grants: grantsOf(planner, defaults, members, scope),
    taken: written.map(({ entry }) => folderKey(entry.id)),
    // Two plans may choose the same id, and neither can see the other.
    folderPrefix: planners === 1 ? '' : `${id}.`,
  };
}

/** A planner that a plan has made gets no more than that plan had. */
function handedDown({ entry, phase }: Member, outer: PlanLimits, { files }: Scope): Terms {
  const { id, keys, place } = entry;
  const { subProjectDepth } = files.folder.limits;
  // Each level of sub-projects that plan themselves adds two parts to an id.
  if (phase.id.split('/').length > 2 * subProjectDepth + 1) {
    place.error(
      'plans are nested too deeply here. List the phases themselves instead of a planner.',
    );
  }
  phase.requiresApproval ||= outer.requiresApproval;
  const maxPhases = keys.max_phases ?? keys.max_dynamic_phases ?? null;
  return { ...outer, maxPhases, folderPrefix: `${outer.folderPrefix}${id}.` };
}

/** The node and all that it follows from. */
function ancestry(node: number, graph: Graph): number[] {
  const found = new Set([node]);
  for (const next of found) for (const parent of graph[next] ?? []) found.add(parent);
  return [...found];
}

function planningBrief({ maxPhases, grants }: PlanLimits): string {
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
