import type { Undelivered } from './inputs.ts';
import { restorePhases } from './restore.ts';
import { NO_SPEND } from './spend.ts';
import { countsAsProgress } from './stage.ts';
import type { Job } from './state.ts';
import { changesOf, emit, touch, type Transaction, warn } from './turn.ts';

/**
 * Gives a new job the phases of one whose delivery failed, as they ended, so that only the delivery
 * is left. Reuse by key would not do: it repeats skipped and optional phases, and all on a new base.
 */
export function takeOver(
  turn: Transaction,
  job: Job,
  { jobId, projects, phases }: Undelivered,
): void {
  const [then, now] = [projects, job.plan.projects].map((it) => it['']?.repo?.base.id);
  if (then !== now) {
    const built = `This delivers the result of job ${jobId}, which was built on ${then}.`;
    warn(turn, job, `${built} The base is now ${now}: run again to redo the work on that.`);
  }
  job.plan.projects = projects;

  const taken = phases.map(({ definition, record }, position) => {
    const reused = record.stage.name === 'completed';
    const times = { startedAt: reused ? turn.now : null, completedAt: turn.now };
    const afresh = { position, reused, attempts: 0, spend: NO_SPEND, ...times };
    return { definition, record: { ...record, ...afresh } };
  });
  restorePhases(job, taken);
  job.record.nodes = taken.length;

  for (const node of job.nodes.values()) {
    const { stage } = node.record;
    changesOf(turn, job).definitions.set(node.phase.id, node.phase);
    touch(turn, node);
    job.record.progress.completed += countsAsProgress(node);
    if (stage.name === 'completed')
      emit(turn, node, 'phase_complete', { attempt: 0, reused: true });
    if (stage.name === 'skipped') emit(turn, node, 'phase_skipped', { reason: stage.reason });
    if (stage.name === 'failed') emit(turn, node, 'phase_failed', { error: stage.error });
  }
}
