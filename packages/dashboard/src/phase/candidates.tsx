import type { LivePhase } from '@helix/client';
import type { ReactNode } from 'react';
import type { LiveJob } from '../data/use-live-job.ts';
import { useNow } from '../data/use-now.ts';
import { dotted, elapsed, price } from '../format.ts';
import { Status } from '../parts/status.tsx';
import { Link, phasePath, reviewPath } from '../router.tsx';
import { PhaseDiff } from './attempt-views.tsx';
import { GateVerdicts } from './gates.tsx';

type Contest = NonNullable<LivePhase['candidates']>;

const RULES: Record<Contest['pick'], string> = {
  first: 'The first to pass its gates wins.',
  smallest: 'Of those that pass their gates, the smallest change wins.',
  command: 'Of those that pass their gates, the highest score wins.',
  person: 'The one that a person approves wins.',
};

/** A phase's candidates side by side, each with its gates, its cost and what it changed. */
export function Candidates({ live, phase }: { live: LiveJob; phase: LivePhase }): ReactNode {
  const { phase_id: id, candidates: contest } = phase;
  const now = useNow(phase.completed_at === null);
  if (!contest) return null;
  const rivals = [...live.phases.values()].filter(({ parent }) => parent === id);
  return (
    <>
      <h2>Candidates of {id}</h2>
      <p>{RULES[contest.pick]}</p>
      <div className="candidates">
        {rivals.map((rival) => (
          <Candidate key={rival.phase_id} jobId={live.job.job_id} {...{ contest, rival, now }} />
        ))}
      </div>
    </>
  );
}

interface CandidateProps {
  jobId: string;
  contest: Contest;
  rival: LivePhase;
  now: number;
}

function Candidate({ jobId, contest, rival, now }: CandidateProps): ReactNode {
  const { phase_id: id, status, attempts, gates, error } = rival;
  const score = contest.scores[id];
  const isWinner = contest.winner === id;
  const awaitsApproval = rival.question?.kind === 'approval';
  // One that was stopped or is at work may have no stored result to show.
  const hasChange = status === 'completed' || gates.length > 0 || awaitsApproval;
  return (
    <section className={isWinner ? 'card padded winner' : 'card padded'} aria-label={id}>
      <div className="heading">
        <Link to={phasePath(jobId, id)}>{id}</Link>
        <Status status={status} />
        {isWinner && <strong>Winner</strong>}
        {awaitsApproval && (
          <Link className="button push" to={reviewPath(jobId, id)}>
            Review
          </Link>
        )}
      </div>
      <small>
        {dotted(
          score !== undefined && `${contest.pick === 'smallest' ? 'size' : 'score'} ${score}`,
          elapsed(rival.started_at, rival.completed_at, now),
          price(rival.cost),
          rival.model_used,
          attempts > 1 && `try ${attempts}`,
        )}
      </small>
      <GateVerdicts of={gates} />
      {error && <span className="excerpt">{error}</span>}
      {hasChange && <PhaseDiff jobId={jobId} phaseId={id} attempt={attempts || undefined} />}
    </section>
  );
}
