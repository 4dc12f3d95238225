import { type LivePhase, RefusedError } from '@helix/client';
import { plural } from '@helix/text';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import type { LiveJob } from '../data/use-live-job.ts';
import { useResource } from '../data/use-resource.ts';
import { Empty, Loaded } from '../parts/states.tsx';
import { Candidates } from '../phase/candidates.tsx';
import { Diff } from '../text/diff.tsx';
import { isRival } from './family.ts';

/** The API makes a patch for each candidate that is shown. */
const MAX_CONTESTS = 5;

interface JobDiffProps {
  live: LiveJob;
  /** With the changes of the jobs that it follows up on, since those are landed with it. */
  wholeBranch?: boolean;
}

/** All that the job has changed so far, and apart from that the candidates of which none has won yet. */
export function JobDiff({ live, wholeBranch = false }: JobDiffProps): ReactNode {
  const phases = [...live.phases.values()];
  const hasResult = ({ status, question }: LivePhase): boolean =>
    status === 'completed' || question?.kind === 'approval';
  const results = phases.filter((it) => hasResult(it) && !isRival(it, live.phases));
  const contested = new Set(phases.filter(hasResult).map(({ parent }) => parent));
  const contests = phases.filter(
    (it) =>
      it.candidates?.winner === null && it.completed_at === null && contested.has(it.phase_id),
  );
  if (results.length + contests.length === 0) return <Empty title="No result has been accepted" />;
  return (
    <>
      {results.length > 0 && <AcceptedDiff job={live.job} wholeBranch={wholeBranch} />}
      {contests.slice(0, MAX_CONTESTS).map((phase) => (
        <Candidates key={phase.phase_id} live={live} phase={phase} />
      ))}
      {contests.length > MAX_CONTESTS && (
        <p className="muted">
          The candidates of {plural(contests.length - MAX_CONTESTS, 'more phase')} are on their own
          pages.
        </p>
      )}
    </>
  );
}

function AcceptedDiff(props: Pick<LiveJob, 'job'> & { wholeBranch: boolean }): ReactNode {
  const { job, wholeBranch } = props;
  // A patch costs the API a copy of the changed files, so a running job's is not made anew for
  // every phase.
  const isRunning = job.status === 'running';
  const patch = useResource(job.job_id, () => readPatch(job.job_id, wholeBranch), {
    version: isRunning || job.last_event_id,
    everyMs: isRunning ? 10_000 : undefined,
  });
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
