import type { Activity } from '@helix/client';
import type { ReactNode } from 'react';
import { clock } from '../format.ts';
import { Empty } from '../parts/states.tsx';
import type { Tone } from '../parts/status.tsx';
import { VirtualList } from '../parts/virtual-list.tsx';
import { Link, phasePath } from '../router.tsx';

/** How an event reads; `%` stands for its subject. */
const WORDING: Record<string, [text: string, tone?: Tone]> = {
  phase_start: ['began attempt %'],
  gate_check_start: ['went to its gates'],
  merge_start: ['began to %'],
  gate_passed: ['passed %', 'good'],
  gate_unchecked: ['was not checked by %', 'ask'],
  gate_doubted: ['was left to a person by %', 'ask'],
  gate_failed: ['failed %', 'bad'],
  verification_failed: ['lacks output', 'bad'],
  attempt_rejected: ['had attempt % rejected', 'bad'],
  attempt_interrupted: ['was interrupted', 'ask'],
  throttled: ['was throttled', 'ask'],
  rework: ['sent the work back to %', 'ask'],
  escalation: ['escalated to %', 'ask'],
  phases_added: ['added phases'],
  phase_waiting: ['waits for a person', 'ask'],
  decision: ['was answered: %', 'busy'],
  agent_told: ['was told', 'busy'],
  phase_complete: ['completed', 'good'],
  phase_failed: ['failed', 'bad'],
  phase_skipped: ['was skipped'],
  phase_cancelled: ['was cancelled'],
  job_completed: ['job completed', 'good'],
  job_failed: ['job failed', 'bad'],
};

interface ActivityFeedProps {
  jobId: string;
  activity: Activity[];
  /** Shows messages whole, and not cut to one line. */
  whole?: boolean;
}

/** Newest first. */
export function ActivityFeed({ jobId, activity, whole }: ActivityFeedProps): ReactNode {
  if (activity.length === 0) return <Empty title="Nothing has happened yet" />;
  const row = ({ event_type, phase_id, timestamp, subject, by, message }: Activity): ReactNode => {
    const [text, tone = 'plain'] = WORDING[event_type] ?? [event_type.replaceAll('_', ' ')];
    return (
      <div className={whole ? 'event prose' : 'event'}>
        <time dateTime={timestamp}>{clock(timestamp)}</time>
        <span>
          {phase_id !== null && <Link to={phasePath(jobId, phase_id)}>{phase_id}</Link>}
          {phase_id !== null && ' '}
          <span className={`toned ${tone}`}>
            {text.replace('%', () => subject ?? '')}
            {by && `, by ${by}`}
          </span>
          {message && (
            <span className="muted" title={whole ? undefined : message}>
              {' '}
              · {message}
            </span>
          )}
        </span>
      </div>
    );
  };
  return (
    <VirtualList
      label="Activity"
      className="card feed"
      count={activity.length}
      height={28}
      measured
      row={(index) => {
        const event = activity.at(-1 - index);
        return event && row(event);
      }}
    />
  );
}
