import type { JobStatus } from '@helix/model';
import { busyCount } from '../operations/ledger.ts';
import { failureOf, firstFailed } from '../operations/transitions.ts';
import { restateBudgets } from '../resources/budget.ts';
import type { Outcome } from '../state/records.ts';
import type { Job } from '../state/state.ts';
import { changesOf, emit, type Transaction } from '../state/transaction.ts';
import { notify, publish, refresh } from './job-tasks.ts';

/** Derives the job's status from its phases. Whoever sees it wait or end finds its files there. */
export function updateJobStatus(tx: Transaction, job: Job): void {
  const { record } = job;
  if (!record.outcome && record.awaitsBase) refresh(tx, job);
  else if (!record.outcome && job.top.open === 0)
    changesOf(tx, job).record.outcome = outcomeOf(job);

  if (record.completedAt === null) {
    const status = statusOf(job);
    const resting = record.outcome !== null || status === 'waiting';
    if (status === 'waiting' && record.status !== 'waiting') restateBudgets(tx, job);
    if (!resting) setStatus(tx, job, status);
    // An answer may end the job, which must not seem to wait on while its results are published.
    if (record.outcome && record.status === 'waiting') setStatus(tx, job, 'running');
    // Revoked tasks are seen out first, so that their processes are gone and their spend is in.
    const draining = record.outcome !== null && busyCount(job) > 0;
    // A delivery that is given up changes the outcome, so the status is derived again.
    if (!draining && publish(tx, job, status)) setStatus(tx, job, statusOf(job));
  }
  notify(tx, job);

  const idle = job.active.size === 0 && record.publication.untold.length === 0;
  if (record.completedAt !== null && idle) {
    changesOf(tx, job).retired = true;
    tx.state.jobs.delete(record.id);
  }
}

function outcomeOf(job: Job): Outcome {
  const culprit = firstFailed(job.top.members);
  return culprit
    ? { status: 'failed', error: failureOf(culprit) }
    : { status: 'completed', error: null };
}

function statusOf(job: Job): JobStatus {
  const { outcome, paused, currentPhase } = job.record;
  if (outcome) return outcome.status;
  if (paused) return 'paused';
  if (job.waiting.size > 0 && job.queues.size === 0 && busyCount(job) === 0) return 'waiting';
  return currentPhase === null ? 'pending' : 'running';
}

function setStatus(tx: Transaction, job: Job, status: JobStatus): void {
  if (job.record.status === status) return;
  const { record } = changesOf(tx, job);
  const { outcome, publication, progress } = record;
  record.status = status;
  if (status !== 'waiting' && status !== outcome?.status) return;

  if (job.plan.notify.length > 0) publication.untold.push(status);
  if (!outcome) return emit(tx, job, 'job_waiting', {});
  const success = status === 'completed';
  emit(tx, job, 'project_complete', { success, completed: progress.completed });
  emit(tx, job, `job_${outcome.status}`, outcome.error === null ? {} : { error: outcome.error });
  record.completedAt = tx.now;
  record.currentPhase = null;
}
