// What an agent's next attempt goes on from: its last result, a draft of newer files, and its conversation.
import { digest, type Result } from '@helix/model';
import { differingParts } from '../state/cache-keys.ts';
import type { Progress, Report } from '../state/inputs.ts';
import type { RunRecord, WorkKey } from '../state/records.ts';
import { getOwn, type Job, type Node } from '../state/state.ts';
import { changesOf, markDirty, type Transaction } from '../state/transaction.ts';

/** A result has all that a draft had, and more. */
export function keepProgress({ record }: Node, result: Result | null | undefined): void {
  if (result) Object.assign(record.loop, { previous: result, draft: undefined });
}

/**
 * A task that was revoked or given up for lost may still save. That counts until another has started,
 * since the work is paid for and nobody has a newer state.
 */
export function saveIfLatest(
  tx: Transaction,
  job: Job,
  run: RunRecord,
  report: Progress | Report,
): void {
  const node = job.nodes.get(run.phase ?? '');
  if (!node || !run.agent) return;
  const { loop, stage } = node.record;
  if (loop.author !== run.token && !(stage.name === 'running' && stage.token === run.token)) return;
  const { checkpoint } = report;
  if (checkpoint) {
    loop.draft = checkpoint.draft ?? loop.draft;
    loop.conversation = checkpoint.conversation ?? undefined;
    run.savedAt = tx.now;
    changesOf(tx, job).runs.add(run);
  }
  if (report.kind === 'report') {
    keepProgress(node, 'result' in report.ending ? report.ending.result : null);
    // The scheduler's report on a silent worker need not be that worker's last word.
    if (report.worker !== null) loop.author = undefined;
  }
  if (checkpoint || report.kind === 'report') markDirty(tx, node);
}

/** Takes over what the resumed job's agent had done of the very same work when it was cut off. */
export function takeOverSavedWork({ job, phase, record }: Node, key: WorkKey): void {
  const saved = getOwn(job.reuse?.unfinished?.saved, phase.id);
  if (!saved || !phase.cache || record.generation > 0) return;
  if (differingParts(saved.key, key).length > 0) return;
  const { previous, draft, conversation, feedback, messages = [] } = saved;
  const all = [...messages, ...(record.loop.messages ?? [])];
  Object.assign(record.loop, { previous, draft, conversation, feedback, messages: all });
}

/** Takes over what an earlier job has left the phase. Returns its result, if that may pass as it is. */
export function inherit({ phase, record: { loop } }: Node): Result | null {
  if (!phase.inherits) return null;
  const { result, conversation, messages = [] } = phase.inherits;
  const own = new Set(loop.messages?.map((message) => digest(message)));
  loop.messages = [...messages.filter((it) => !own.has(digest(it))), ...(loop.messages ?? [])];
  loop.conversation ??= conversation;
  const isBegun = (loop.previous ?? loop.draft ?? loop.feedback) !== undefined;
  return !result || isBegun || result.code.commit.conflicts ? null : result;
}

export function forgetWork({ record }: Node): void {
  Object.assign(record.loop, { previous: undefined, draft: undefined, conversation: undefined });
}
