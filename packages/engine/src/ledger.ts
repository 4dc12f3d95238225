import type { Usage } from '@helix/model';
import type { RunRecord } from './records.ts';
import { addSpend, spendOf } from './spend.ts';
import { type Job, type Node, selfAndParents } from './state.ts';
import { changesOf, touch, type Transaction } from './turn.ts';

/** Books a run's total so far. A figure that comes twice or late is not counted twice. */
export function recordUsage(turn: Transaction, job: Job, run: RunRecord, usage: Usage): void {
  if (run.usage && !supersedes(usage, run.usage)) return;
  const growth = addSpend(spendOf(usage), spendOf(run.usage), -1);
  run.usage = usage;
  const changes = changesOf(turn, job);
  changes.runs.add(run);
  (changes.spent ??= []).push({ agent: run.agent?.name ?? null, growth });
  job.record.spend = addSpend(job.record.spend, growth);
  for (const node of selfAndParents(nearestNode(job, run.phase))) {
    node.record.spend = addSpend(node.record.spend, growth);
    touch(turn, node);
  }
}

function supersedes(next: Usage, known: Usage): boolean {
  if (next.atLeast !== known.atLeast) return known.atLeast;
  const [a, b] = [spendOf(next), spendOf(known)];
  return a.tokens >= b.tokens && a.usd >= b.usd;
}

/** A child that was dropped is paid for by its parent. */
function nearestNode(job: Job, id: string | null): Node | null {
  if (id === null) return null;
  const cut = id.lastIndexOf('/');
  return job.nodes.get(id) ?? nearestNode(job, cut < 0 ? null : id.slice(0, cut));
}
