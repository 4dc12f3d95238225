import type { JobSummary } from '@helix/client';
import { formatDollars } from '@helix/text';
import type { ReactNode } from 'react';
import { price, tokens } from '../format.ts';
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

/** What a job has spent. Against a budget, the jobs that it resumes count too. */
export function Spend({ job: { cost, carried_cost, budget } }: { job: JobSummary }): ReactNode {
  const limits = [
    { limit: budget?.usd, spent: (cost.usd ?? 0) + (carried_cost.usd ?? 0), show: formatDollars },
    { limit: budget?.tokens, spent: cost.tokens + carried_cost.tokens, show: tokens },
  ].flatMap(({ limit, ...rest }) => (limit ? { limit, ...rest } : []));
  if (limits.length === 0) return price(cost) || <span className="muted">none</span>;
  return limits.map(({ limit, spent, show }) => (
    <Meter key={show(limit)} share={spent / limit} tone={spent >= 0.8 * limit ? 'ask' : 'busy'}>
      {cost.at_least && '≥ '}
      {show(spent)} <span className="muted">of {show(limit)}</span>
    </Meter>
  ));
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
