import type { JobStatus } from '@helix/client';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import { useResource } from '../data/use-resource.ts';
import { Empty, Loaded } from '../parts/states.tsx';
import { Link, navigate, pathTo, usePage, withQuery } from '../router.tsx';
import { JobsHeading } from './jobs-heading.tsx';
import { JobsTable } from './jobs-table.tsx';
import { JobTabs } from './triggers-page.tsx';

const PAGE = 50;
/** The list of projects to choose from has those of so many of the newest jobs. */
const PROJECT_HORIZON = 500;
const STATUSES: JobStatus[] = [
  'pending',
  'running',
  'waiting',
  'paused',
  'completed',
  'failed',
  'cancelled',
];

type Filters = Record<'q' | 'status' | 'project', string>;

export function JobsPage({ query }: { query: URLSearchParams }): ReactNode {
  usePage('Jobs');
  const page = Math.max(Math.floor(Number(query.get('page'))) || 1, 1);
  const filters: Filters = {
    q: query.get('q') ?? '',
    status: query.get('status')?.toLowerCase() ?? '',
    project: query.get('project') ?? '',
  };
  const isFiltered = Object.values(filters).some(Boolean);
  const search = { ...filters, limit: PAGE + 1, offset: (page - 1) * PAGE };
  // A search may read every job, so it is repeated less often.
  const jobs = useResource('jobs', () => client.jobs(search), {
    version: JSON.stringify(search),
    everyMs: isFiltered ? 5000 : 2000,
  });
  const pageAt = (number: number): string =>
    withQuery(pathTo('jobs'), { ...filters, page: number });

  return (
    <>
      <JobsHeading title="Jobs" />
      <JobTabs current="jobs" />
      <FilterBar filters={filters} />
      <Loaded from={jobs}>
        {(list) => (
          <>
            {list.length === 0 && (isFiltered || page > 1) ? (
              <Empty title="No job matches">
                <Link to={pathTo('jobs')}>Show all jobs</Link>
              </Empty>
            ) : (
              <JobsTable jobs={list.slice(0, PAGE)} />
            )}
            <nav className="controls" aria-label="Pages">
              {page > 1 && (
                <Link className="button" to={pageAt(page - 1)}>
                  ← Newer
                </Link>
              )}
              {list.length > PAGE && (
                <Link className="button" to={pageAt(page + 1)}>
                  Older →
                </Link>
              )}
            </nav>
          </>
        )}
      </Loaded>
    </>
  );
}

/** The address holds the filters, so that a view can be bookmarked and sent on. */
function FilterBar({ filters }: { filters: Filters }): ReactNode {
  const recent = useResource('projects', () => client.jobs({ limit: PROJECT_HORIZON }));
  const names = [filters.project, ...(recent.data ?? []).map(({ project }) => project)];
  const projects = [...new Set(names)].filter(Boolean).sort((a, b) => a.localeCompare(b));
  const bind = (name: keyof Filters): object => ({
    value: filters[name],
    onChange: ({ target }: { target: { value: string } }) =>
      navigate(withQuery(pathTo('jobs'), { ...filters, [name]: target.value }), { replace: true }),
  });
  return (
    <search className="controls filters">
      <input
        type="search"
        aria-label="Search"
        placeholder="Search titles, projects, ids and errors"
        maxLength={1000}
        {...bind('q')}
      />
      <select aria-label="Status" {...bind('status')}>
        <option value="">Any status</option>
        {STATUSES.map((status) => (
          <option key={status}>{status}</option>
        ))}
      </select>
      <select aria-label="Project" {...bind('project')}>
        <option value="">Any project</option>
        {projects.map((project) => (
          <option key={project} value={project}>
            {project}
          </option>
        ))}
      </select>
    </search>
  );
}
