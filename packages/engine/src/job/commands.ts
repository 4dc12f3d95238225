import { accept } from '../lifecycle/acceptance.ts';
import { applyDecision } from '../lifecycle/human-decisions.ts';
import { tell } from '../lifecycle/messages.ts';
import { abortJob } from '../operations/transitions.ts';
import { applyBenchCommand } from '../resources/bench-health.ts';
import { missingPriceIn, raiseBudget } from '../resources/budget.ts';
import type { Command, Reply } from '../state/inputs.ts';
import { setReady } from '../state/phase-state.ts';
import type { Job } from '../state/state.ts';
import { changesOf, emit, type Transaction } from '../state/transaction.ts';
import { submit } from './submission.ts';

export function applyCommand(tx: Transaction, command: Command): Reply {
  if (command.kind === 'submit') return submit(tx, command);
  if ('bench' in command) return applyBenchCommand(tx, command);

  const job = tx.state.jobs.get(command.jobId);
  if (!job) return { ok: false, problem: 'not-found', detail: `There is no job ${command.jobId}.` };
  const { outcome, id } = job.record;
  if (outcome) {
    if (command.kind === 'stop') return { ok: true, changed: false };
    return { ok: false, problem: 'conflict', detail: `Job ${id} has ended: ${outcome.status}.` };
  }

  switch (command.kind) {
    case 'stop':
      emit(tx, job, 'decision', { action: 'stop', by: command.by, message: null });
      abortJob(tx, job, { status: 'cancelled', error: null });
      return { ok: true, changed: true };
    case 'pause':
      if (job.record.paused) return { ok: true, changed: false };
      job.record.paused = true;
      emit(tx, job, 'job_paused', { by: command.by });
      return { ok: true, changed: true };
    case 'resume':
      return resume(tx, job, command);
    case 'decide':
      return applyDecision(tx, job, command);
    case 'tell':
      return tell(tx, job, command);
  }
}

function resume(
  tx: Transaction,
  job: Job,
  { by, budget, agents }: Command & { kind: 'resume' },
): Reply {
  const unpriced = budget?.usd === undefined ? null : missingPriceIn(tx, job);
  if (unpriced) return { ok: false, problem: 'conflict', detail: unpriced };

  const { record } = changesOf(tx, job);
  let changed = record.paused || budget !== null;
  record.paused = false;
  record.origin.agents = agents ?? record.origin.agents;
  if (budget) raiseBudget(tx, job, budget);

  for (const node of [...job.waiting]) {
    const { stage } = node.record;
    if (stage.name !== 'waiting') continue;
    const { question } = stage;
    if (question.kind === 'obstacle') accept(tx, node, question.result, question.generated);
    else if ('step' in question) setReady(tx, node, question.step);
    else continue;
    changed = true;
  }
  if (changed) emit(tx, job, 'job_resumed', { by });
  return { ok: true, changed };
}
