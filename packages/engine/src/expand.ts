import { isInternal, type Phase } from '@helix/model';
import { addSiblings, dependenciesFirst } from './graph.ts';
import type { AfterChildren, ChildKind, PhaseRecord } from './records.ts';
import { revokeRun } from './runs.ts';
import { NO_SPEND } from './spend.ts';
import { setStage } from './stage.ts';
import type { Job, Node } from './state.ts';
import { changesOf, emit, touch, type Transaction } from './turn.ts';

/** Gives the parent children, and has it go on with `next` once they have all ended. */
export function expand(
  turn: Transaction,
  parent: Node,
  phases: readonly Phase[],
  role: ChildKind,
  next: AfterChildren,
): Node[] {
  const ids = new Set(phases.map((phase) => phase.id));
  dropChildren(turn, parent, (child) => ids.has(child.phase.id));
  const children = addPhases(turn, parent.job, parent, phases, role);
  setStage(turn, parent, { name: 'expanded', next });
  const shown = [...ids].filter((id) => !isInternal(id));
  if (shown.length > 0) emit(turn, parent, 'phases_added', { phases: shown });
  turn.worklist.push(parent);
  return children;
}

export function addPhases(
  turn: Transaction,
  job: Job,
  parent: Node | null,
  phases: readonly Phase[],
  role: ChildKind,
): Node[] {
  const entries = phases.map((definition) => ({
    definition,
    record: newRecord(job, parent, definition, role),
  }));
  const nodes = addSiblings(job, parent, entries);
  for (const node of nodes) {
    changesOf(turn, job).definitions.set(node.phase.id, node.phase);
    touch(turn, node);
    if (node.unmet === 0) turn.worklist.push(node);
  }
  return nodes;
}

/** What is wrong with children that a worker sent, if anything. */
export function validateChildren(
  turn: Transaction,
  parent: Node,
  phases: readonly Phase[],
): string | null {
  const { maxPhases } = turn.state;
  if (parent.job.nodes.size + phases.length > maxPhases) {
    return `Its phases would take the job past ${maxPhases}. Raise limits.phases in helix.yaml.`;
  }
  const stranger = phases.find(({ id }) => !id.startsWith(`${parent.phase.id}/`));
  if (stranger) return `"${stranger.id}" is not an id below "${parent.phase.id}".`;
  if (dependenciesFirst(phases).length < phases.length) {
    return 'Its phases have a duplicate id, an unknown dependency or a cycle.';
  }
  return null;
}

export function dropChildren(
  turn: Transaction,
  parent: Node,
  unwanted: (child: Node) => boolean = () => true,
): void {
  const changes = changesOf(turn, parent.job);
  for (const child of parent.children.members.filter(unwanted)) {
    dropChildren(turn, child);
    revokeTask(turn, child);
    setStage(turn, child, { name: 'cancelled' });
    parent.job.nodes.delete(child.phase.id);
    changes.definitions.set(child.phase.id, null);
    changes.phases.set(child.phase.id, null);
  }
  parent.children.members = parent.children.members.filter((child) => !unwanted(child));
}

/** Revokes the node's task, if it has one. */
export function revokeTask(turn: Transaction, { job, record }: Node): void {
  if (record.stage.name === 'running') revokeRun(turn, job, record.stage.token);
}

function newRecord(job: Job, parent: Node | null, { id }: Phase, role: ChildKind): PhaseRecord {
  return {
    id,
    parent: parent?.phase.id ?? null,
    role,
    position: job.record.nodes++,
    stage: { name: 'blocked' },
    generation: parent?.record.generation ?? 0,
    attempts: 0,
    startedAt: null,
    completedAt: null,
    reused: false,
    model: null,
    gates: [],
    spend: NO_SPEND,
    key: null,
    loop: {},
  };
}
