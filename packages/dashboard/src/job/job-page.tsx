import type { LivePhase } from '@helix/client';
import type { ReactNode } from 'react';
import { type LiveJob, useLiveJob } from '../data/use-live-job.ts';
import { OwnBranch } from '../delivery/branch-cards.tsx';
import { Loaded } from '../parts/states.tsx';
import { Tabs } from '../parts/tabs.tsx';
import { ActivityFeed } from '../phase/activity.tsx';
import { PhaseList } from '../phase/phase-list.tsx';
import { PhasePage } from '../phase/phase-page.tsx';
import { Questions } from '../questions/question-card.tsx';
import { TellAgent } from '../questions/tell-agent.tsx';
import { Link, pathTo, type Place, reviewPath, usePage } from '../router.tsx';
import { JobSpend } from '../spend/sums.tsx';
import { Graph } from './graph.tsx';
import { JobDiff } from './job-diff.tsx';
import { JobHeader } from './job-header.tsx';
import { useOutline } from './outline.ts';
import { Review } from './review.tsx';
import { Timeline } from './timeline.tsx';

const VIEWS = ['graph', 'review', 'timeline', 'diff', 'spend'] as const;
const URGENCY = ['failed', 'waiting', 'running', 'checking'];
const MAX_OFFERED = 20;

/** A job and the pages of its phases, which share its connection. */
export function JobPage({ jobId, place }: { jobId: string; place: Place }): ReactNode {
  const [view, id, tab] = place.parts;
  return (
    <Loaded from={useLiveJob(jobId)}>
      {(live) =>
        view === 'phases' && id !== undefined ? (
          <PhasePage key={id} {...{ live, id, tab }} query={place.query} />
        ) : (
          <Overview
            live={live}
            view={VIEWS.find((name) => name === view) ?? 'graph'}
            query={place.query}
          />
        )
      }
    </Loaded>
  );
}

interface OverviewProps {
  live: LiveJob;
  view: (typeof VIEWS)[number];
  query: URLSearchParams;
}

function Overview({ live, view, query }: OverviewProps): ReactNode {
  const { job } = live;
  const { job_id } = job;
  usePage(job.title);
  const outline = useOutline(live);
  const phases = [...live.phases.values()];
  const approvals = phases.filter(({ question }) => question?.kind === 'approval');
  const reviewed = approvals.find((it) => it.phase_id === query.get('phase')) ?? approvals[0];
  // Beside a review, no other result can be approved.
  const isReview = view === 'review' && reviewed !== undefined;
  const asking = isReview ? [reviewed] : phases;
  return (
    <>
      <JobHeader live={live} />
      <Questions
        of={asking.flatMap(({ question }) => (question ? { ...question, job_id } : []))}
        atFirst={3}
        isReview={isReview}
      />
      {job.branch !== null && job.completed_at !== null && (
        <OwnBranch job={job} isReview={view === 'review'} />
      )}
      <TellAgent jobId={job_id} phases={phases} />
      <Tabs names={VIEWS} current={view} pathOf={(name) => pathTo('jobs', job_id, name)} />
      {view === 'graph' && (
        <>
          <Graph live={live} outline={outline} />
          <div className="columns">
            <section>
              <h2>Phases</h2>
              <PhaseList
                jobId={job_id}
                phases={phases.toSorted((a, b) => rank(a, live) - rank(b, live))}
              />
            </section>
            <section>
              <h2>Activity</h2>
              <ActivityFeed jobId={job_id} activity={live.activity} />
            </section>
          </div>
        </>
      )}
      {isReview && approvals.length > 1 && (
        <nav className="controls" aria-label="Results to review">
          {approvals.slice(0, MAX_OFFERED).map(({ phase_id: id }) => (
            <Link
              key={id}
              className="button"
              to={reviewPath(job_id, id)}
              aria-current={id === reviewed.phase_id}
            >
              {id}
            </Link>
          ))}
        </nav>
      )}
      {view === 'review' && <Review live={live} waiting={reviewed} />}
      {view === 'timeline' && <Timeline live={live} outline={outline} />}
      {view === 'diff' && <JobDiff live={live} />}
      {view === 'spend' && <JobSpend job={job} />}
    </>
  );
}

/** What needs looking at comes first. */
function rank({ status, note, parent }: LivePhase, { phases }: LiveJob): number {
  const isSettled = phases.get(parent ?? '')?.status === 'completed';
  if (URGENCY.includes(status) && !isSettled) return URGENCY.indexOf(status);
  return URGENCY.length + (status === 'pending' && note ? 0 : 1);
}
