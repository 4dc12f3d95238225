import { restorePhases } from '../state/graph.ts';
import type { Undelivered } from '../state/inputs.ts';
import { countsAsProgress } from '../state/phase-state.ts';
import { NO_SPEND } from '../state/spend.ts';
import type { Job } from '../state/state.ts';
import { changesOf, emit, markDirty, type Transaction, warn } from '../state/transaction.ts';

/**
 * Gives a new job the phases of one whose delivery failed, as they ended, so that only the delivery
 * is left. Reuse by key would not do: it repeats skipped and optional phases, and all on a new base.
 */
export function takeOver(
  tx: Transaction,
  job: Job,
  { jobId, projects, phases }: Undelivered,
): void {
  const [then, now] = [projects, job.plan.projects].map((it) => it['']?.repo?.base.id);
  // A job that moves a branch finds that out by itself, and goes round again.
  if (then !== now && job.record.origin.queue === undefined) {
    const built = `This delivers the result of job ${jobId}, which was built on ${then}.`;
    warn(tx, job, `${built} The base is now ${now}: run again to redo the work on that.`);
  }
  job.plan.projects = projects;

  const taken = phases.map(({ definition, record }, position) => {
    const reused = record.stage.name === 'completed';
    const times = { startedAt: reused ? tx.now : null, completedAt: tx.now };
    const afresh = { position, reused, attempts: 0, spend: NO_SPEND, ...times };
    return { definition, record: { ...record, ...afresh } };
  });
  restorePhases(job, taken);
  job.record.nodes = taken.length;

  for (const node of job.nodes.values()) {
    const { stage } = node.record;
    changesOf(tx, job).definitions.set(node.phase.id, node.phase);
    markDirty(tx, node);
    job.record.progress.completed += countsAsProgress(node);
    if (stage.name === 'completed') emit(tx, node, 'phase_complete', { attempt: 0, reused: true });
    if (stage.name === 'skipped') emit(tx, node, 'phase_skipped', { reason: stage.reason });
    if (stage.name === 'failed') emit(tx, node, 'phase_failed', { error: stage.error });
  }
}
