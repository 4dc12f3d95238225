import type * as http from '@helix/client';
import { digest, type JobStatus } from '@helix/model';
import type { StoredJob } from '@helix/store';
import { costOf } from '../../jobs/views/format.ts';
import { deliveryView, jobSummary, questionOf } from '../../jobs/views/job.ts';

/** What a `notify` target is told. */
export interface Notice {
  /** The same if this notice is delivered twice. */
  id: string;
  event: string;
  job_id: string;
  project: string;
  title: string;
  status: JobStatus;
  /** One message for people. Chat services show a field of this name. */
  text: string;
  error: string | null;
  delivery_error: http.Job['delivery_error'];
  questions: http.Question[];
  cost: http.Cost;
  branch: string | null;
  url: string;
}

export function noticeOf(stored: StoredJob, status: JobStatus, apiUrl: string): Notice {
  const { job, phases } = stored;
  const waits = status === 'waiting';
  const questions = waits ? phases.flatMap(({ record }) => questionOf(record) ?? []) : [];
  const error = waits ? null : (job.outcome?.error ?? null);
  const reason = questions[0] ? `${questions[0].phase_id}: ${questions[0].message}` : error;
  const { project, title } = jobSummary(job);
  const name = title === project ? project : `${project}: ${title}`;
  const headline = `${name} (job ${job.id}) ${phraseOf(status)}.`;
  const phaseRuns = stored.runs.filter(({ phase }) => phase !== null).length;
  return {
    id: digest([job.id, status, waits ? [questions, phaseRuns] : null]),
    event: `job_${status}`,
    job_id: job.id,
    project,
    title,
    status,
    text: reason ? `${headline} ${reason}` : headline,
    error,
    questions,
    cost: costOf(job.spend),
    ...(waits ? { branch: null, delivery_error: null } : deliveryView(stored)),
    url: `${apiUrl}/helix/jobs/${job.id}`,
  };
}

function phraseOf(status: JobStatus): string {
  if (status === 'completed' || status === 'failed') return `has ${status}`;
  return status === 'cancelled' ? 'was cancelled' : `is ${status}`;
}
