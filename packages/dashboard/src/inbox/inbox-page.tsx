import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import { useResource } from '../data/use-resource.ts';
import { JobsTable } from '../jobs/jobs-table.tsx';
import { ForOperators } from '../parts/session.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { Questions } from '../questions/question-card.tsx';
import { Link, pathTo, usePage } from '../router.tsx';
import type { Inbox } from './use-inbox.ts';

const LATEST_JOBS = 5;

export function InboxPage({ inbox }: { inbox: Inbox }): ReactNode {
  usePage('Inbox');
  const jobs = useResource('latest', () => client.jobs({ limit: LATEST_JOBS }), { everyMs: 2000 });
  return (
    <>
      <div className="heading">
        <h1>Inbox</h1>
        <ForOperators>
          <Link className="button push" to={pathTo('submit')}>
            New job
          </Link>
        </ForOperators>
      </div>
      <Loaded from={inbox}>
        {({ questions }) => (
          <>
            {inbox.count === 0 && <Empty title="Nothing needs a person" />}
            {questions.length > 0 && (
              <h2>
                <ForOperators otherwise="Waiting for an operator">Waiting for you</ForOperators>
              </h2>
            )}
            <Questions of={questions} onAnswered={inbox.reload} />
          </>
        )}
      </Loaded>
      <h2>Latest jobs</h2>
      <Loaded from={jobs}>{(list) => <JobsTable jobs={list} />}</Loaded>
    </>
  );
}
