import type { ReactNode } from 'react';
import { ForOperators } from '../parts/session.tsx';
import { Link, pathTo } from '../router.tsx';

/** The heading of a page that lists jobs, with the way to start one. */
export function JobsHeading({ title }: { title: string }): ReactNode {
  return (
    <div className="heading">
      <h1>{title}</h1>
      <ForOperators>
        <Link className="button push" to={pathTo('submit')}>
          New job
        </Link>
      </ForOperators>
    </div>
  );
}
