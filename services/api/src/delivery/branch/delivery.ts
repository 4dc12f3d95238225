import { isDiskFull } from '@helix/files';
import type { Commit, JobTaskCode, JobTaskOutputs, Repo } from '@helix/model';
import type { StoredJob } from '@helix/store';
import { messageOf } from '@helix/text';
import type { Api } from '../../jobs/api.ts';

/** A job's accepted commit on its way to the user. Each step may be repeated after a crash. */
export interface Delivery {
  api: Pick<Api, 'files' | 'settings'>;
  stored: StoredJob;
  repo: Repo;
  /** What has passed the gates. */
  commit: Commit;
  /** Filled step by step, so that a job whose delivery fails still knows what it has made. */
  outputs: JobTaskOutputs;
}

export class DeliveryError extends Error {
  readonly code: JobTaskCode;

  constructor(code: JobTaskCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** The result was made for another tip than the branch has now. */
export function branchMoved(branch: string): DeliveryError {
  return new DeliveryError('branch_moved', `${branch} has moved.`);
}

/** Whatever goes wrong in the step has this code, unless it has one already. A full disk is waited out. */
export async function step<T>(code: JobTaskCode, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof DeliveryError || isDiskFull(error)) throw error;
    throw new DeliveryError(code, messageOf(error));
  }
}
