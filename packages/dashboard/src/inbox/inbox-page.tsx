import type { ReactNode } from 'react';
import { ReadyBranches } from '../delivery/branch-cards.tsx';
import { TaskForm } from '../delivery/task-form.tsx';
import { JobsHeading } from '../jobs/jobs-heading.tsx';
import { JobsTable } from '../jobs/jobs-table.tsx';
import { ForOperators } from '../parts/session.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { Questions } from '../questions/question-card.tsx';
import { usePage } from '../router.tsx';
import type { Inbox } from './use-inbox.ts';

export function InboxPage({ inbox }: { inbox: Inbox }): ReactNode {
  usePage('Inbox');
  const { questions, branches, latest, count } = inbox;
  return (
    <>
      <JobsHeading title="Inbox" />
      <ForOperators>
        <TaskForm repositories={[...new Set(branches.data?.map(({ repo }) => repo))]} />
      </ForOperators>
      <Loaded from={questions}>
        {(asked) => (
          <>
            {asked.length > 0 && (
              <h2>
                <ForOperators otherwise="Waiting for an operator">Waiting for you</ForOperators>
              </h2>
            )}
            <Questions of={asked} onAnswered={questions.reload} />
          </>
        )}
      </Loaded>
      <Loaded from={branches}>
        {(ready) => (
          <>
            {count === 0 && questions.data && <Empty title="Nothing needs a person" />}
            {ready.length > 0 && <h2>Ready to land</h2>}
            <ReadyBranches of={ready} />
          </>
        )}
      </Loaded>
      <h2>Latest jobs</h2>
      <Loaded from={latest}>{(jobs) => <JobsTable jobs={jobs} />}</Loaded>
    </>
  );
}
