// What the engine needs to know of a feature, without knowing the feature. A new one says here how
// its phases differ from plain ones, and the engine asks `traitsOf(phase)`.
import { agentWorkOf, asWritten, type Params, type Phase } from './phase.ts';

export interface Traits {
  /** Its gates only observe, in its own task, so no check follows. */
  onlyObserves: boolean;
  /** It joins the commits before it. It has no output, and is checked only if the code is new. */
  joinsCode: boolean;
  /** Its gates judge earlier work, not its own, and asking it again would void the verdict. */
  judgesEarlierWork: boolean;
  /** Its children mend its result piece by piece, so the result is never made again for them. */
  isRepairedInPlace: boolean;
  /** Its children are phases of the graph in their own right, not helpers of its work. */
  containsPhases: boolean;
  /** Such children see nothing of what came before it. */
  isolatesChildren: boolean;
  /** The project that it runs as its children, if it does. */
  runsProject: string | null;
  /** It is left out if a generated phase has already run that project. */
  yieldsToPlans: boolean;
  /** It has no events, unless it fails. */
  isSilent: boolean;
  /** Its merge takes its children's commits as well as their outputs. */
  mergesCodeOfChildren: boolean;
  /** An agent does its work, itself or as each of its children. */
  isByAgent: boolean;
}

export function traitsOf(phase: Phase): Traits {
  const isSubProject = phase.type === 'sub-project';
  return {
    onlyObserves: phase.merge === 'baseline',
    joinsCode: phase.merge === 'commits',
    judgesEarlierWork: phase.type === 'review',
    isRepairedInPlace: phase.merge === 'items',
    containsPhases: isSubProject,
    isolatesChildren: !phase.plansItself,
    runsProject: (isSubProject ? phase.children[0]?.project : null) ?? null,
    yieldsToPlans: phase.trails === true,
    // Every consultant has a selection, which clients that count phases' events know nothing of.
    isSilent: phase.selection !== undefined,
    mergesCodeOfChildren: phase.merge === 'each' || phase.merge === 'pick',
    isByAgent: asWritten(phase).work?.kind === 'agent',
  };
}

/**
 * The fields of a phase that decide what its work makes. They are hashed into cache keys, names and
 * order included: change them, and users pay for their stored work again. A new field must be
 * undefined where it is not used.
 */
export function workIdentityOf(phase: Phase): { definition: unknown[]; instructions: unknown[] } {
  const agentWork = agentWorkOf(phase);
  const { type, panel, receives, inputRules, env, secrets, bench, demo, selection } = phase;
  // Repairs come with a gate, and adding a gate must not cost the result.
  const merge = traitsOf(phase).isRepairedInPlace ? null : phase.merge;
  const values = valuesSeenByWork(phase);
  return {
    definition: [
      agentWork ? [agentWork.permissions, agentWork.answerFile] : phase.work,
      { type, merge, receives, inputRules, env, secrets, bench, demo, selection },
      ...(values ? [values] : []),
    ],
    instructions: [
      agentWork?.role,
      agentWork?.instructions,
      agentWork?.request,
      ...(panel ? [panel.reviewers, panel.categories] : []),
    ],
  };
}

/** The gates that run the project's own commands, any of which may read a parameter. */
const COMMAND_GATES = ['command', 'tests_pass', 'scored_items', 'poc_working'];

/** What a verdict depends on besides the gates themselves. It is hashed too. */
export function checkIdentityOf(phase: Phase): unknown[] {
  const params = paramsSeenByGates(phase);
  return params ? [params] : [];
}

function paramsSeenByGates({ gates, params }: Phase): Params | undefined {
  return gates.some(({ type }) => COMMAND_GATES.includes(type)) ? params : undefined;
}

/** Null for a phase that has none of these, whose key is then what it always was. */
function valuesSeenByWork(phase: Phase): object | null {
  const { work, item, judges, original } = phase;
  const pick = original?.forEach ? undefined : original?.candidates?.pick;
  const runsCommand = work !== null || typeof pick === 'object';
  const { params } = agentWorkOf(phase) ?? (runsCommand ? phase : {});
  // The items' gates run again on their joined code before the parent has a result.
  const rechecks = original?.forEach && [original.gates, paramsSeenByGates(original)];
  const values = { params, item, judges, pick, rechecks };
  return Object.values(values).some((value) => value !== undefined) ? values : null;
}
