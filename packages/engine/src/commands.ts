import { accept } from './acceptance.ts';
import { applyBenchCommand } from './bench-care.ts';
import { missingPriceIn, raiseBudget } from './budget.ts';
import { applyDecision } from './decisions.ts';
import { abortJob } from './ending.ts';
import type { Command, Reply } from './inputs.ts';
import { setReady } from './stage.ts';
import type { Job } from './state.ts';
import { submit } from './submission.ts';
import { changesOf, emit, type Transaction } from './turn.ts';

export function applyCommand(turn: Transaction, command: Command): Reply {
  if (command.kind === 'submit') return submit(turn, command);
  if ('bench' in command) return applyBenchCommand(turn, command);

  const job = turn.state.jobs.get(command.jobId);
  if (!job) return { ok: false, problem: 'not-found', detail: `There is no job ${command.jobId}.` };
  const { outcome, id } = job.record;
  if (outcome) {
    if (command.kind === 'stop') return { ok: true, changed: false };
    return { ok: false, problem: 'conflict', detail: `Job ${id} has ended: ${outcome.status}.` };
  }

  switch (command.kind) {
    case 'stop':
      emit(turn, job, 'decision', { action: 'stop', by: command.by, message: null });
      abortJob(turn, job, { status: 'cancelled', error: null });
      return { ok: true, changed: true };
    case 'pause':
      if (job.record.paused) return { ok: true, changed: false };
      job.record.paused = true;
      emit(turn, job, 'job_paused', { by: command.by });
      return { ok: true, changed: true };
    case 'resume':
      return resume(turn, job, command);
    case 'decide':
      return applyDecision(turn, job, command);
  }
}

function resume(
  turn: Transaction,
  job: Job,
  { by, budget, agents }: Command & { kind: 'resume' },
): Reply {
  const unpriced = budget?.usd === undefined ? null : missingPriceIn(turn, job);
  if (unpriced) return { ok: false, problem: 'conflict', detail: unpriced };

  const { record } = changesOf(turn, job);
  let changed = record.paused || budget !== null;
  record.paused = false;
  record.origin.agents = agents ?? record.origin.agents;
  if (budget) raiseBudget(turn, job, budget);

  for (const node of [...job.waiting]) {
    const { stage } = node.record;
    if (stage.name !== 'waiting') continue;
    const { question } = stage;
    if (question.kind === 'obstacle') accept(turn, node, question.result, question.generated);
    else if ('step' in question) setReady(turn, node, question.step);
    else continue;
    changed = true;
  }
  if (changed) emit(turn, job, 'job_resumed', { by });
  return { ok: true, changed };
}
