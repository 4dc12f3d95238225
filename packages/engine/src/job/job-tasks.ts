// Job tasks: what is done for the whole job, on the machine of the API that took it. None of them
// may hang a job. `JOB_TASKS` has all that differs between their kinds.

import type { JobStatus, JobTask, JobTaskCode, TaskResult } from '@helix/model';
import { beginRun, revokeRun } from '../operations/ledger.ts';
import { poolsFor } from '../resources/availability.ts';
import type { Publication, RunRecord } from '../state/records.ts';
import type { Job } from '../state/state.ts';
import { changesOf, type Transaction, warn } from '../state/transaction.ts';
import { beginRound, giveUpRound, goRoundAgain, jobAhead } from './rounds.ts';

const TASK_TIMEOUT_MS = 10 * 60_000;
const MAX_TRIES = 3;

type PendingJobTask<Task = JobTask> = Task extends JobTask ? Omit<Task, 'token' | 'jobId'> : never;

interface Failure {
  reason: string;
  code?: JobTaskCode;
}

/** In each, `status` is the status of the job that the task was about. */
interface JobTaskRules {
  /** Makes an interrupted task due again. */
  repeat(publication: Publication, status: JobStatus): void;
  /** The task is over for good: done, failed, or never sent. */
  end(
    tx: Transaction,
    job: Job,
    status: JobStatus,
    failure: Failure | null,
    ending?: TaskResult,
  ): void;
}

const JOB_TASKS: Record<JobTask['kind'], JobTaskRules> = {
  publish: {
    repeat: (publication) => (publication.stale = true),
    end(tx, job, status, failure) {
      Object.assign(changesOf(tx, job).record.publication, { status, at: tx.now });
      if (failure) publishFailed(tx, job, status, failure);
    },
  },
  notify: {
    repeat: (publication, status) => publication.untold.unshift(status),
    end(tx, job, _status, failure) {
      if (failure) warn(tx, job, `A notification was not sent: ${failure.reason}`);
    },
  },
  refresh: {
    // It is due for as long as the job awaits its base.
    repeat: () => undefined,
    end(tx, job, _status, failure, ending) {
      if (job.record.outcome) return;
      if (ending?.kind === 'finished' && ending.plan) beginRound(tx, job, ending.plan);
      else giveUpRound(tx, job, failure?.reason ?? 'The API named no base.');
    },
  },
};

/** Has the base of a job's next round read, once it is that job's turn. */
export function refresh(tx: Transaction, job: Job): void {
  const { paused, status } = job.record;
  if (isUnderWay(tx, job, 'refresh') || paused || jobAhead(tx.state, job)) return;
  send(tx, job, { kind: 'refresh', status });
}

/** Keeps the project's folder up to date. Returns whether there is nothing more to wait for. */
export function publish(tx: Transaction, job: Job, status: JobStatus): boolean {
  const { publication, origin } = job.record;
  if (origin.folder === null && !job.plan.projects['']?.repo) return true;
  if (isUnderWay(tx, job, 'publish')) return false;
  if (!publication.stale && publication.status === status) return true;

  // A batch costs more the larger the graph, and every job has them: the pause grows with both.
  const interval = Math.max(1000, job.nodes.size, 250 * tx.state.jobs.size);
  if (isRoutine(status) && tx.now < publication.at + interval) return false;

  const sent = send(tx, job, { kind: 'publish', status });
  if (sent === 'later') return false;
  publication.stale = false;
  return sent === 'never';
}

/** Tells the project's `notify` targets, one status after the other. */
export function notify(tx: Transaction, job: Job): void {
  const { untold } = job.record.publication;
  const [status] = untold;
  if (isUnderWay(tx, job, 'notify') || !status) return;
  const sent = send(tx, job, { kind: 'notify', status, targets: job.plan.notify });
  if (sent !== 'later') untold.shift();
}

export function applyJobTaskResult(
  tx: Transaction,
  job: Job,
  run: RunRecord,
  ending: TaskResult,
): void {
  const { publication } = job.record;
  const rules = JOB_TASKS[run.kind as JobTask['kind']];
  const status = run.publishes ?? job.record.status;
  const again =
    ending.kind === 'interrupted' && !run.revoked && (ending.clean || run.attempt < MAX_TRIES);
  publication.interruptions = again ? run.attempt : 0;
  if (again) return rules.repeat(publication, status);
  if ('outputs' in ending) publication.outputs = { ...publication.outputs, ...ending.outputs };
  rules.end(tx, job, status, failureOf(run, ending), ending);
}

function failureOf(run: RunRecord, ending: TaskResult): Failure | null {
  if (ending.kind === 'finished') return null;
  if (ending.kind === 'misconfigured') return ending;
  return { reason: run.revoked || !('reason' in ending) ? 'It took too long.' : ending.reason };
}

/** Completed means delivered. The new outcome is published in its turn, for `status.yaml`. */
function publishFailed(tx: Transaction, job: Job, status: JobStatus, failure: Failure): void {
  const { record } = job;
  const { reason, code = 'delivery_unconfirmed' } = failure;
  if (code === 'branch_moved' && goRoundAgain(tx, job, reason)) return;
  if (status === 'completed' && code !== 'status_not_written') {
    record.outcome = { status: 'failed', error: `The result was not delivered: ${reason}`, code };
  } else if (!isRoutine(status) && !record.outcome?.code) {
    warn(tx, job, `Results could not be written back: ${reason}`);
  }
}

/** Another batch follows these, and makes up for what they could not write. */
function isRoutine(status: JobStatus): boolean {
  return status === 'pending' || status === 'running';
}

function isUnderWay(tx: Transaction, job: Job, kind: PendingJobTask['kind']): boolean {
  for (const run of job.active) {
    if (run.kind !== kind) continue;
    if (tx.now > run.startedAt + TASK_TIMEOUT_MS) revokeRun(tx, job, run.token);
    return true;
  }
  return false;
}

function send(tx: Transaction, job: Job, pending: PendingJobTask): 'sent' | 'later' | 'never' {
  const { id, project, origin, publication } = job.record;
  const pool = poolsFor(tx.state, 'api').find(({ homeIds }) => homeIds.includes(origin.homeId));
  if (!pool) {
    job.unservedSince ??= tx.now;
    if (tx.now < job.unservedSince + tx.state.clocks.apiAbsentMs) return 'later';
    const reason = 'the API that took the job is not running.';
    JOB_TASKS[pending.kind].end(tx, job, pending.status, { reason });
    return 'never';
  }
  job.unservedSince = null;
  const { token } = beginRun(tx, job, {
    kind: pending.kind,
    phase: null,
    attempt: publication.interruptions + 1,
    pool: pool.name,
    agent: null,
    bench: null,
    publishes: pending.status,
    readyAt: tx.now,
  });
  const task = { ...pending, token, jobId: id };
  tx.changes.deliveries.push({ pool: pool.name, title: `${project} · ${pending.kind}`, task });
  return 'sent';
}
