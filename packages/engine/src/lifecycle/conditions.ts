// Whether a blocked phase runs at all. Every reason to leave one out is in `shouldRun`.
import { traitsOf } from '@helix/model';
import { dropChildren } from '../operations/expand.ts';
import { skip } from '../operations/transitions.ts';
import { blocks } from '../state/phase-state.ts';
import type { Node } from '../state/state.ts';
import type { Transaction } from '../state/transaction.ts';
import { resultOf } from '../state/upstream.ts';

type Condition = { kind: 'run' } | { kind: 'not yet' } | Omission;

type Omission =
  | { kind: 'skip'; reason: string; blocksDependents: boolean }
  /** It leaves the graph, as if its parent had never had it. */
  | { kind: 'drop'; parent: Node };

export function shouldRun(node: Node): Condition {
  const { parent, phase, dependencies } = node;
  const failed = dependencies.find(blocks);
  if (failed) {
    const reason = `"${failed.phase.id}" did not complete.`;
    return { kind: 'skip', reason, blocksDependents: true };
  }
  if (node.unmet > 0 || node.job.record.awaitsBase) return { kind: 'not yet' };

  const isUnselected = dependencies.some(
    (from) => resultOf(from)?.selected?.includes(phase.id) === false,
  );
  if (parent && isUnselected) return { kind: 'drop', parent };

  const duplicate = findDuplicate(node);
  if (!duplicate) return { kind: 'run' };
  const reason = `It has run as "${duplicate.phase.id}".`;
  return { kind: 'skip', reason, blocksDependents: false };
}

export function leaveOut(tx: Transaction, node: Node, omission: Omission): void {
  if (omission.kind === 'skip') return skip(tx, node, omission);
  dropChildren(tx, omission.parent, (child) => child === node);
  tx.worklist.push(omission.parent);
}

/** The generated phase that has already run the project which this one would run. */
function findDuplicate({ job, phase }: Node): Node | undefined {
  const { yieldsToPlans, runsProject } = traitsOf(phase);
  if (!yieldsToPlans || runsProject === null) return undefined;
  return [...job.nodes.values()].find(
    (other) =>
      other.record.role === 'generated' && traitsOf(other.phase).runsProject === runsProject,
  );
}
