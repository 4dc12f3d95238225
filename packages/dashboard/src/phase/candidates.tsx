import type { LivePhase } from '@helix/client';
import { gateStatus } from '@helix/model/gate-status';
import type { ReactNode } from 'react';
import { dotted, elapsed, price } from '../format.ts';
import { Status, StatusIcon } from '../parts/status.tsx';
import { Link, phasePath } from '../router.tsx';
import { PhaseDiff } from './attempt-views.tsx';

type Contest = NonNullable<LivePhase['candidates']>;

const RULES: Record<Contest['pick'], string> = {
  first: 'The first to pass its gates wins.',
  smallest: 'Of those that pass their gates, the smallest change wins.',
  command: 'Of those that pass their gates, the highest score wins.',
  person: 'Open the one that you want, and approve it.',
};

interface CandidatesProps {
  jobId: string;
  contest: Contest;
  rivals: LivePhase[];
  now: number;
}

/** A phase's candidates side by side, each with its gates, its cost and what it changed. */
export function Candidates({ jobId, contest, rivals, now }: CandidatesProps): ReactNode {
  return (
    <>
      <h2>Candidates</h2>
      <p>{RULES[contest.pick]}</p>
      <div className="candidates">
        {rivals.map((rival) => (
          <Candidate key={rival.phase_id} {...{ jobId, contest, rival, now }} />
        ))}
      </div>
    </>
  );
}

function Candidate(props: Omit<CandidatesProps, 'rivals'> & { rival: LivePhase }): ReactNode {
  const { jobId, contest, rival, now } = props;
  const { phase_id: id, status, attempts, gates, error } = rival;
  const score = contest.scores[id];
  const isWinner = contest.winner === id;
  // One that was stopped or is at work may have no stored result to show.
  const hasChange =
    status === 'completed' || gates.length > 0 || rival.question?.kind === 'approval';
  return (
    <section className={isWinner ? 'card padded winner' : 'card padded'} aria-label={id}>
      <div className="heading">
        <Link to={phasePath(jobId, id)}>{id}</Link>
        <Status status={status} />
        {isWinner && <strong>Winner</strong>}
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
      {gates.map((result, index) => (
        <span key={index} className="verdict">
          <StatusIcon status={gateStatus(result)} />
          <span className="mono">{result.gate}</span>
          {(result.unchecked || result.doubted) && <small>{gateStatus(result)}</small>}
        </span>
      ))}
      {error && <span className="excerpt">{error}</span>}
      {hasChange && <PhaseDiff jobId={jobId} phaseId={id} attempt={attempts || undefined} />}
    </section>
  );
}
