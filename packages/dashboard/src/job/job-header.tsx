import { hasEnded } from '@helix/client';
import { describeProof, plural } from '@helix/text';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import { useAction } from '../data/use-action.ts';
import type { LiveJob } from '../data/use-live-job.ts';
import { useNow } from '../data/use-now.ts';
import { ago, elapsed } from '../format.ts';
import { ConfirmButton } from '../parts/confirm-button.tsx';
import { Facts, Progress, Spend } from '../parts/figures.tsx';
import { ForOperators } from '../parts/session.tsx';
import { Failure } from '../parts/states.tsx';
import { Status } from '../parts/status.tsx';
import { Link, pathTo, withQuery } from '../router.tsx';

export function JobHeader({ job }: Pick<LiveJob, 'job'>): ReactNode {
  const { job_id: id, status, folder, warnings } = job;
  const now = useNow(job.completed_at === null);
  const { busy, error, run } = useAction();
  const isPaused = status === 'paused';
  const pauseOrResume = (): void => run(() => (isPaused ? client.resume(id) : client.pause(id)));

  return (
    <>
      <div className="heading">
        <h1>{job.title}</h1>
        <Status status={status} />
        {hasEnded(status) ? (
          <div className="controls push">
            {(status === 'completed' || job.delivery_error) && (
              <a className="button" href={`/helix/jobs/${id}/tree`}>
                Download
              </a>
            )}
            {folder !== null && (
              <ForOperators>
                <Link className="button" to={withQuery(pathTo('submit'), { folder })}>
                  Run again
                </Link>
              </ForOperators>
            )}
          </div>
        ) : (
          <ForOperators>
            <div className="controls push">
              <button disabled={busy} onClick={pauseOrResume}>
                {isPaused ? 'Resume' : 'Pause'}
              </button>
              <ConfirmButton
                question="Stop the job?"
                disabled={busy}
                onConfirm={() => run(() => client.stop(id))}
              >
                Stop
              </ConfirmButton>
            </div>
          </ForOperators>
        )}
      </div>
      <Facts
        of={{
          Project: job.title !== job.project && job.project,
          Phases: <Progress job={job} />,
          Spend: <Spend job={job} />,
          Time: elapsed(job.started_at, job.completed_at, now),
          Submitted: ago(job.created_at, now),
          Job: <span className="mono">{id}</span>,
          Proof: job.proof && (
            <span title={describeProof(job.proof)}>
              {job.proof.tests.length > 0
                ? `proved by ${plural(job.proof.tests.length, 'test')}`
                : 'unproved'}
            </span>
          ),
          Branch: job.branch && <span className="mono">{job.branch}</span>,
        }}
      />
      <Failure error={error ?? job.error} />
      {warnings.length > 0 && (
        <details className="note ask">
          <summary>{plural(warnings.length, 'warning')}</summary>
          {warnings.join('\n')}
        </details>
      )}
    </>
  );
}
