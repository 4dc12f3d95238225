import type * as http from '@helix/client';
import type { RunRecord } from '@helix/engine';
import type { StoredJob } from '@helix/store';
import { groupBy } from '../graph.ts';
import { costOfRuns, isoTime } from './format.ts';

export interface LedgerLine {
  entry: http.LedgerEntry;
  /** With this model's part of its usage. */
  run: RunRecord;
}

export function ledgerOf({ job, runs }: StoredJob): LedgerLine[] {
  return runs.flatMap((run) => {
    const { usage, phase } = run;
    if (!usage || phase === null) return [];
    return (usage.models ?? [usage]).map((part) => {
      const share = { ...run, usage: { ...part, atLeast: usage.atLeast } };
      const entry: http.LedgerEntry = {
        job_id: job.id,
        project: job.project,
        phase_id: phase,
        attempt: run.attempt,
        agent: run.agent?.name ?? null,
        model: part.model,
        started_at: isoTime(run.startedAt),
        ending: run.end?.kind ?? null,
        input_tokens: part.inputTokens,
        output_tokens: part.outputTokens,
        cost: costOfRuns([share]),
      };
      return { entry, run: share };
    });
  });
}

export function sumLedger(lines: LedgerLine[]): http.Costs {
  const sum = (group: LedgerLine[]): http.Cost => costOfRuns(group.map(({ run }) => run));
  const sumBy = <Key>(keyOf: (entry: http.LedgerEntry) => Key): (Key & { cost: http.Cost })[] => {
    const groups = groupBy(lines, ({ entry }) => JSON.stringify(keyOf(entry)));
    return [...groups.values()].map((group) => ({ ...keyOf(group[0].entry), cost: sum(group) }));
  };
  return {
    total: sum(lines),
    attempts: lines.map(({ entry }) => entry),
    phases: sumBy(({ job_id, phase_id }) => ({ job_id, phase_id })),
    models: sumBy(({ model }) => ({ model })),
    jobs: sumBy(({ job_id, project }) => ({ job_id, project })),
    projects: sumBy(({ project }) => ({ project })),
  };
}
