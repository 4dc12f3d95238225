import { type Phase, traitsOf } from '@helix/model';
import { settleChildren } from '../operations/await-children.ts';
import { expand } from '../operations/expand.ts';
import { complete, fail, failureOf, firstFailed } from '../operations/transitions.ts';
import { fanOutToBenches } from '../resources/bench-match.ts';
import { workKeyOf } from '../state/cache-keys.ts';
import { setReady } from '../state/phase-state.ts';
import type { AfterChildren } from '../state/records.ts';
import { findHit } from '../state/result-cache.ts';
import type { Node } from '../state/state.ts';
import type { Transaction } from '../state/transaction.ts';
import { afterMerge, reuse } from './acceptance.ts';
import { beginAttempt, hasWork } from './attempt.ts';
import { leaveOut, shouldRun } from './conditions.ts';
import { followAdvice } from './escalation.ts';
import { reject } from './rejection.ts';
import { previousRejection } from './rework.ts';
import { inherit, takeOverSavedWork } from './saved-work.ts';

/** Moves on every phase whose dependencies or children have ended. */
export function advance(tx: Transaction): void {
  for (const node of tx.worklist) {
    const { stage } = node.record;
    if (stage.name === 'blocked') unblock(tx, node);
    if (stage.name === 'expanded' && settleChildren(tx, node)) onChildrenDone(tx, node, stage.next);
  }
  tx.worklist = [];
}

function unblock(tx: Transaction, node: Node): void {
  const condition = shouldRun(node);
  if (condition.kind === 'not yet') return;
  if (condition.kind !== 'run') return leaveOut(tx, node, condition);

  const feedback = previousRejection(node);
  if (feedback) return reject(tx, node, { feedback, blame: 'upstream', result: null });

  const { opening } = node.phase;
  if (opening) setReady(tx, node, { task: 'merge', result: null, reducer: opening });
  else start(tx, node);
}

/** `given` are the children that its opening has named, if it has. */
export function start(tx: Transaction, node: Node, given?: Phase[]): void {
  fanOutToBenches(tx, node);
  const { phase, record } = node;
  const phases = given ?? phase.children;
  if (phases.length === 0) return begin(tx, node);

  record.startedAt ??= tx.now;
  const role = traitsOf(phase).containsPhases ? 'planned' : 'helper';
  const children = expand(tx, node, phases, role, { then: 'work' });
  if (!hasWork(node)) {
    const { feedback, messages } = record.loop;
    for (const child of children) Object.assign(child.record.loop, { feedback, messages });
  }
}

function begin(tx: Transaction, node: Node): void {
  const key = workKeyOf(node);
  node.record.key = key;
  const entry = findHit(node, key);
  if (entry && reuse(tx, node, entry)) return;
  takeOverSavedWork(node, key);
  const proposed = inherit(node);
  if (proposed) afterMerge(tx, node, proposed);
  else beginAttempt(tx, node);
}

function onChildrenDone(tx: Transaction, node: Node, next: AfterChildren): void {
  const culprit = firstFailed(node.children.members);
  if (culprit) return failWith(tx, node, culprit);

  switch (next.then) {
    case 'work':
      return begin(tx, node);
    case 'merge':
      return setReady(tx, node, { task: 'merge', result: next.result });
    case 'advice':
      return followAdvice(tx, node, node.job.nodes.get(next.consultation)?.record.loop.advice);
    case 'complete':
      return complete(tx, node, next.result);
  }
}

/** A verdict that a helper reached on earlier work is its parent's to send back. */
function failWith(tx: Transaction, node: Node, culprit: Node): void {
  const { role, loop, gates } = culprit.record;
  if (role !== 'helper' || loop.blame !== 'upstream' || !loop.feedback || !node.phase.rework) {
    return fail(tx, node, failureOf(culprit));
  }
  node.record.gates = gates;
  reject(tx, node, { feedback: loop.feedback, blame: 'upstream', result: null });
}
