// What a repository adds to the phases: a baseline, the merges, and its variables.
import {
  childPhase,
  digest,
  EMPTY_TREE,
  type GateSpec,
  joinSandboxes,
  localId,
  type Phase,
  type Project,
  type Sandbox,
} from '@helix/model';
import type { RepoVariables } from '../../config/rules.ts';
import { DEFAULT_TIMEOUT_MS } from '../../phases/draft-phase.ts';
import { ownCondition } from '../conditions/conditions.ts';
import { isSameForAllItems } from '../for-each/items.ts';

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
  // What is asked of an item can't be asked without one. The merge has a child ask it for each.
  const wantedOf = ({ gates, forEach }: Phase): GateSpec[] =>
    gates.filter((gate) => types.includes(gate.type) && (!forEach || isSameForAllItems(gate)));
  const owners = phases.filter((phase) => wantedOf(phase).length > 0);
  const params = Object.fromEntries(owners.flatMap((it) => Object.entries(it.params ?? {})));
  const gates = new Map<string, GateSpec>();
  for (const phase of owners) {
    // It makes no change that could be proved.
    for (const {
      options: { prove: _prove, ...options },
      ...gate
    } of wantedOf(phase)) {
      const key = digest([gate.type, options]);
      const others = gates.has(key) ? gates.get(key)?.owners : [];
      const maySkip = others && ownCondition(phase) !== undefined;
      gates.set(key, { ...gate, options, ...(maySkip && { owners: [...others, phase.id] }) });
    }
  }
  // It has no parent, so the project and the gates' owners give what a parent would.
  const parent = {
    project: project.folder,
    files: EMPTY_TREE,
    uses: project.shared,
    receives: 'nothing' as const,
    inputRules: [],
    checksTree: true,
    timeoutMs: owners.reduce((max, { timeoutMs }) => Math.max(max, timeoutMs), DEFAULT_TIMEOUT_MS),
    estimateMs: null,
    env: Object.fromEntries(owners.flatMap(({ env }) => Object.entries(env))),
    secrets: [...new Set(owners.flatMap(({ secrets }) => secrets))],
    ...sandboxFor(owners),
    ...(Object.keys(params).length > 0 && { params }),
    cache: true,
  };
  return childPhase(parent, {
    id,
    name: id,
    folder: `phases/${localId(id)}`,
    gates: [...gates.values()],
  });
}

/** It needs the paths of all whose gates it runs. It runs unconfined only if they all do. */
function sandboxFor(owners: Phase[]): Pick<Phase, 'sandbox'> {
  const wishes = owners.flatMap(({ sandbox }) => sandbox ?? []);
  if (wishes.length === 0) return {};
  if (wishes.length === owners.length && !wishes.some(Boolean)) return { sandbox: false };
  const sandbox = wishes.reduce<Sandbox | null>((all, it) => joinSandboxes(all, it || null), null);
  return sandbox ? { sandbox } : {};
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

/** Gives the phases, at any depth, the repository's `env` and `secrets`. A phase's own win. */
export function withRepoVariables(phases: Phase[], variables?: RepoVariables): Phase[] {
  if (!variables) return phases;
  return phases.map((phase) => {
    const isOwn = (name: string): boolean => Object.hasOwn(phase.env, name);
    const secrets = [
      ...new Set([...phase.secrets, ...variables.secrets.filter((it) => !isOwn(it))]),
    ];
    const added = Object.entries(variables.env).filter(
      ([name]) => !isOwn(name) && !secrets.includes(name),
    );
    return {
      ...phase,
      children: withRepoVariables(phase.children, variables),
      env: { ...Object.fromEntries(added), ...phase.env },
      secrets,
      ...(added.length > 0 && { repoEnv: added.map(([name]) => name) }),
    };
  });
}
