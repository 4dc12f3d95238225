import type { JobsQuery, JobSummary } from '@helix/client';
import type { JobRecord } from '@helix/engine';
import type { ApiStore } from '@helix/store';
import { jobSummary } from './views/job.ts';

const ENDED = ['completed', 'failed', 'cancelled'];

/** The jobs that match, newest first. It reads no further back than it has to. */
export async function searchJobs(store: ApiStore, query: JobsQuery): Promise<JobSummary[]> {
  const { limit, offset, status, project, q } = query;
  if ([status, project, q].every((filter) => filter === undefined)) {
    return (await store.listJobs(limit, offset)).map(jobSummary);
  }
  const matches = matcherOf(query);
  const isUnfinished = status !== undefined && !ENDED.includes(status);
  const found: JobSummary[] = [];
  for await (const record of isUnfinished ? await listedOpenJobs(store) : store.walkJobs()) {
    if (found.length >= offset + limit) break;
    const job = jobSummary(record);
    if (matches(job)) found.push(job);
  }
  return found.slice(offset);
}

async function listedOpenJobs(store: ApiStore): Promise<JobRecord[]> {
  const listed = (await store.openJobs()).filter(({ origin }) => origin.listed);
  return listed.sort((a, b) => b.createdAt - a.createdAt);
}

function matcherOf({ status, project, q = '' }: JobsQuery): (job: JobSummary) => boolean {
  const words = folded(q).split(/\s+/);
  return (job) => {
    if (status !== undefined && job.status !== status) return false;
    if (project !== undefined && folded(job.project) !== folded(project)) return false;
    const text = folded([job.title, job.project, job.job_id, job.error].join('\n'));
    return words.every((word) => text.includes(word));
  };
}

/** macOS may spell an accented letter of a folder's name as two characters. */
function folded(text: string): string {
  return text.normalize().toLowerCase();
}
