import { digest, EMPTY_TREE, type GateSpec, localId, type Phase, type Project } from '@helix/model';
import { DEFAULT_TIMEOUT_MS } from '../phases/draft-phase.ts';

type Home = Pick<Project, 'folder' | 'shared' | 'repo'>;

/** Puts a run of the tests on the base before all phases, and the last merge after them. */
export function withRepoPhases(phases: Phase[], project: Home): Phase[] {
  const baseline: Phase = {
    ...internalPhase('.baseline', phases, ['tests_pass'], project),
    name: 'Baseline',
    merge: 'baseline',
  };
  const rooted = phases.map((phase) =>
    phase.dependsOn.length > 0 ? phase : { ...phase, dependsOn: [baseline.id] },
  );
  return [baseline, ...rooted, lastMerge(phases, '', project)];
}

/** Has the commits of a plan's or a sub-project's last phases joined, and tested together. */
export function withLastMerge(phases: Phase[], prefix: string, project: Home): Phase[] {
  const merge = project.repo && lastMerge(phases, prefix, project);
  return merge && merge.dependsOn.length > 1 ? [...phases, merge] : phases;
}

function lastMerge(phases: Phase[], prefix: string, project: Home): Phase {
  const needed = new Set(phases.flatMap(({ dependsOn }) => dependsOn));
  // An optional phase may fail, so its gates can't be asked of the merged code.
  const required = phases.filter(({ optional }) => !optional);
  return {
    ...internalPhase(`${prefix}.merge`, required, ['command', 'tests_pass'], project),
    name: 'Merge',
    merge: 'commits',
    dependsOn: phases.filter(({ id }) => !needed.has(id)).map(({ id }) => id),
  };
}

/** It runs the distinct gates of `types` that `phases` have, with the variables that they need. */
function internalPhase(id: string, phases: Phase[], types: string[], project: Home): Phase {
  const isWanted = ({ type }: GateSpec): boolean => types.includes(type);
  const owners = phases.filter(({ gates }) => gates.some(isWanted));
  const gates = owners.flatMap((phase) => phase.gates.filter(isWanted));
  return {
    id,
    name: id,
    type: null,
    project: project.folder,
    folder: `phases/${localId(id)}`,
    dependsOn: [],
    children: [],
    work: null,
    merge: null,
    files: EMPTY_TREE,
    receives: 'nothing',
    inputRules: [],
    outputs: [],
    gates: [...new Map(gates.map((gate) => [digest([gate.type, gate.options]), gate])).values()],
    checksTree: true,
    generates: null,
    requiresApproval: false,
    optional: false,
    maxRetries: 0,
    timeoutMs: owners.reduce(
      (most, { timeoutMs }) => Math.max(most, timeoutMs),
      DEFAULT_TIMEOUT_MS,
    ),
    escalation: [],
    rework: null,
    budget: null,
    estimateMs: null,
    env: Object.fromEntries(owners.flatMap(({ env }) => Object.entries(env))),
    secrets: [...new Set(owners.flatMap(({ secrets }) => secrets))],
    bench: null,
    demo: null,
    cache: true,
    uses: project.shared,
  };
}

/** Gives the sub-projects among the phases, at any depth, their last merges. */
export function withInnerMerges(phases: Phase[], projects: Record<string, Project>): Phase[] {
  return phases.map((phase) => {
    const project = phase.type === 'sub-project' && projects[phase.children[0]?.project ?? ''];
    if (!project) return phase;
    const children = withInnerMerges(phase.children, projects);
    return { ...phase, children: withLastMerge(children, `${phase.id}/`, project) };
  });
}
