import type { Attempt, LivePhase } from '@helix/client';
import { type ReactNode, useMemo } from 'react';
import { client } from '../data/api.ts';
import type { LiveJob } from '../data/use-live-job.ts';
import { useNow } from '../data/use-now.ts';
import { useResource } from '../data/use-resource.ts';
import { elapsed, price } from '../format.ts';
import { Facts } from '../parts/figures.tsx';
import { Empty, Failure, Loaded } from '../parts/states.tsx';
import { Status } from '../parts/status.tsx';
import { Questions } from '../questions/question-card.tsx';
import { TellAgent } from '../questions/tell-agent.tsx';
import { Link, pathTo, phasePath, usePage } from '../router.tsx';
import { AttemptCards } from './attempt-cards.tsx';
import { AttemptViews } from './attempt-views.tsx';
import { Candidates } from './candidates.tsx';
import { PhaseList } from './phase-list.tsx';

interface PhasePageProps {
  live: LiveJob;
  id: string;
  tab: string | undefined;
  query: URLSearchParams;
}

export function PhasePage({ live, id, tab, query }: PhasePageProps): ReactNode {
  const { job_id, title } = live.job;
  const phase = live.phases.get(id);
  usePage(`${id} · ${title}`);
  const parents: LivePhase[] = [];
  for (let it = phase; (it = live.phases.get(it?.parent ?? ''));) parents.unshift(it);
  return (
    <>
      <nav className="trail" aria-label="Parents">
        <Link to={pathTo('jobs', job_id)}>{title}</Link>
        {parents.map(({ phase_id, name }) => (
          <Link key={phase_id} to={phasePath(job_id, phase_id)}>
            {name}
          </Link>
        ))}
      </nav>
      {phase ? (
        <PhaseDetail {...{ live, phase, tab, query }} />
      ) : (
        <Empty title={`This job has no phase “${id}”`} />
      )}
    </>
  );
}

function PhaseDetail(props: Omit<PhasePageProps, 'id'> & { phase: LivePhase }): ReactNode {
  const { live, phase, tab, query } = props;
  const { job_id: jobId } = live.job;
  const { phase_id: id, question, depends_on } = phase;
  const now = useNow(phase.completed_at === null);
  const children = [...live.phases.values()].filter(({ parent }) => parent === id);
  // A line of output changes no attempt. The first one tells that the prompt is there.
  const version = useMemo(
    () => JSON.stringify({ ...phase, last_line: phase.last_line !== null }),
    [phase],
  );
  const attempts = useResource(id, () => client.attempts(jobId, id), {
    version,
    everyMs: phase.status === 'running' ? 3000 : undefined,
  });
  const isChosen = ({ attempt }: Attempt): boolean => attempt === Number(query.get('attempt'));
  const chosenOf = (all: Attempt[]): Attempt | undefined => all.find(isChosen) ?? all.at(-1);

  return (
    <>
      <div className="heading">
        <h1>{phase.name}</h1>
        <Status status={phase.status} />
      </div>
      <Facts
        of={{
          Time: elapsed(phase.started_at, phase.completed_at, now),
          Spend: price(phase.cost),
          Model: phase.model_used,
          Type: phase.type,
          'Runs when': phase.when && <span className="mono">{phase.when}</span>,
          Result: phase.reused && 'reused from an earlier job',
          Phase: <span className="mono">{id}</span>,
          After: depends_on.length > 0 && <Dependencies jobId={jobId} ids={depends_on} />,
        }}
      />
      <Failure error={phase.error} />
      {phase.note && <p className="note idle">{phase.note}</p>}
      <Questions
        of={question ? [{ ...question, job_id: jobId }] : []}
        shownAttempt={phase.attempts > 0 ? attempts.data?.find(isChosen)?.attempt : undefined}
      />
      <TellAgent jobId={jobId} phases={[phase]} />
      {phase.summary && (
        <section className="card padded" aria-label="Summary">
          <h2>What the agent says</h2>
          <p className="prose clipped">{phase.summary}</p>
        </section>
      )}
      {children.length > 0 &&
        (phase.candidates ? (
          <Candidates live={live} phase={phase} />
        ) : (
          <>
            <h2>Its phases</h2>
            <PhaseList jobId={jobId} phases={children} />
          </>
        ))}
      <Loaded from={attempts}>
        {(all) => (
          <>
            <AttemptCards {...{ jobId, tab, phase }} attempts={all} chosen={chosenOf(all)} />
            <AttemptViews {...{ live, phase, tab, query }} attempt={chosenOf(all)} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Dependencies({ jobId, ids }: { jobId: string; ids: string[] }): ReactNode {
  const shown = ids.slice(0, 6);
  return (
    <span className="controls">
      {shown.map((id) => (
        <Link key={id} to={phasePath(jobId, id)}>
          {id}
        </Link>
      ))}
      {ids.length > shown.length && `and ${ids.length - shown.length} more`}
    </span>
  );
}
