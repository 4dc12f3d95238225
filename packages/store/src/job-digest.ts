import type { JobRecord, RunEnd, RunRecord } from '@helix/engine';
import type { Usage } from '@helix/model';
import { FIELDS } from './keys.ts';

/** What lists and costs need of a job. The archive's index holds these. */
export interface JobDigest {
  job: JobRecord;
  /** In the order of their start. */
  paid: PaidRun[];
}

export interface PaidRun {
  phase: string;
  attempt: number;
  agent: string | null;
  startedAt: number;
  ending: RunEnd['kind'] | null;
  usage: Usage;
}

type Dated = Pick<JobRecord, 'id' | 'createdAt'>;

/** From the fields of a job's hash. */
export function digestOf(fields: Record<string, string>): JobDigest {
  const runs = Object.entries(fields)
    .filter(([field]) => field.startsWith(FIELDS.run))
    .map(([, text]) => JSON.parse(text) as RunRecord);
  const job = JSON.parse(fields[FIELDS.job] as string) as JobRecord;
  return { job, paid: paidRuns(runs.sort(byStart)) };
}

export function paidRuns(runs: RunRecord[]): PaidRun[] {
  return runs.flatMap(({ phase, attempt, agent, startedAt, end, usage }) =>
    usage && phase !== null
      ? { phase, attempt, agent: agent?.name ?? null, startedAt, ending: end?.kind ?? null, usage }
      : [],
  );
}

export function newestFirst(a: Dated, b: Dated): number {
  return b.createdAt - a.createdAt || Number(b.id > a.id) - Number(b.id < a.id);
}

export function byStart(a: RunRecord, b: RunRecord): number {
  return numberOf(a) - numberOf(b);
}

function numberOf({ token }: RunRecord): number {
  return Number(token.slice(token.lastIndexOf('-') + 1));
}
