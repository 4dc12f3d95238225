import { admit } from './admission/admission.ts';
import { applyCommand } from './job/commands.ts';
import { updateJobStatus } from './job/job-status.ts';
import { applyReport } from './job/reports.ts';
import { advance } from './lifecycle/advance.ts';
import { poolsOf } from './resources/availability.ts';
import { syncBenches } from './resources/bench-health.ts';
import type { Input } from './state/inputs.ts';
import type { State } from './state/state.ts';
import { beginTransaction, type ChangeSet, type Transaction } from './state/transaction.ts';

/**
 * Works out what follows from the inputs. It has no clock and does no I/O, so the same state and
 * inputs always give the same answer. The state is updated in place, since a copy would cost as
 * much as the graph is large: if the answer can't be committed, restore the state from the store.
 */
export function decide(state: State, inputs: readonly Input[], now: number): ChangeSet {
  const tx = beginTransaction(state, now);
  for (const input of inputs) {
    apply(tx, input);
    advance(tx);
  }

  // The list of workers comes every second, and so stands in for timers.
  const everyJob = inputs.some(({ kind }) => kind === 'workers');
  // Admission can fail a phase, and so free the dependents of an optional one.
  do {
    advance(tx);
    admit(tx, everyJob);
  } while (tx.worklist.length > 0);

  for (const job of state.jobs.values()) {
    const { id, completedAt } = job.record;
    if (everyJob || completedAt !== null || tx.changes.jobs.has(id)) updateJobStatus(tx, job);
  }
  return tx.changes;
}

function apply(tx: Transaction, input: Input): void {
  switch (input.kind) {
    case 'command':
      tx.changes.replies.set(input.id, applyCommand(tx, input.command));
      return;
    case 'workers':
      tx.state.pools = poolsOf(input.workers);
      return syncBenches(tx);
    case 'progress':
    case 'report':
      return applyReport(tx, input);
  }
}
