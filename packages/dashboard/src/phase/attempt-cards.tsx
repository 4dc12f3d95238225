import type { Attempt, Phase } from '@helix/client';
import { plural } from '@helix/text';
import type { ReactNode } from 'react';
import { useNow } from '../data/use-now.ts';
import { dotted, elapsed, price, tokens } from '../format.ts';
import { Status } from '../parts/status.tsx';
import { Link, phasePath, withQuery } from '../router.tsx';
import { GateVerdicts } from './gates.tsx';
import { RUN_NAMES } from './task-log.tsx';

interface AttemptCardsProps {
  jobId: string;
  phase: Phase;
  tab: string | undefined;
  attempts: Attempt[];
  chosen: Attempt | undefined;
}

/** A phase's attempts side by side. Choosing one keeps the view, so that they can be compared. */
export function AttemptCards(props: AttemptCardsProps): ReactNode {
  const { jobId, phase, tab, attempts, chosen } = props;
  const now = useNow(attempts.at(-1)?.status === 'running');
  if (attempts.length === 0) return null;
  const path = phasePath(jobId, phase.phase_id, ...(tab ? [tab] : []));
  // Its gates have passed it, but that is not the last word.
  const awaited = phase.question?.kind === 'approval' && attempts.at(-1)?.attempt;
  return (
    <nav className="attempts" aria-label="Attempts">
      {attempts.map(({ attempt, status, message, agent, model, cost, gates, files, runs }) => (
        <Link
          key={attempt}
          ref={attempt === chosen?.attempt ? reveal : undefined}
          className="card"
          to={withQuery(path, { attempt })}
          aria-current={attempt === chosen?.attempt}
        >
          <span className="heading">
            <strong>
              {attempt > 0 ? `Attempt ${attempt}` : RUN_NAMES[runs[0]?.kind ?? 'merge']}
            </strong>
            <Status status={status === 'passed' && attempt === awaited ? 'waiting' : status} />
          </span>
          <small>
            {dotted(
              elapsed(runs[0]?.started_at ?? null, runs.at(-1)?.ended_at ?? null, now),
              price(cost),
              Boolean(cost.usd) && tokens(cost.tokens),
              files.length > 0 && plural(files.length, 'file'),
              model ?? agent,
              runs.findLast(({ bench }) => bench)?.bench,
            )}
          </small>
          <GateVerdicts of={gates} />
          {message && <span className="excerpt">{message}</span>}
        </Link>
      ))}
    </nav>
  );
}

/** Scrolls the row of cards, and never the page. */
function reveal(card: HTMLElement | null): void {
  card?.parentElement?.scrollTo({ left: card.offsetLeft - card.offsetWidth / 8 });
}
