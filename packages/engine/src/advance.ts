import { reuse } from './acceptance.ts';
import { beginAttempt, hasWork } from './attempt.ts';
import { fanOutToBenches } from './bench-match.ts';
import { complete, fail, failureOf, firstFailed, skip } from './ending.ts';
import { followAdvice } from './escalation.ts';
import { expand } from './expand.ts';
import { workKeyOf } from './keys.ts';
import { matchingMemo } from './memos.ts';
import type { AfterChildren } from './records.ts';
import { reject } from './rejection.ts';
import { previousRejection } from './rework.ts';
import { blocks, setReady } from './stage.ts';
import { standDown } from './stand-down.ts';
import type { Node } from './state.ts';
import type { Transaction } from './turn.ts';

/** Moves on every phase whose dependencies or children have ended. */
export function advance(turn: Transaction): void {
  for (const node of turn.worklist) {
    const { stage } = node.record;
    if (stage.name === 'blocked') unblock(turn, node);
    if (stage.name === 'expanded' && node.children.open === 0)
      onChildrenDone(turn, node, stage.next);
  }
  turn.worklist = [];
}

function unblock(turn: Transaction, node: Node): void {
  const obstacle = node.dependencies.find(blocks);
  if (obstacle) return skip(turn, node, `"${obstacle.phase.id}" did not complete.`, false);
  if (node.unmet > 0 || standDown(turn, node)) return;

  const feedback = previousRejection(node);
  if (feedback) return reject(turn, node, { feedback, blame: 'upstream', result: null });

  fanOutToBenches(turn, node);
  const { phase, record } = node;
  if (phase.children.length === 0) return begin(turn, node);

  record.startedAt ??= turn.now;
  const role = phase.type === 'sub-project' ? 'planned' : 'helper';
  const children = expand(turn, node, phase.children, role, { then: 'work' });
  if (!hasWork(node)) {
    for (const child of children) child.record.loop.feedback = record.loop.feedback;
  }
}

function begin(turn: Transaction, node: Node): void {
  const key = workKeyOf(node);
  node.record.key = key;
  const memo = matchingMemo(node, key);
  if (!memo || !reuse(turn, node, memo)) beginAttempt(turn, node);
}

function onChildrenDone(turn: Transaction, node: Node, next: AfterChildren): void {
  const culprit = firstFailed(node.children.members);
  if (culprit) return failWith(turn, node, culprit);

  switch (next.then) {
    case 'work':
      return begin(turn, node);
    case 'merge':
      return setReady(turn, node, { task: 'merge', result: next.result });
    case 'advice':
      return followAdvice(turn, node, node.job.nodes.get(next.consultation)?.record.loop.advice);
    case 'complete':
      return complete(turn, node, next.result);
  }
}

/** A verdict that a helper reached on earlier work is its parent's to send back. */
function failWith(turn: Transaction, node: Node, culprit: Node): void {
  const { role, loop, gates } = culprit.record;
  if (role !== 'helper' || loop.blame !== 'upstream' || !loop.feedback || !node.phase.rework) {
    return fail(turn, node, failureOf(culprit));
  }
  node.record.gates = gates;
  reject(turn, node, { feedback: loop.feedback, blame: 'upstream', result: null });
}
