// The lists that span jobs: open questions, uses of benches, and costs.
import { LRUCache } from 'lru-cache';
import type * as http from '@helix/client';
import type { JobRecord } from '@helix/engine';
import type { FileStore } from '@helix/files';
import { type JobDigest, nullIfDamaged, paidRuns, type StoredJob } from '@helix/store';
import type { Api } from '../../jobs/api.ts';
import { findJob } from '../../jobs/lookup.ts';
import { benchRunsOf } from '../../jobs/views/bench-runs.ts';
import { questionOf } from '../../jobs/views/job.ts';
import { sumLedger } from '../../jobs/views/ledger.ts';
import { HttpError } from '../../web/http-error.ts';
import type { Call } from '../../web/route.ts';

/** What the lists that span jobs need of one job. */
interface JobExcerpt {
  /** The job's last event when this was made. */
  events: number;
  questions: http.OpenQuestion[];
  benchRuns: http.BenchRun[];
}

const MAX_EXCERPTS = 2000;
/** How many of the newest jobs are searched for uses of a bench, and how many uses are listed. */
const BENCH_HORIZON = 100;

/** Dashboards ask every few seconds, so a job is read again only if it has moved on. */
const excerpts = new LRUCache<string, JobExcerpt>({ max: MAX_EXCERPTS });

export async function listQuestions({ api }: Call): Promise<http.OpenQuestion[]> {
  const jobs = (await api.store.openJobs()).filter(({ origin }) => origin.listed);
  jobs.sort((a, b) => a.createdAt - b.createdAt);
  return (await excerptsOf(api, jobs)).flatMap(({ questions }) => questions);
}

export async function listBenchRuns({ api }: Call): Promise<http.BenchRun[]> {
  const found = await excerptsOf(api, await api.store.listJobs(BENCH_HORIZON));
  return found
    .flatMap(({ benchRuns }) => benchRuns)
    .sort((a, b) => b.started_at.localeCompare(a.started_at))
    .slice(0, BENCH_HORIZON);
}

async function excerptsOf({ store, files }: Api, jobs: JobRecord[]): Promise<JobExcerpt[]> {
  const found: JobExcerpt[] = [];
  for (const { id, events } of jobs) {
    const isKnown = excerpts.get(id)?.events === events;
    const stored = isKnown ? null : await store.readJob(id).catch(nullIfDamaged);
    if (stored) excerpts.set(id, await excerptOf(stored, files));
    const excerpt = excerpts.get(id);
    if (excerpt) found.push(excerpt);
  }
  return found;
}

async function excerptOf(stored: StoredJob, files: FileStore): Promise<JobExcerpt> {
  const { job, phases } = stored;
  const about = { job_id: job.id, project: job.project, title: job.title ?? job.project };
  const questions = phases.flatMap(({ record }) => questionOf(record) ?? []);
  const benchRuns = await benchRunsOf(stored, files);
  return { events: job.events, questions: questions.map((it) => ({ ...about, ...it })), benchRuns };
}

export async function showCosts({ api, input }: Call<http.CostsQuery>): Promise<http.Costs> {
  const { since, until } = input;
  if (since && until && since > until) {
    throw new HttpError(422, `The period ends on ${until}, before it begins on ${since}.`);
  }
  if (!input.job) return sumLedger(await api.store.ledgerPages(), input, api.files.notes);
  const { job, runs } = await findJob(api.store, input.job);
  const read = (): Promise<JobDigest[]> => Promise.resolve([{ job, paid: paidRuns(runs) }]);
  return sumLedger([{ version: null, read }], input);
}
