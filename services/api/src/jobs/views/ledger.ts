import type * as http from '@helix/client';
import type { RunRecord } from '@helix/engine';
import type { StoredJob } from '@helix/store';
import { calendarOf } from '@helix/text';
import { groupBy } from '../graph.ts';
import { costOfRuns, isoTime } from './format.ts';

type Period = Pick<http.CostsQuery, 'since' | 'until' | 'time_zone'>;

export interface LedgerLine {
  entry: http.LedgerEntry;
  /** With this model's part of its usage. */
  run: RunRecord;
  title: string;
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
      return { entry, run: share, title: job.title ?? job.project };
    });
  });
}

/** A task counts for the day on which it began. */
export function sumLedger(all: LedgerLine[], period: Period = {}): http.Costs {
  const { since, until, time_zone = 'UTC' } = period;
  const dayOf = calendarOf(time_zone);
  const lines = all
    .map((line) => ({ ...line, day: dayOf(line.run.startedAt) }))
    .filter(({ day }) => day >= (since ?? day) && day <= (until ?? day));
  type Line = (typeof lines)[number];
  const sum = (group: Line[]): http.Cost => costOfRuns(group.map(({ run }) => run));
  const sumBy = <Key>(keyOf: (line: Line) => Key): (Key & { cost: http.Cost })[] => {
    const groups = groupBy(lines, (line) => JSON.stringify(keyOf(line)));
    return [...groups.values()].map((group) => ({ ...keyOf(group[0]), cost: sum(group) }));
  };
  return {
    total: sum(lines),
    attempts: lines.map(({ entry }) => entry),
    phases: sumBy(({ entry: { job_id, phase_id } }) => ({ job_id, phase_id })),
    models: sumBy(({ entry: { model } }) => ({ model })),
    days: sumBy(({ day }) => ({ day })).sort((a, b) => a.day.localeCompare(b.day)),
    jobs: sumBy(({ entry: { job_id, project }, title }) => ({ job_id, project, title })),
    projects: sumBy(({ entry: { project } }) => ({ project })),
  };
}
