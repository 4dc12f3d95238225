import { JobError } from '../jobs/job-error.ts';
import type { Submission } from '../jobs/submit/submit-job.ts';

/** Submits jobs in the name of one trigger, for as long as that exists. */
export interface Submitter {
  /** What its jobs get beside the services' own variables. */
  env: Record<string, string> | null;
  submit(submission: Pick<Submission, 'jobId' | 'project' | 'resumes'>): Promise<void>;
}

/** Whether the fault lies with the job, and not with a service or a forge that is away. */
export function isRefusal(error: unknown): error is JobError {
  return error instanceof JobError && error.kind !== 'unavailable';
}
