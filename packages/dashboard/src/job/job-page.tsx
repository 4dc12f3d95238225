import type { LivePhase } from '@helix/client';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import { type LiveJob, useLiveJob } from '../data/use-live-job.ts';
import { useResource } from '../data/use-resource.ts';
import { Questions } from '../jobs/question-card.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { Tabs } from '../parts/tabs.tsx';
import { ActivityFeed } from '../phase/activity.tsx';
import { PhaseList } from '../phase/phase-list.tsx';
import { PhasePage } from '../phase/phase-page.tsx';
import { pathTo, type Place, usePage } from '../router.tsx';
import { JobSpend } from '../system/spend-page.tsx';
import { Diff } from '../text/diff.tsx';
import { Graph } from './graph.tsx';
import { JobHeader } from './job-header.tsx';
import { useOutline } from './outline.ts';
import { Timeline } from './timeline.tsx';

const VIEWS = ['graph', 'timeline', 'diff', 'spend'] as const;
const URGENCY = ['failed', 'waiting', 'running', 'checking'];

/** A job and the pages of its phases, which share its connection. */
export function JobPage({ jobId, place }: { jobId: string; place: Place }): ReactNode {
  const [view, id, tab] = place.parts;
  return (
    <Loaded from={useLiveJob(jobId)}>
      {(live) =>
        view === 'phases' && id !== undefined ? (
          <PhasePage key={id} {...{ live, id, tab }} query={place.query} />
        ) : (
          <Overview live={live} view={VIEWS.find((name) => name === view) ?? 'graph'} />
        )
      }
    </Loaded>
  );
}

function Overview({ live, view }: { live: LiveJob; view: (typeof VIEWS)[number] }): ReactNode {
  const { job } = live;
  const { job_id } = job;
  usePage(job.title);
  const outline = useOutline(live);
  const phases = [...live.phases.values()];
  return (
    <>
      <JobHeader job={job} />
      <Questions of={phases.flatMap(({ question }) => (question ? { ...question, job_id } : []))} />
      <Tabs names={VIEWS} current={view} pathOf={(name) => pathTo('jobs', job_id, name)} />
      {view === 'graph' && (
        <>
          <Graph live={live} outline={outline} />
          <div className="columns">
            <section>
              <h2>Phases</h2>
              <PhaseList jobId={job_id} phases={phases.toSorted((a, b) => rank(a) - rank(b))} />
            </section>
            <section>
              <h2>Activity</h2>
              <ActivityFeed jobId={job_id} activity={live.activity} />
            </section>
          </div>
        </>
      )}
      {view === 'timeline' && <Timeline live={live} outline={outline} />}
      {view === 'diff' && <JobDiff job={job} />}
      {view === 'spend' && <JobSpend job={job} />}
    </>
  );
}

/** What needs looking at comes first. */
function rank({ status, note }: LivePhase): number {
  if (URGENCY.includes(status)) return URGENCY.indexOf(status);
  return URGENCY.length + (status === 'pending' && note ? 0 : 1);
}

function JobDiff({ job: { job_id, progress, status } }: Pick<LiveJob, 'job'>): ReactNode {
  const hasResult = progress.completed > 0;
  // A patch costs the API a copy of the changed files, so it is not made anew for every phase.
  const patch = useResource(job_id, async () => (hasResult ? client.diff(job_id) : ''), {
    version: `${status} ${hasResult}`,
    everyMs: status === 'running' ? 10_000 : undefined,
  });
  if (!hasResult) return <Empty title="No result has been accepted" />;
  return <Loaded from={patch}>{(text) => <Diff patch={text} />}</Loaded>;
}
