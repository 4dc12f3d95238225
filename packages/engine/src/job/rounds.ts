// A job that moves an existing branch works in rounds. Each starts from the branch's present tip, and
// counts only if the branch is still there when the work is delivered. Such jobs take turns, since
// of two that work side by side, one would work in vain.
import type { Plan } from '@helix/model';
import { invalidate } from '../operations/invalidate.ts';
import { abortJob } from '../operations/transitions.ts';
import type { Job, State } from '../state/state.ts';
import { changesOf, emit, type Transaction } from '../state/transaction.ts';

const MAX_ROUNDS = 20;

/** The job whose turn it is before this one's. One that waits for a person holds nobody up. */
export function jobAhead({ jobs }: State, { record }: Job): Job | undefined {
  const { queue } = record.origin;
  if (queue === undefined) return undefined;
  return [...jobs.values()].find(({ record: other, active }) => {
    if (other.origin.queue !== queue || other === record) return false;
    if (other.completedAt !== null || other.paused || other.status === 'waiting') return false;
    const hasTurn = !other.awaitsBase || [...active].some(({ kind }) => kind === 'refresh');
    return hasTurn || (other.createdAt - record.createdAt || other.id.localeCompare(record.id)) < 0;
  });
}

export function queueUp(tx: Transaction, job: Job): void {
  const ahead = jobAhead(tx.state, job);
  if (!ahead) return;
  job.record.awaitsBase = true;
  const message = `It waits for job ${ahead.record.id}, which moves the same branch.`;
  emit(tx, job, 'notice', { message });
}

/** Takes back the outcome of a job whose branch has moved. False if that has happened too often. */
export function goRoundAgain(tx: Transaction, job: Job, reason: string): boolean {
  const { record } = changesOf(tx, job);
  const { rounds = 1 } = record;
  if (rounds >= MAX_ROUNDS) return false;
  // Its phases stay as they ended until the new base is known, since their work is carried over.
  Object.assign(record, { outcome: null, awaitsBase: true, rounds: rounds + 1 });
  record.publication.status = null;
  emit(tx, job, 'notice', { message: `${reason} The job goes round again.` });
  return true;
}

/** `plan` has the same phases as before, on another base. */
export function beginRound(
  tx: Transaction,
  job: Job,
  { projects, phases }: Pick<Plan, 'projects' | 'phases'>,
): void {
  const changes = changesOf(tx, job);
  job.record.awaitsBase = undefined;
  job.plan.projects = projects;
  changes.plan = job.plan;
  for (const phase of phases) {
    const node = job.nodes.get(phase.id);
    if (!node) continue;
    invalidate(tx, node);
    node.phase = phase;
    changes.definitions.set(phase.id, phase);
  }
}

/** Accepted work is kept as undelivered, so that resuming the job does not pay for it again. */
export function giveUpRound(tx: Transaction, job: Job, reason: string): void {
  const hasResult = job.top.open === 0;
  abortJob(tx, job, {
    status: 'failed',
    ...(hasResult
      ? { error: `The result was not delivered: ${reason}`, code: 'branch_moved' }
      : { error: reason }),
  });
}
