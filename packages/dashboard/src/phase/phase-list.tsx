import type { LivePhase } from '@helix/client';
import type { ReactNode } from 'react';
import { plain } from '../data/line-buffer.ts';
import { useNow } from '../data/use-now.ts';
import { dotted, summaryOf } from '../format.ts';
import { StatusIcon } from '../parts/status.tsx';
import { VirtualList } from '../parts/virtual-list.tsx';
import { Link, phasePath } from '../router.tsx';

/** Phases, each with the one line that says most about it. */
export function PhaseList({ jobId, phases }: { jobId: string; phases: LivePhase[] }): ReactNode {
  const now = useNow(phases.some(({ completed_at }) => completed_at === null));
  const row = (phase: LivePhase): ReactNode => (
    <Link className="phase-row" to={phasePath(jobId, phase.phase_id)}>
      <StatusIcon status={phase.status} />
      <span className="name">
        <strong>{phase.name}</strong>
        <small className={phase.last_line ? 'mono' : phase.note ? 'whole' : undefined}>
          {lineOf(phase)}
        </small>
      </span>
      <small className="push">{summaryOf(phase, now)}</small>
    </Link>
  );
  return (
    <VirtualList
      label="Phases"
      className="card feed"
      count={phases.length}
      height={52}
      measured
      row={(index) => phases[index] && row(phases[index])}
    />
  );
}

function lineOf({ error, question, note, last_line, gates, status }: LivePhase): string {
  const verdicts = status === 'completed' && dotted(...gates.map(({ message }) => message));
  return error ?? question?.message ?? note ?? (plain(last_line ?? '') || verdicts || status);
}
