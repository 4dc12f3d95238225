import type { JobsQuery, JobSummary } from '@helix/client';
import type { ApiStore } from '@helix/store';
import { jobSummary } from './views/job.ts';

const PAGE = 500;

/** The jobs that match, newest first. It reads no further back than it has to. */
export async function searchJobs(store: ApiStore, query: JobsQuery): Promise<JobSummary[]> {
  const { limit, offset, status, project, q } = query;
  if ([status, project, q].every((filter) => filter === undefined)) {
    return (await store.listJobs(limit, offset)).map(jobSummary);
  }
  const matches = matcherOf(query);
  // By id, since a job that is submitted meanwhile shifts the pages.
  const found = new Map<string, JobSummary>();
  for (let read = 0; found.size < offset + limit; read += PAGE) {
    const page = await store.listJobs(PAGE, read);
    if (page.length === 0) break;
    for (const job of page.map(jobSummary).filter(matches)) found.set(job.job_id, job);
  }
  return [...found.values()].slice(offset, offset + limit);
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
