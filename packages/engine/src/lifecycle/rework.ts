// A verdict on earlier work sends that work back, and everything after it is done again.
import { type Feedback, resultHash, traitsOf } from '@helix/model';
import { invalidate } from '../operations/invalidate.ts';
import { byOrder } from '../state/graph.ts';
import type { Node } from '../state/state.ts';
import { emit, type Transaction } from '../state/transaction.ts';
import { resultOf } from '../state/upstream.ts';

/** The earlier phase that answers for this one's verdicts, if there is one with a result. */
export function reworkTarget({ job, phase }: Node): Node | null {
  const target = phase.rework && job.nodes.get(phase.rework.phase);
  return target && target.record.stage.name === 'completed' ? target : null;
}

/** Whose work a bare question is about. A command would only do the same again. */
export function agentsBefore({ dependencies }: Node): Node[] {
  return dependencies
    .filter(({ phase, record }) => traitsOf(phase).isByAgent && record.stage.name === 'completed')
    .sort(byOrder);
}

/** Whether any phase could act on a person's rejection of this one. */
export function canBeRevised(node: Node): boolean {
  const { work, demo, merge } = node.phase;
  return Boolean(work ?? demo ?? merge ?? reworkTarget(node) ?? agentsBefore(node)[0]);
}

/** Has the target go on from its last result with the feedback, and all after it redone. */
export function sendBack(tx: Transaction, node: Node, target: Node, feedback: Feedback): void {
  const previous = resultOf(target) ?? undefined;
  const { conversation } = target.record.loop;
  emit(tx, node, 'rework', { target: target.phase.id, message: feedback.message });
  invalidate(tx, target);
  Object.assign(target.record.loop, { feedback, previous, conversation });
}

/** Notes what the phase said no to, so that it is not asked about the same work again. */
export function recordRejection(node: Node, target: Node, feedback: Feedback): void {
  node.record.loop.refused = { inputs: workOf(target), feedback, gates: node.record.gates };
}

/** The phase's earlier rejection, if the work has come back unchanged. */
export function previousRejection(node: Node): Feedback | null {
  const { refused } = node.record.loop;
  const target = reworkTarget(node);
  if (!refused || !target || refused.inputs !== workOf(target)) return null;
  node.record.gates = refused.gates;
  const note = 'The last rework changed nothing, so this rejection still stands.';
  return { ...refused.feedback, notes: [...new Set([...refused.feedback.notes, note])] };
}

function workOf(target: Node): string {
  const generated = target.children.members.filter(({ record }) => record.role === 'generated');
  return [target, ...generated]
    .map(resultOf)
    .map((result) => result && resultHash(result))
    .join();
}
