import type { OpenTask, Report } from '@helix/engine';
import type { Clocks } from '@helix/model';
import type { SchedulerStore, WorkerList } from '@helix/store';
import type { Outbox } from './outbox.ts';

/**
 * Finds tasks that no one will ever report on. It reports for them through the inbox, so that a
 * worker's own report, if one is already there, comes first.
 */
export async function sweepOnce(
  store: SchedulerStore,
  outbox: Outbox,
  tasks: readonly OpenTask[],
  { workers, claims }: WorkerList,
  clocks: Clocks,
): Promise<void> {
  const byId = new Map(workers.map((worker) => [worker.offer.id, worker]));
  const served = new Set(workers.filter((it) => it.offer.slots > 0).map((it) => it.offer.pool));

  async function sweep(task: OpenTask): Promise<unknown> {
    const claim = claims.get(task.token);
    if (!claim) {
      if (!task.revoked && served.has(task.pool)) return outbox.resendIfLost(task);
      // It never ran, so it touched no bench and counts as no interruption.
      const report = interruption(task, 'No worker took it.', true);
      return store.abandonIfUnclaimed({ ...report, tornDown: true });
    }
    const holder = byId.get(claim.worker);
    if (!holder) {
      const reason = `Worker ${claim.worker} fell silent.`;
      return store.post(interruption(task, reason, false));
    }
    if (claim.ageMs > holder.ageMs + clocks.claimSlackMs && !holder.tokens.includes(task.token)) {
      return store.post(interruption(task, `Worker ${claim.worker} lost the task.`, false));
    }
  }

  await Promise.all(tasks.map(sweep));
}

function interruption({ jobId, token }: OpenTask, reason: string, clean: boolean): Report {
  const ending = { kind: 'interrupted', reason, clean } as const;
  return { kind: 'report', jobId, token, worker: null, ending };
}
