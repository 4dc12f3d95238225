import { admit } from './admission.ts';
import { advance } from './advance.ts';
import { syncBenches } from './bench-care.ts';
import { applyCommand } from './commands.ts';
import type { Input } from './inputs.ts';
import { applyReport } from './news.ts';
import { poolsOf } from './pools.ts';
import { settle } from './settle.ts';
import type { State } from './state.ts';
import { beginTurn, type ChangeSet, type Transaction } from './turn.ts';

/**
 * Works out what follows from the inputs. It has no clock and does no I/O, so the same state and
 * inputs always give the same answer. The state is updated in place, since a copy would cost as
 * much as the graph is large: if the answer can't be committed, restore the state from the store.
 */
export function decide(state: State, inputs: readonly Input[], now: number): ChangeSet {
  const turn = beginTurn(state, now);
  for (const input of inputs) {
    apply(turn, input);
    advance(turn);
  }

  // The list of workers comes every second, and so stands in for timers.
  const everyJob = inputs.some(({ kind }) => kind === 'workers');
  // Admission can fail a phase, and so free the dependents of an optional one.
  do {
    advance(turn);
    admit(turn, everyJob);
  } while (turn.worklist.length > 0);

  for (const job of state.jobs.values()) {
    const { id, completedAt } = job.record;
    if (everyJob || completedAt !== null || turn.decided.jobs.has(id)) settle(turn, job);
  }
  return turn.decided;
}

function apply(turn: Transaction, input: Input): void {
  switch (input.kind) {
    case 'command':
      turn.decided.replies.set(input.id, applyCommand(turn, input.command));
      return;
    case 'workers':
      turn.state.pools = poolsOf(input.workers);
      return syncBenches(turn);
    case 'progress':
    case 'report':
      return applyReport(turn, input);
  }
}
