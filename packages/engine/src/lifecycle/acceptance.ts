// The way of a result to its acceptance: merge, check, approval, generated phases.
import {
  commandsOf,
  type GeneratedPlan,
  isInternal,
  localId,
  type Result,
  traitsOf,
} from '@helix/model';
import { truncate } from '@helix/text';
import { expand, validateChildren } from '../operations/expand.ts';
import { complete, fail, waitForHuman } from '../operations/transitions.ts';
import { checkKeyOf } from '../state/cache-keys.ts';
import { setReady } from '../state/phase-state.ts';
import type { CacheEntry, Check } from '../state/records.ts';
import { editedResult, isEdit, saveResult, withKnownCommit } from '../state/result-cache.ts';
import type { Node } from '../state/state.ts';
import { changesOf, type Transaction, warn } from '../state/transaction.ts';
import { headsOf, resultOf } from '../state/upstream.ts';
import { canBeRevised } from './rework.ts';

const LISTED_PHASES = 50;
const LINE_LENGTH = 300;

export function afterWork(tx: Transaction, node: Node, result: Result): void {
  if (node.phase.merge) setReady(tx, node, { task: 'merge', result });
  else afterMerge(tx, node, result);
}

export function afterMerge(tx: Transaction, node: Node, made: Result): void {
  const result = withKnownCommit(node, made);
  if (needsCheck(node)) {
    // An edit that the gates go on to reject must not cost the user the result before it.
    if (!isEdit(node, result)) saveResult(tx, node, result, null, false);
    setReady(tx, node, { task: 'check', result });
    return;
  }
  afterCheck(tx, node, result, passWithoutGates(node, result), false);
}

/** The result has passed its gates. */
export function afterCheck(
  tx: Transaction,
  node: Node,
  result: Result,
  check: Check,
  approved: boolean,
): void {
  const { phase } = node;
  node.record.testEdits = check.edits;
  saveResult(tx, node, result, check, approved);
  if (approved || (!phase.requiresApproval && check.question === null)) {
    const { generated } = check;
    if (result.obstacle === undefined) accept(tx, node, result, generated);
    else waitForHuman(tx, node, { kind: 'obstacle', message: result.obstacle, result, generated });
    return;
  }
  const subject = phase.work || phase.merge ? `the result of "${phase.name}"` : `"${phase.name}"`;
  const isOneOfMany = phase.requiresApproval && node.parent?.phase.awaits === 'first';
  const message =
    (check.question ?? `Do you approve ${subject}?${listing(check.generated)}`) +
    (isOneOfMany ? ` Approving "${phase.id}" drops the others.` : '');
  const { generated } = check;
  const finality = !canBeRevised(node) && { isFinal: true as const };
  waitForHuman(tx, node, { kind: 'approval', message, result, generated, ...finality });
}

/** Takes over an earlier job's work. Returns false if it is known not to pass. */
export function reuse(tx: Transaction, node: Node, entry: CacheEntry): boolean {
  const result = editedResult(node, entry) ?? entry.result;
  // Whether a doubt is asked, retried or rejected depends on the phase as it is now.
  const isOpen = entry.check?.edits !== undefined && !entry.approved;
  const check = !isOpen && entry.check?.key === checkKeyOf(node, result) ? entry.check : null;
  if (check && !check.passed) return false;

  const { record } = node;
  record.reused = true;
  record.model = entry.model;
  record.startedAt ??= tx.now;
  record.gates = check?.gates ?? [];
  if (check) afterCheck(tx, node, result, check, entry.approved);
  else afterWork(tx, node, result);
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
  tx: Transaction,
  node: Node,
  result: Result,
  generated: GeneratedPlan | null,
): void {
  const { job } = node;
  for (const warning of result.warnings ?? []) warn(tx, job, warning);
  if (!generated || generated.phases.length === 0) {
    complete(tx, node, result);
    return;
  }
  const error = validateChildren(tx, node, generated.phases);
  if (error) {
    fail(tx, node, error);
    return;
  }
  job.plan.projects = { ...generated.projects, ...job.plan.projects };
  changesOf(tx, job).plan = job.plan;
  expand(tx, node, generated.phases, 'generated', { then: 'complete', result });
}

function needsCheck(node: Node): boolean {
  const { gates, outputs, generates } = node.phase;
  const { onlyObserves, joinsCode } = traitsOf(node.phase);
  if (onlyObserves || (joinsCode && !hasUntestedCode(node))) return false;
  return gates.length > 0 || outputs.length > 0 || generates !== null;
}

/** A single head has been through its gates as it is, unless a phase that only judges has edited it. */
function hasUntestedCode(lastMerge: Node): boolean {
  const hasEditedUnchecked = (node: Node): boolean => {
    const code = resultOf(node)?.code;
    return traitsOf(node.phase).judgesEarlierWork && code?.commit.treeId !== code?.start.treeId;
  };
  return (
    headsOf(lastMerge).length > 1 || [...lastMerge.job.nodes.values()].some(hasEditedUnchecked)
  );
}

/** Approving a plan lets its commands run, so the question shows them. */
function listing(generated: GeneratedPlan | null): string {
  const phases = generated?.phases.filter(({ id }) => !isInternal(id)) ?? [];
  if (phases.length === 0) return '';
  const lines = phases.slice(0, LISTED_PHASES).map((phase) => {
    const { id, type, dependsOn } = phase;
    const after = dependsOn.length > 0 && `after ${dependsOn.map(localId).join(', ')}`;
    const facts = [type, after].filter(Boolean).join(', ');
    const commands = commandsOf(phase).map((it) => JSON.stringify(it));
    const command = commands.length > 0 ? `: ${commands.join(', ')}` : '';
    const line = `- ${localId(id)}${facts && ` (${facts})`}${command}`;
    return truncate(line, LINE_LENGTH);
  });
  const rest = phases.length - lines.length;
  return [' It adds these phases:', ...lines, ...(rest > 0 ? [`and ${rest} more`] : [])].join('\n');
}
