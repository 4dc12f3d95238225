import type { JobSummary } from '@helix/client';
import type { ReactNode } from 'react';
import { useNow } from '../data/use-now.ts';
import { elapsed } from '../format.ts';
import { Moment, Progress, Spend } from '../parts/figures.tsx';
import { ForOperators } from '../parts/session.tsx';
import { Empty } from '../parts/states.tsx';
import { Status } from '../parts/status.tsx';
import { Table } from '../parts/table.tsx';
import { Link, pathTo } from '../router.tsx';

export function JobsTable({ jobs }: { jobs: JobSummary[] }): ReactNode {
  const now = useNow();
  if (jobs.length === 0) {
    return (
      <Empty title="No jobs yet">
        <ForOperators otherwise="They appear here once an operator starts one.">
          Start one with New job, or with <code>helix run FOLDER</code>.
        </ForOperators>
      </Empty>
    );
  }
  return (
    <Table
      rows={jobs}
      keyOf={({ job_id }) => job_id}
      columns={[
        { title: 'Job', cell: (job) => <JobName job={job} /> },
        { title: 'Status', cell: ({ status }) => <Status status={status} /> },
        { title: 'Phases', cell: (job) => <Progress job={job} /> },
        { title: 'Spend', cell: (job) => <Spend job={job} /> },
        {
          title: 'Time',
          className: 'number',
          cell: (job) => elapsed(job.started_at, job.completed_at, now),
        },
        {
          title: 'Submitted',
          className: 'number',
          cell: (job) => <Moment time={job.created_at} now={now} />,
        },
      ]}
    />
  );
}

function JobName({ job }: { job: JobSummary }): ReactNode {
  const detail = job.error ?? (job.status === 'running' ? job.current_phase : null);
  return (
    <Link className="name" to={pathTo('jobs', job.job_id)}>
      <strong>{job.title}</strong>
      <small title={detail ?? undefined}>
        <span className="mono">{job.job_id}</span>
        {job.title !== job.project && ` · ${job.project}`}
        {detail && ` · ${detail}`}
      </small>
    </Link>
  );
}
