import type { ReactNode } from 'react';
import { client, useSignedOut } from './data/api.ts';
import { useResource } from './data/use-resource.ts';
import { InboxPage } from './inbox/inbox-page.tsx';
import { type Inbox, useInbox } from './inbox/use-inbox.ts';
import { JobPage } from './job/job-page.tsx';
import { JobsPage } from './jobs/jobs-page.tsx';
import { SubmitPage } from './jobs/submit-page.tsx';
import { TriggersPage } from './jobs/triggers-page.tsx';
import { LabPage } from './lab/lab-page.tsx';
import { SessionFooter, SessionProvider } from './parts/session.tsx';
import { Boundary, Empty } from './parts/states.tsx';
import { Link, pathTo, type Place, usePlace } from './router.tsx';
import { SpendPage } from './spend/spend-page.tsx';
import { GoOn, SignIn } from './system/sign-in.tsx';
import { ThemeButton } from './system/theme-button.tsx';
import { WorkersPage } from './system/workers-page.tsx';

const SECTIONS = { inbox: 'Inbox', jobs: 'Jobs', lab: 'Lab', workers: 'Workers', spend: 'Spend' };
const BELOW_JOBS = ['triggers', 'submit'];

export function App(): ReactNode {
  const place = usePlace();
  const signedOut = useSignedOut();
  return (
    <SessionProvider>
      {signedOut ? <SignIn place={place} /> : <Frame place={place} />}
    </SessionProvider>
  );
}

function Frame({ place }: { place: Place }): ReactNode {
  const [section = 'inbox'] = place.parts;
  const inbox = useInbox(section === 'inbox');
  return (
    <>
      <a className="skip" href="#main">
        Skip to the content
      </a>
      <header className="top">
        <Link to={pathTo()} className="brand" aria-label="HELIX">
          <img src="/ui/assets/icon.svg" alt="" width={22} height={22} />
          <span>HELIX</span>
        </Link>
        <nav aria-label="Sections">
          {Object.entries(SECTIONS).map(([name, label]) => (
            <Link
              key={name}
              to={pathTo(name)}
              aria-current={name === (BELOW_JOBS.includes(section) ? 'jobs' : section) && 'page'}
            >
              {label}
              {name === 'inbox' && inbox.count > 0 && <span className="count">{inbox.count}</span>}
            </Link>
          ))}
          <a href="/queues">Queues</a>
        </nav>
        <ThemeButton />
      </header>
      <Trouble />
      <main id="main" tabIndex={-1}>
        <Boundary key={place.parts.slice(0, section === 'jobs' ? 2 : 1).join('/')}>
          {pageAt(place, inbox)}
        </Boundary>
      </main>
      <SessionFooter />
    </>
  );
}

function pageAt(
  { parts: [section = 'inbox', id, ...rest], query }: Place,
  inbox: Inbox,
): ReactNode {
  switch (section) {
    case 'inbox':
      return <InboxPage inbox={inbox} />;
    case 'jobs':
      return id ? (
        <JobPage jobId={id} place={{ parts: rest, query }} />
      ) : (
        <JobsPage query={query} />
      );
    case 'submit':
      return <SubmitPage query={query} />;
    case 'triggers':
      return <TriggersPage />;
    case 'lab':
      return <LabPage bench={id} query={query} />;
    case 'workers':
      return <WorkersPage />;
    case 'spend':
      return <SpendPage query={query} />;
    case 'sign-in':
      return <GoOn query={query} />;
    default:
      return (
        <Empty title="There is no such page">
          <Link to={pathTo()}>Go to the inbox</Link>
        </Empty>
      );
  }
}

/** Views keep what they last knew while this shows. */
function Trouble(): ReactNode {
  const { data, error } = useResource('health', () => client.health(), { everyMs: 3000 });
  const idle = data?.scheduler === false && 'No scheduler is running, so no job moves on.';
  const text = error ? `Reconnecting… ${error.message}` : idle;
  return <div role="status">{text && <p className="trouble">{text}</p>}</div>;
}
