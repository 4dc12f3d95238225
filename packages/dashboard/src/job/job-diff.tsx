import { RefusedError } from '@helix/client';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import type { LiveJob } from '../data/use-live-job.ts';
import { useResource } from '../data/use-resource.ts';
import { Empty, Loaded } from '../parts/states.tsx';
import { Diff } from '../text/diff.tsx';

interface JobDiffProps {
  live: LiveJob;
  /** With the changes of the jobs that it follows up on, since those are landed with it. */
  wholeBranch?: boolean;
}

/** All that the job has changed so far. */
export function JobDiff({ live: { job, phases }, wholeBranch = false }: JobDiffProps): ReactNode {
  const results = [...phases.values()].filter(
    ({ status, question }) => status === 'completed' || question?.kind === 'approval',
  );
  const load = async (): Promise<string> =>
    results.length > 0 ? readPatch(job.job_id, wholeBranch) : '';
  // A patch costs the API a copy of the changed files, so a running job's is not made anew for
  // every phase.
  const isRunning = job.status === 'running';
  const patch = useResource(job.job_id, load, {
    version: isRunning ? results.length > 0 : job.last_event_id,
    everyMs: isRunning ? 10_000 : undefined,
  });
  if (results.length === 0) return <Empty title="No result has been accepted" />;
  return <Loaded from={patch}>{(text) => <Diff patch={text} />}</Loaded>;
}

async function readPatch(jobId: string, wholeBranch: boolean): Promise<string> {
  try {
    return await (wholeBranch ? client.branchDiff(jobId) : client.diff(jobId));
  } catch (error) {
    // None of its results has a commit.
    if (error instanceof RefusedError && error.status === 409) return '';
    throw error;
  }
}
