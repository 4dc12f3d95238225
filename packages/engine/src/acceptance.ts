import { type GeneratedPlan, isInternal, localId, type Result } from '@helix/model';
import { complete, fail, waitForHuman } from './ending.ts';
import { expand, validateChildren } from './expand.ts';
import { checkKeyOf } from './keys.ts';
import { editedResult, isEdit, remember, withKnownCommit } from './memos.ts';
import type { CacheEntry } from './records.ts';
import { setReady } from './stage.ts';
import type { Node } from './state.ts';
import { changesOf, type Transaction, warn } from './turn.ts';
import { headsOf, resultOf } from './upstream.ts';

// The way of a result to its acceptance: merge, check, approval, generated phases.

const LISTED_PHASES = 50;
const LINE_LENGTH = 300;

export type Check = NonNullable<CacheEntry['check']>;

export function afterWork(turn: Transaction, node: Node, result: Result): void {
  if (node.phase.merge) setReady(turn, node, { task: 'merge', result });
  else afterMerge(turn, node, result);
}

export function afterMerge(turn: Transaction, node: Node, made: Result): void {
  const result = withKnownCommit(node, made);
  if (needsCheck(node)) {
    // An edit that the gates go on to reject must not cost the user the result before it.
    if (!isEdit(node, result)) remember(turn, node, result, null, false);
    setReady(turn, node, { task: 'check', result });
    return;
  }
  afterCheck(turn, node, result, passWithoutGates(node, result), false);
}

/** The result has passed its gates. */
export function afterCheck(
  turn: Transaction,
  node: Node,
  result: Result,
  check: Check,
  approved: boolean,
): void {
  const { phase } = node;
  remember(turn, node, result, check, approved);
  if (approved || (!phase.requiresApproval && check.question === null)) {
    const { generated } = check;
    if (result.obstacle === undefined) accept(turn, node, result, generated);
    else
      waitForHuman(turn, node, { kind: 'obstacle', message: result.obstacle, result, generated });
    return;
  }
  const subject = phase.work || phase.merge ? `the result of "${phase.name}"` : `"${phase.name}"`;
  const message = check.question ?? `Do you approve ${subject}?${listing(check.generated)}`;
  waitForHuman(turn, node, { kind: 'approval', message, result, generated: check.generated });
}

/** Takes over an earlier job's work. Returns false if it is known not to pass. */
export function reuse(turn: Transaction, node: Node, memo: CacheEntry): boolean {
  const result = editedResult(node, memo) ?? memo.result;
  const check = memo.check?.key === checkKeyOf(node, result) ? memo.check : null;
  if (check && !check.passed) return false;

  const { record } = node;
  record.reused = true;
  record.model = memo.model;
  record.startedAt ??= turn.now;
  record.gates = check?.gates ?? [];
  if (check) afterCheck(turn, node, result, check, memo.approved);
  else afterWork(turn, node, result);
  return true;
}

function passWithoutGates(node: Node, result: Result): Check {
  return {
    key: checkKeyOf(node, result),
    passed: true,
    gates: [],
    question: null,
    generated: null,
  };
}

export function accept(
  turn: Transaction,
  node: Node,
  result: Result,
  generated: GeneratedPlan | null,
): void {
  const { job } = node;
  for (const warning of result.warnings ?? []) warn(turn, job, warning);
  if (!generated || generated.phases.length === 0) {
    complete(turn, node, result);
    return;
  }
  const fault = validateChildren(turn, node, generated.phases);
  if (fault) {
    fail(turn, node, fault);
    return;
  }
  job.plan.projects = { ...generated.projects, ...job.plan.projects };
  changesOf(turn, job).plan = job.plan;
  expand(turn, node, generated.phases, 'generated', { then: 'complete', result });
}

function needsCheck(node: Node): boolean {
  const { merge, gates, outputs, generates } = node.phase;
  // The baseline only observes.
  if (merge === 'baseline' || (merge === 'commits' && !hasUntestedCode(node))) return false;
  return gates.length > 0 || outputs.length > 0 || generates !== null;
}

/** A single head has been through its gates as it is, unless a reviewer has edited it since. */
function hasUntestedCode(lastMerge: Node): boolean {
  const isEditedReview = (node: Node): boolean => {
    const code = resultOf(node)?.code;
    return node.phase.type === 'review' && code?.commit.treeId !== code?.start.treeId;
  };
  return headsOf(lastMerge).length > 1 || [...lastMerge.job.nodes.values()].some(isEditedReview);
}

/** Approving a plan lets its commands run, so the question shows them. */
function listing(generated: GeneratedPlan | null): string {
  const phases = generated?.phases.filter(({ id }) => !isInternal(id)) ?? [];
  if (phases.length === 0) return '';
  const lines = phases.slice(0, LISTED_PHASES).map(({ id, type, dependsOn, work }) => {
    const after = dependsOn.length > 0 && `after ${dependsOn.map(localId).join(', ')}`;
    const facts = [type, after].filter(Boolean).join(', ');
    const command = work?.kind === 'command' ? `: ${JSON.stringify(work.run)}` : '';
    const line = `- ${localId(id)}${facts && ` (${facts})`}${command}`;
    return line.length > LINE_LENGTH ? `${line.slice(0, LINE_LENGTH)}…` : line;
  });
  const rest = phases.length - lines.length;
  return [' It adds these phases:', ...lines, ...(rest > 0 ? [`and ${rest} more`] : [])].join('\n');
}
