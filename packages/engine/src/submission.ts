import { isInternal } from '@helix/model';
import { abortJob } from './ending.ts';
import { addPhases } from './expand.ts';
import type { Reply, Submission } from './inputs.ts';
import type { JobRecord } from './records.ts';
import { takeOver } from './redelivery.ts';
import { NO_SPEND } from './spend.ts';
import { createJob, type Job } from './state.ts';
import { changesOf, emit, type Transaction, warn } from './turn.ts';

export function submit(turn: Transaction, submission: Submission): Reply {
  const { jobId, origin, reuse, by } = submission;
  const { jobs } = turn.state;
  if (jobs.has(jobId)) return { ok: true, changed: false };

  const rival = [...jobs.values()].find(
    ({ record }) => record.origin.projectKey === origin.projectKey && !record.outcome,
  );
  if (rival) {
    if (!reuse || !isPausedOrWaiting(rival)) return conflictWith(rival);
    abortJob(turn, rival, { status: 'cancelled', error: `Job ${jobId} took over.` });
  }

  const { phases, ...plan } = submission.plan;
  const job = createJob(newRecord(submission, turn.now), plan, reuse);
  jobs.set(jobId, job);
  Object.assign(changesOf(turn, job), { created: { reuse }, plan });
  emit(turn, job, 'job_started', { job_id: jobId, ...(by && { by }) });
  emit(turn, job, 'project_start', { name: plan.name, phases: job.record.progress.total });
  for (const warning of submission.warnings ?? []) warn(turn, job, warning);
  if (reuse?.undelivered) takeOver(turn, job, reuse.undelivered);
  else addPhases(turn, job, null, phases, 'planned');
  return { ok: true, changed: true };
}

function isPausedOrWaiting({ record }: Job): boolean {
  return record.status === 'paused' || record.status === 'waiting';
}

function conflictWith(rival: Job): Reply {
  const { id, project, status } = rival.record;
  const remedy = isPausedOrWaiting(rival)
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
