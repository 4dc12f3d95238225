import { skip } from './ending.ts';
import { dropChildren } from './expand.ts';
import type { Node } from './state.ts';
import type { Transaction } from './turn.ts';
import { resultOf } from './upstream.ts';

/** Leaves out a phase that earlier results have made needless. Returns whether it did. */
export function standDown(turn: Transaction, node: Node): boolean {
  const { parent, phase } = node;
  const isUninvited = node.dependencies.some(
    (from) => resultOf(from)?.selected?.includes(phase.id) === false,
  );
  if (parent && isUninvited) {
    dropChildren(turn, parent, (child) => child === node);
    turn.worklist.push(parent);
    return true;
  }
  const twin = phase.trails && findDuplicate(node);
  if (twin) skip(turn, node, `It has run as "${twin.phase.id}".`, true);
  return Boolean(twin);
}

/** The phase by which a plan has already run the same sub-project. */
function findDuplicate(node: Node): Node | undefined {
  const projectOf = ({ phase }: Node): string | undefined => phase.children[0]?.project;
  return [...node.job.nodes.values()].find(
    (other) =>
      other.record.role === 'generated' &&
      other.phase.type === 'sub-project' &&
      projectOf(other) === projectOf(node),
  );
}
