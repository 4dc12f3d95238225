import type { JobSummary } from '@helix/client';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import { useNow } from '../data/use-now.ts';
import { useResource } from '../data/use-resource.ts';
import { ago, elapsed } from '../format.ts';
import { Progress, Spend } from '../parts/figures.tsx';
import { ForOperators } from '../parts/session.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { Status } from '../parts/status.tsx';
import { Table } from '../parts/table.tsx';
import { Link, pathTo, usePage, withQuery } from '../router.tsx';
import { Questions } from './question-card.tsx';

const PAGE = 50;
const POLL = { everyMs: 2000 };

export function JobsPage({ query }: { query: URLSearchParams }): ReactNode {
  usePage('Jobs');
  const page = Math.max(Math.floor(Number(query.get('page'))) || 1, 1);
  const range = { limit: PAGE + 1, offset: (page - 1) * PAGE };
  const jobs = useResource(`jobs ${page}`, () => client.jobs(range), POLL);
  const questions = useResource('questions', () => client.questions(), POLL);
  const asked = questions.data ?? [];
  const rank = ({ job_id, completed_at }: JobSummary): number =>
    asked.some((question) => question.job_id === job_id) ? 0 : completed_at === null ? 1 : 2;
  const pageAt = (number: number): string => withQuery(pathTo('jobs'), { page: number });

  return (
    <>
      <div className="heading">
        <h1>Jobs</h1>
        <ForOperators>
          <Link className="button primary push" to={pathTo('submit')}>
            New job
          </Link>
        </ForOperators>
      </div>
      {asked.length > 0 && (
        <h2>
          <ForOperators otherwise="Waiting for an operator">Waiting for you</ForOperators>
        </h2>
      )}
      <Questions of={asked} onAnswered={questions.reload} />
      {asked.length > 0 && <h2>All jobs</h2>}
      <Loaded from={jobs}>
        {(list) => (
          <>
            <JobsTable jobs={list.slice(0, PAGE).sort((a, b) => rank(a) - rank(b))} />
            <nav className="controls" aria-label="Pages">
              {page > 1 && <Link to={pageAt(page - 1)}>← Newer</Link>}
              {list.length > PAGE && <Link to={pageAt(page + 1)}>Older →</Link>}
            </nav>
          </>
        )}
      </Loaded>
    </>
  );
}

export function JobsTable({ jobs }: { jobs: JobSummary[] }): ReactNode {
  const now = useNow();
  if (jobs.length === 0) {
    return (
      <Empty title="No jobs yet">
        <ForOperators otherwise="They appear here once an operator starts one.">
          Start one with <code>helix run FOLDER</code>, or <Link to={pathTo('submit')}>here</Link>.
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
        { title: 'Phases', className: 'wide', cell: (job) => <Progress job={job} /> },
        { title: 'Spend', cell: (job) => <Spend job={job} /> },
        {
          title: 'Time',
          className: 'number wide',
          cell: (job) => elapsed(job.started_at, job.completed_at, now),
        },
        { title: 'Submitted', className: 'number wide', cell: (job) => ago(job.created_at, now) },
      ]}
    />
  );
}

function JobName({ job }: { job: JobSummary }): ReactNode {
  const detail = job.error ?? (job.status === 'running' ? job.current_phase : null);
  return (
    <Link className="name" to={pathTo('jobs', job.job_id)}>
      <strong>{job.title}</strong>
      <small>
        <span className="mono">{job.job_id}</span>
        {job.title !== job.project && ` · ${job.project}`}
        {detail && ` · ${detail}`}
      </small>
    </Link>
  );
}
