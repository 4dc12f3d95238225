import { type Budget, DEFAULT_BUDGET, isInternal } from '@helix/model';
import { plural } from '@helix/text';
import { addPhases } from '../operations/expand.ts';
import { abortJob } from '../operations/transitions.ts';
import type { Reply, Submission } from '../state/inputs.ts';
import type { JobRecord } from '../state/records.ts';
import { NO_SPEND } from '../state/spend.ts';
import { createJob, type Job } from '../state/state.ts';
import { changesOf, emit, type Transaction, warn } from '../state/transaction.ts';
import { takeOver } from './redelivery.ts';
import { queueUp } from './rounds.ts';

export function submit(tx: Transaction, submission: Submission): Reply {
  const { jobId, origin, reuse, by } = submission;
  const { jobs } = tx.state;
  if (jobs.has(jobId)) return { ok: true, changed: false };

  const earlier = [...jobs.values()].find(
    ({ record }) => record.origin.projectKey === origin.projectKey && !record.outcome,
  );
  if (earlier) {
    if (!reuse || !isPausedOrWaiting(earlier)) return conflictWith(earlier);
    abortJob(tx, earlier, { status: 'cancelled', error: `Job ${jobId} took over.` });
  }

  const { phases, ...plan } = submission.plan;
  const job = createJob(newRecord(submission, tx.now), plan, reuse);
  jobs.set(jobId, job);
  Object.assign(changesOf(tx, job), { created: { reuse }, plan });
  emit(tx, job, 'job_started', { job_id: jobId, ...(by && { by }) });
  emit(tx, job, 'project_start', { name: plan.name, phases: job.record.progress.total });
  if (plan.budget?.isDefault) emit(tx, job, 'notice', { message: budgetNotice(plan.budget) });
  for (const warning of submission.warnings ?? []) warn(tx, job, warning);
  if (reuse?.undelivered) takeOver(tx, job, reuse.undelivered);
  else {
    queueUp(tx, job);
    addPhases(tx, job, null, phases, 'planned');
  }
  return { ok: true, changed: true };
}

/** A trigger gives its jobs a budget that counts like the default one, with other figures. */
function budgetNotice({ usd = 0, tokens = 0 }: Budget): string {
  const isUsual = usd === DEFAULT_BUDGET.usd && tokens === DEFAULT_BUDGET.tokens;
  const figures = `$${Number(usd.toFixed(2))}, or ${plural(tokens, 'token')}`;
  return `The job has the ${isUsual ? 'default ' : ''}budget: ${figures} where a model has no price.`;
}

function isPausedOrWaiting({ record }: Job): boolean {
  return record.status === 'paused' || record.status === 'waiting';
}

function conflictWith(earlier: Job): Reply {
  const { id, project, status } = earlier.record;
  const remedy = isPausedOrWaiting(earlier)
    ? 'run again with --resume'
    : `follow it with "helix wait ${id}"`;
  const detail = `Job ${id} of "${project}" is ${status}. Stop it with "helix stop ${id}", or ${remedy}.`;
  return { ok: false, problem: 'conflict', detail };
}

function newRecord({ jobId, plan, origin, reuse }: Submission, now: number): JobRecord {
  return {
    id: jobId,
    project: plan.name,
    ...(plan.title && { title: plan.title }),
    origin,
    status: 'pending',
    paused: false,
    outcome: null,
    createdAt: now,
    startedAt: now,
    completedAt: null,
    currentPhase: null,
    progress: { completed: 0, total: plan.phases.filter(({ id }) => !isInternal(id)).length },
    budget: plan.budget,
    spend: NO_SPEND,
    carried: reuse?.unfinished?.spend ?? NO_SPEND,
    holds: {},
    warnings: [],
    events: 0,
    runs: 0,
    nodes: 0,
    publication: { stale: true, status: null, at: now, interruptions: 0, untold: [] },
  };
}
