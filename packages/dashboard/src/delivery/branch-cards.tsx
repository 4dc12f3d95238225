// Results that are ready to land: all of them for the inbox, and a job's own for its page.
import type { Branch } from '@helix/client';
import { type ReactNode, useState } from 'react';
import { client } from '../data/api.ts';
import { useRestOnShift } from '../data/use-action.ts';
import type { LiveJob } from '../data/use-live-job.ts';
import { useResource } from '../data/use-resource.ts';
import { dateAndTime, dotted } from '../format.ts';
import { StatusIcon } from '../parts/status.tsx';
import { Link, pathTo, reviewPath } from '../router.tsx';
import { BranchActions } from './branch-actions.tsx';

const PAGE = 10;

async function unmergedBranches(): Promise<Branch[]> {
  return (await client.branches()).filter(({ merged }) => !merged);
}

export async function readyBranches(): Promise<Branch[]> {
  return (await unmergedBranches()).filter(({ busy_job_id }) => busy_job_id === null);
}

export function ReadyBranches({ of }: { of: Branch[] }): ReactNode {
  const [count, setCount] = useState(PAGE);
  const shown = of.slice(0, count);
  useRestOnShift(shown.map(({ job_id }) => job_id));
  return (
    <>
      {shown.map((branch) => (
        <section key={branch.job_id} className="question ready" aria-label={branch.title}>
          <Link className="name" to={reviewPath(branch.job_id)}>
            <strong>{branch.title}</strong>
            <small className="whole">
              {dotted(wayOf(branch), branch.repo, dateAndTime(branch.completed_at))}
            </small>
          </Link>
          <BranchActions branch={branch}>
            <Link className="button" to={reviewPath(branch.job_id)}>
              Review
            </Link>
          </BranchActions>
        </section>
      ))}
      {of.length > count && (
        <button onClick={() => setCount(count + PAGE)}>{of.length - count} more are ready</button>
      )}
    </>
  );
}

export function OwnBranch({
  job,
  isReview,
}: Pick<LiveJob, 'job'> & { isReview: boolean }): ReactNode {
  const { data } = useResource('branches', unmergedBranches, { everyMs: 15_000 });
  const branch = data?.find((it) => it.branch === job.branch && it.completed_at >= job.created_at);
  if (!branch) return null;
  if (branch.busy_job_id !== null) {
    return (
      <div className="note idle controls">
        A later job is at work on this branch.
        <Link to={pathTo('jobs', branch.busy_job_id)}>Follow it there</Link>
      </div>
    );
  }
  if (branch.job_id !== job.job_id) {
    return (
      <div className="note idle controls">
        A later job has gone on with this branch.
        <Link to={reviewPath(branch.job_id)}>Review it there</Link>
      </div>
    );
  }
  return (
    <section className="question ready" aria-label="Ready to land">
      <h3>
        <StatusIcon status="passed" />
        Ready to land: {wayOf(branch)}
      </h3>
      <BranchActions branch={branch}>
        {!isReview && (
          <Link className="button" to={reviewPath(job.job_id)}>
            Review
          </Link>
        )}
      </BranchActions>
    </section>
  );
}

function wayOf({ branch, target }: Branch): string {
  return target === null ? branch : `${branch} → ${target}`;
}
