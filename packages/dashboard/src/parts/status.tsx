import type { ReactNode } from 'react';

export type Tone = 'good' | 'bad' | 'busy' | 'check' | 'ask' | 'idle' | 'off';

const STATUSES: Record<Exclude<Tone, 'off'>, string[]> = {
  good: ['completed', 'passed', 'free', 'done'],
  bad: ['failed', 'rejected', 'quarantined', 'bench-fault', 'misconfigured', 'lost'],
  busy: ['running', 'held'],
  check: ['checking', 'cleaning'],
  ask: ['waiting', 'paused', 'reserved', 'draining', 'left to a person', 'asked'],
  idle: ['pending', 'idle'],
};

/** Each tone has a shape too, so that no status is told by colour alone. */
const SHAPES: Record<Tone, string> = {
  good: 'm5 8.2 2.1 2.1L11 6',
  bad: 'm5.7 5.7 4.6 4.6m0-4.6-4.6 4.6',
  busy: 'M8 1.5A6.5 6.5 0 0 1 14.5 8',
  check: 'M8 1.5a6.5 6.5 0 0 1 0 13',
  ask: 'M6.4 5.5v5m3.2-5v5',
  idle: '',
  off: 'M5.3 8h5.4',
};

export function toneOf(status: string): Tone {
  const found = Object.entries(STATUSES).find(([, names]) => names.includes(status));
  return (found?.[0] as Tone | undefined) ?? 'off';
}

export function StatusIcon({ status }: { status: string }): ReactNode {
  const tone = toneOf(status);
  return (
    <svg className={`icon ${tone}`} viewBox="0 0 16 16" role="img" aria-label={status}>
      <circle cx={8} cy={8} r={6.5} />
      <path d={SHAPES[tone]} />
    </svg>
  );
}

export function Status({ status }: { status: string }): ReactNode {
  return (
    <span className={`status ${toneOf(status)}`}>
      <span aria-hidden>
        <StatusIcon status={status} />
      </span>
      {status}
    </span>
  );
}
