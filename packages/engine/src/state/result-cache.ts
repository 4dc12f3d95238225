// Results that a project's later jobs may reuse. They are stored under the name `memos`.
import { digest, type Result } from '@helix/model';
import { differingParts } from './cache-keys.ts';
import type { CacheEntry, WorkKey } from './records.ts';
import { getOwn, type Node, projectOf } from './state.ts';
import { changesOf, type Transaction } from './transaction.ts';

/** Keeps the phase's result for later jobs. What was last known of a key is what counts. */
export function saveResult(
  tx: Transaction,
  { job, phase, record }: Node,
  result: Result,
  check: CacheEntry['check'],
  approved: boolean,
): void {
  const { key, model } = record;
  if (!key || !job.record.origin.listed) return;
  const entry = { key, result, model, check, approved, jobId: job.record.id, at: tx.now };
  // An obstacle lies outside all that the key covers, so the next job has to look again.
  const isLasting = result.obstacle === undefined;
  changesOf(tx, job).cacheEntries.set(nameOf(key, phase.id), isLasting ? entry : null);
}

export function evictResult(tx: Transaction, { job, phase, record }: Node): void {
  if (record.key) changesOf(tx, job).cacheEntries.set(nameOf(record.key, phase.id), null);
}

/** The entries that the phase would be allowed to reuse if their keys matched, newest first. */
export function entriesOf({ job, phase, record }: Node): CacheEntry[] {
  if (!job.reuse || !phase.cache || record.generation > 0 || record.loop.messages?.length)
    return [];
  const entries = getOwn(job.reuse.memos, phase.id) ?? [];
  if (!phase.bench) return entries;
  // A key sees neither what a board held before, nor the bench that a job was told to use.
  if (job.record.origin.bench) return [];
  const unfinished = job.reuse.unfinished?.jobId;
  return entries.filter(({ jobId, result }) => result.flashedOwnImages || jobId === unfinished);
}

export function findHit(node: Node, key: WorkKey): CacheEntry | undefined {
  return entriesOf(node).find((entry) => differingParts(entry.key, key).length === 0);
}

/**
 * Entries that would match but for upstream outputs of which the phase takes only some files.
 * The engine reads no files, so it is the worker that finds out whether those differ.
 */
export function partialHits(node: Node): CacheEntry[] {
  const { key, attempts, loop } = node.record;
  const { receives, children } = node.phase;
  const takesOnlyRules = receives === 'nothing' && children.length === 0 && !projectOf(node).repo;
  if (!key || !takesOnlyRules || attempts > 0 || loop.feedback) return [];
  return entriesOf(node).filter(
    (entry) =>
      entry.result.inputs !== undefined &&
      entry.check?.passed !== false &&
      differingParts(entry.key, key).join() === 'inputs',
  );
}

/**
 * Work that has made the same change to the same start as an earlier job keeps that job's commit.
 * Later phases built on that commit, so this is what lets them be reused, and still merge.
 */
export function withKnownCommit({ job, phase }: Node, result: Result): Result {
  const { code } = result;
  if (!code) return result;
  const known = getOwn(job.reuse?.memos, phase.id)
    ?.map((entry) => entry.result.code)
    .find((it) => it?.start.id === code.start.id && it.commit.treeId === code.commit.treeId);
  return known ? { ...result, code: known } : result;
}

/** The entry's result as the user has since edited it in the project's folder, if they have. */
export function editedResult({ job, phase }: Node, entry: CacheEntry): Result | null {
  const edit = getOwn(job.reuse?.edited, phase.id);
  return edit?.published === entry.result.tree ? { ...entry.result, tree: edit.tree } : null;
}

export function isEdit({ job, phase }: Node, result: Result): boolean {
  return getOwn(job.reuse?.edited, phase.id)?.tree === result.tree;
}

function nameOf(key: WorkKey, phaseId: string): string {
  return `${digest(key)}:${phaseId}`;
}
