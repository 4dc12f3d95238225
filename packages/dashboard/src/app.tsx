import type { ReactNode } from 'react';
import { client, useSignedOut } from './data/api.ts';
import { useResource } from './data/use-resource.ts';
import { JobPage } from './job/job-page.tsx';
import { JobsPage } from './jobs/jobs-page.tsx';
import { SubmitPage } from './jobs/submit-page.tsx';
import { LabPage } from './lab/lab-page.tsx';
import { SessionFooter, SessionProvider } from './parts/session.tsx';
import { Boundary, Empty } from './parts/states.tsx';
import { Link, pathTo, type Place, usePlace } from './router.tsx';
import { SignIn } from './system/sign-in.tsx';
import { SpendPage } from './system/spend-page.tsx';
import { ThemeButton } from './system/theme-button.tsx';
import { WorkersPage } from './system/workers-page.tsx';

const SECTIONS = { jobs: 'Jobs', lab: 'Lab', workers: 'Workers', spend: 'Spend' };

export function App(): ReactNode {
  const place = usePlace();
  const signedOut = useSignedOut();
  const [section = 'jobs'] = place.parts;
  if (signedOut) return <SignIn />;
  return (
    <SessionProvider>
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
            <Link key={name} to={pathTo(name)} aria-current={name === section && 'page'}>
              {label}
            </Link>
          ))}
          <a href="/queues">Queues</a>
        </nav>
        <ThemeButton />
      </header>
      <Trouble />
      <main id="main" tabIndex={-1}>
        <Boundary key={place.parts.slice(0, 2).join('/')}>{pageAt(place)}</Boundary>
      </main>
      <SessionFooter />
    </SessionProvider>
  );
}

function pageAt({ parts: [section = 'jobs', id, ...rest], query }: Place): ReactNode {
  switch (section) {
    case 'jobs':
      return id ? (
        <JobPage jobId={id} place={{ parts: rest, query }} />
      ) : (
        <JobsPage query={query} />
      );
    case 'submit':
      return <SubmitPage query={query} />;
    case 'lab':
      return <LabPage bench={id} query={query} />;
    case 'workers':
      return <WorkersPage />;
    case 'spend':
      return <SpendPage />;
    default:
      return (
        <Empty title="There is no such page">
          <Link to={pathTo()}>See the jobs</Link>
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
