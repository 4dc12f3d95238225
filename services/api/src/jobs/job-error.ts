import type { Problem } from '@helix/project';

export type JobErrorKind =
  'invalid' | 'forbidden' | 'not-found' | 'conflict' | 'too-large' | 'unavailable';

/** Why a request about a job is refused. The message is for whoever made the request. */
export class JobError extends Error {
  readonly kind: JobErrorKind;
  /** What is wrong with a project, if that is the reason. */
  readonly problems: Problem[] | undefined;

  constructor(kind: JobErrorKind, message: string, problems?: Problem[]) {
    super(message);
    this.kind = kind;
    this.problems = problems;
  }
}

export function isJobError(error: unknown, kind: JobErrorKind): error is JobError {
  return error instanceof JobError && error.kind === kind;
}
