import { describeProof, plural, truncate } from '@helix/text';
import type { ReactNode } from 'react';
import { useAction } from '../data/use-action.ts';
import type { LiveJob } from '../data/use-live-job.ts';
import { useNow } from '../data/use-now.ts';
import { PullRequestLink } from '../delivery/branch-actions.tsx';
import { dateAndTime, elapsed } from '../format.ts';
import { textOf } from '../jobs/param-fields.tsx';
import { Chips, Facts, Progress, Spend } from '../parts/figures.tsx';
import { Failure } from '../parts/states.tsx';
import { Status } from '../parts/status.tsx';
import { JobControls } from './job-controls.tsx';

const MAX_VALUE_LENGTH = 100;

export function JobHeader({ live }: { live: LiveJob }): ReactNode {
  const { job } = live;
  const { job_id: id, status, warnings } = job;
  const now = useNow(job.completed_at === null);
  const action = useAction();

  return (
    <>
      <div className="heading">
        <h1>{job.title}</h1>
        <Status status={status} />
        <JobControls live={live} action={action} />
      </div>
      <Facts
        of={{
          Project: job.title !== job.project && job.project,
          Phases: <Progress job={job} />,
          Spend: <Spend job={job} />,
          Time: elapsed(job.started_at, job.completed_at, now),
          Submitted: dateAndTime(job.created_at),
          Job: <span className="mono">{id}</span>,
          Parameters: job.params && (
            <Chips
              of={Object.entries(job.params).map(
                ([name, value]) => `${name} = ${truncate(textOf(value), MAX_VALUE_LENGTH)}`,
              )}
            />
          ),
          Proof: job.proof && (
            <span title={describeProof(job.proof)}>
              {job.proof.tests.length > 0
                ? `proved by ${plural(job.proof.tests.length, 'test')}`
                : 'unproved'}
            </span>
          ),
          Branch: job.branch && <span className="mono">{job.branch}</span>,
          Forge: job.pull_request && <PullRequestLink of={job.pull_request} />,
          Landed: job.landed && (
            <span className="mono">
              {job.landed.from} on {job.landed.onto}, at {job.landed.commit.slice(0, 10)}
            </span>
          ),
          Report: job.completed_at !== null && (
            <span className="controls">
              <a href={`/helix/jobs/${id}/report`} download={`${id}.md`}>
                Markdown
              </a>
              <a href={`/helix/jobs/${id}/report?format=junit`} download={`${id}.xml`}>
                JUnit
              </a>
            </span>
          ),
        }}
      />
      <Failure error={action.error ?? job.error} />
      {warnings.length > 0 && (
        <details className="note ask">
          <summary>{plural(warnings.length, 'warning')}</summary>
          {warnings.join('\n')}
        </details>
      )}
    </>
  );
}
