// A person's message to an agent. Every kind of agent gets it in its next prompt, so one that is at
// work is stopped and resumed. A result that was made without the message is never accepted.
import { isInternal, type Result, traitsOf } from '@helix/model';
import { listSome } from '@helix/text';
import { revokeTask } from '../operations/expand.ts';
import type { Reply, Tell } from '../state/inputs.ts';
import { hasBegun, hasEnded, setReady } from '../state/phase-state.ts';
import type { NextStep } from '../state/records.ts';
import { evictResult } from '../state/result-cache.ts';
import type { Job, Node } from '../state/state.ts';
import { emit, markDirty, type Transaction } from '../state/transaction.ts';
import { findAddressee } from './human-decisions.ts';
import { keepProgress } from './saved-work.ts';

const MAX_MESSAGES = 200;

export function tell(tx: Transaction, job: Job, { phase, attempt, by, text }: Tell): Reply {
  const node = phase === null ? onlyListener(job) : findAddressee(job, phase, attempt);
  if ('ok' in node) return node;
  const { stage, loop } = node.record;
  const refusal = whyDeaf(node);
  if (refusal) return conflict(`Phase "${node.phase.id}" ${refusal}`);

  const asked = stage.name === 'waiting' && stage.question.kind === 'question' && stage.question;
  const message = { by, text, ...(asked && { question: asked.message }) };
  loop.messages = [...(loop.messages ?? []), message];
  markDirty(tx, node);
  emit(tx, node, 'agent_told', { by, text });

  if (!hasBegun(node)) return { ok: true, changed: true };

  // A running task's report brings what it has saved, and sends the phase back to work.
  if (stage.name === 'running') revokeTask(tx, node);
  if (stage.name === 'ready' && stage.step.task !== 'work') backToWork(tx, node, stage.step);
  if (stage.name === 'waiting') {
    const { question } = stage;
    backToWork(tx, node, 'step' in question ? question.step : question);
  }
  return { ok: true, changed: true };
}

/** The agent goes on from what the phase had in hand. This spends no retry. */
export function backToWork(
  tx: Transaction,
  node: Node,
  inHand: NextStep | { kind: string; result?: Result | null },
): void {
  evictResult(tx, node);
  keepProgress(node, 'result' in inHand ? inHand.result : null);
  Object.assign(node.record, { reused: false, gates: [], testEdits: undefined });
  Object.assign(node.record.loop, { doubted: undefined, lastFailure: undefined });
  setReady(tx, node, { task: 'work' });
}

/** A phase whose children do its work passes its messages on as it makes them, and not later. */
function reachesAgent(node: Node): boolean {
  const { phase, children } = node;
  if (phase.work) return phase.work.kind === 'agent';
  return traitsOf(phase).isByAgent && children.members.length === 0 && !hasBegun(node);
}

function whyDeaf(node: Node): string | null {
  const { stage, loop } = node.record;
  if (!reachesAgent(node)) return 'has no agent.';
  if (hasEnded(node)) return `has ended: ${stage.name}.`;
  if (stage.name === 'expanded' && ['merge', 'complete'].includes(stage.next.then)) {
    return 'has done its own work, and waits for its children. Name one of those.';
  }
  if (stage.name === 'waiting' && stage.question.kind === 'escalation') {
    return 'has no retries left. Give it more, with your advice: `helix retry JOB PHASE --message TEXT`.';
  }
  const isFull = (loop.messages?.length ?? 0) >= MAX_MESSAGES;
  return isFull ? `has had ${MAX_MESSAGES} messages, which is the most.` : null;
}

/** The one that has asked; else the one that has begun; else the only one that is left. */
function onlyListener(job: Job): Node | Reply {
  const open = [...job.nodes.values()].filter(
    (node) => reachesAgent(node) && !hasEnded(node) && !isInternal(node.phase.id),
  );
  const asking = open.filter(
    ({ record: { stage } }) => stage.name === 'waiting' && stage.question.kind === 'question',
  );
  const begun = open.filter(({ record }) => !['blocked', 'expanded'].includes(record.stage.name));
  const [first, ...others] = [asking, begun, open].find((it) => it.length > 0) ?? [];
  if (!first) return conflict(`Job ${job.record.id} has no agent that has work left.`);
  if (others.length === 0) return first;
  const ids = [first, ...others].map(({ phase }) => phase.id);
  return conflict(`Several agents could be meant. Name the phase: ${listSome(ids)}.`);
}

function conflict(detail: string): Reply {
  return { ok: false, problem: 'conflict', detail };
}
