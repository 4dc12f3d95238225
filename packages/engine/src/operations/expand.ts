// The graph grows only here: a phase gets children, and waits for them.
import { dependenciesFirst, isInternal, type Phase } from '@helix/model';
import { addSiblings } from '../state/graph.ts';
import { setStage } from '../state/phase-state.ts';
import type { AfterChildren, ChildKind, PhaseRecord } from '../state/records.ts';
import { NO_SPEND } from '../state/spend.ts';
import type { Job, Node } from '../state/state.ts';
import { changesOf, emit, markDirty, type Transaction } from '../state/transaction.ts';
import { revokeRun } from './ledger.ts';

/** Gives the parent children, and has it go on with `next` once they have all ended. */
export function expand(
  tx: Transaction,
  parent: Node,
  phases: readonly Phase[],
  role: ChildKind,
  next: AfterChildren,
): Node[] {
  const ids = new Set(phases.map((phase) => phase.id));
  dropChildren(tx, parent, (child) => ids.has(child.phase.id));
  const children = addPhases(tx, parent.job, parent, phases, role);
  setStage(tx, parent, { name: 'expanded', next });
  const shown = [...ids].filter((id) => !isInternal(id));
  if (shown.length > 0) emit(tx, parent, 'phases_added', { phases: shown });
  tx.worklist.push(parent);
  return children;
}

export function addPhases(
  tx: Transaction,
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
    changesOf(tx, job).definitions.set(node.phase.id, node.phase);
    markDirty(tx, node);
    if (node.unmet === 0) tx.worklist.push(node);
  }
  return nodes;
}

/** What is wrong with children that a worker sent, if anything. */
export function validateChildren(
  tx: Transaction,
  parent: Node,
  phases: readonly Phase[],
): string | null {
  const { maxPhases } = tx.state;
  if (parent.job.nodes.size + countOf(phases) > maxPhases) {
    return `Its phases would take the job past ${maxPhases}. Raise limits.phases in helix.yaml.`;
  }
  const stranger = phases.find(({ id }) => !id.startsWith(`${parent.phase.id}/`));
  if (stranger) return `"${stranger.id}" is not an id below "${parent.phase.id}".`;
  const ids = new Set(phases.map(({ id }) => id));
  const hasUnknown = phases.some(({ dependsOn }) => dependsOn.some((id) => !ids.has(id)));
  if (hasUnknown || dependenciesFirst(phases).length < phases.length) {
    return 'Its phases have a duplicate id, an unknown dependency or a cycle.';
  }
  return null;
}

function countOf(phases: readonly Phase[]): number {
  return phases.reduce((sum, { children }) => sum + 1 + countOf(children), 0);
}

export function dropChildren(
  tx: Transaction,
  parent: Node,
  unwanted: (child: Node) => boolean = () => true,
): void {
  const changes = changesOf(tx, parent.job);
  for (const child of parent.children.members.filter(unwanted)) {
    dropChildren(tx, child);
    revokeTask(tx, child);
    setStage(tx, child, { name: 'cancelled' });
    parent.job.nodes.delete(child.phase.id);
    changes.definitions.set(child.phase.id, null);
    changes.phases.set(child.phase.id, null);
  }
  const { children } = parent;
  children.members = children.members.filter((child) => !unwanted(child));
  children.contained = children.contained.filter((child) => !unwanted(child));
}

/** Revokes the node's task, if it has one. */
export function revokeTask(tx: Transaction, { job, record }: Node): void {
  if (record.stage.name === 'running') revokeRun(tx, job, record.stage.token);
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
