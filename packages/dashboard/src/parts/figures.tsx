import type { JobSummary } from '@helix/client';
import { formatDollars } from '@helix/text';
import type { ReactNode } from 'react';
import { costSign, ago, dateAndTime, price, tokens } from '../format.ts';
import { type Tone, toneOf } from './status.tsx';

interface MeterProps {
  share: number;
  tone?: Tone;
  children: ReactNode;
}

export function Meter({ share, tone = 'busy', children }: MeterProps): ReactNode {
  return (
    <span className={`meter ${tone}`}>
      <span>{children}</span>
      <i aria-hidden>
        <i style={{ width: `${Math.min(share || 0, 1) * 100}%` }} />
      </i>
    </span>
  );
}

export function Progress({ job: { progress, status } }: { job: JobSummary }): ReactNode {
  return (
    <Meter share={progress.completed / progress.total} tone={toneOf(status)}>
      {progress.completed} of {progress.total}
    </Meter>
  );
}

/** What a job has spent itself, and apart from that what the jobs that it resumes had spent. */
export function Spend({ job: { cost, carried_cost, budget } }: { job: JobSummary }): ReactNode {
  const limits = [
    { limit: budget?.usd, own: cost.usd ?? 0, carried: carried_cost.usd ?? 0, show: formatDollars },
    { limit: budget?.tokens, own: cost.tokens, carried: carried_cost.tokens, show: tokens },
  ].flatMap(({ limit, ...rest }) => (limit ? { limit, ...rest } : []));
  const shareOf = ({ limit, own, carried }: (typeof limits)[number]): number =>
    (own + carried) / limit;
  // The limit that will be reached first.
  const [nearest] = limits.toSorted((a, b) => shareOf(b) - shareOf(a));
  const earlier = price(carried_cost);
  const note = earlier && <small className="carried">and {earlier} in earlier jobs</small>;
  if (!nearest) {
    return (
      <>
        {price(cost) || <span className="muted">none</span>}
        {note}
      </>
    );
  }
  return (
    <>
      <Meter share={shareOf(nearest)} tone={shareOf(nearest) >= 0.8 ? 'ask' : 'busy'}>
        {costSign(cost)}
        {nearest.show(nearest.own)} <span className="muted">of {nearest.show(nearest.limit)}</span>
      </Meter>
      {note}
    </>
  );
}

export function Moment({ time, now }: { time: string; now: number }): ReactNode {
  return (
    <span className="moment">
      {dateAndTime(time)}
      {Date.parse(time) <= now + 60_000 && <small>{ago(time, now)}</small>}
    </span>
  );
}

/** Labelled figures in a row. One with no value is left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(of)
        .filter(([, value]) => Boolean(value))
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Chips({ of }: { of: string[] }): ReactNode {
  return (
    <span className="chips">
      {of.map((text, index) => (
        <span key={index}>{text}</span>
      ))}
    </span>
  );
}
