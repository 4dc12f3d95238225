import type { LivePhase, Span } from '@helix/client';
import { formatDuration } from '@helix/text';
import { type ReactNode, useState } from 'react';
import type { LiveJob } from '../data/use-live-job.ts';
import { useNow } from '../data/use-now.ts';
import { summaryOf } from '../format.ts';
import { StatusIcon } from '../parts/status.tsx';
import { VirtualList } from '../parts/virtual-list.tsx';
import { Link, phasePath } from '../router.tsx';
import { FoldButton } from './fold-button.tsx';
import type { Outline } from './outline.ts';

const KINDS: Record<Span['kind'], string> = {
  queued: 'Queued',
  working: 'Working',
  checking: 'Checking',
  waiting: 'Waiting for a person',
};
const ROW_HEIGHT = 32;
const TICKS = [0, 0.25, 0.5, 0.75];

interface Row {
  phase: LivePhase;
  depth: number;
}

export function Timeline({ live, outline }: { live: LiveJob; outline: Outline }): ReactNode {
  const { job } = live;
  const [filter, setFilter] = useState('');
  const now = useNow(job.completed_at === null);
  const start = Date.parse(job.created_at);
  const end = job.completed_at === null ? now : Date.parse(job.completed_at);
  const rows = filter ? rowsMatching(live, filter.toLowerCase()) : rowsBelow(outline, null, 0);

  const bar = (kind: string, from: string, to: string | null, index = -1): ReactNode => {
    const ms = (to === null ? end : Date.parse(to)) - Date.parse(from);
    const percent = (part: number): string => `${(100 * part) / (end - start)}%`;
    const style = { left: percent(Date.parse(from) - start), width: percent(ms) };
    const label = `${kind}, ${formatDuration(ms)}`;
    return (
      <i key={index} className={kind} role="img" aria-label={label} title={label} style={style} />
    );
  };
  const row = ({ phase, depth }: Row): ReactNode => {
    const { phase_id: id, started_at, completed_at } = phase;
    return (
      <div className="lane">
        <span className="label" style={{ paddingLeft: 14 + depth * 16 }}>
          <StatusIcon status={phase.status} />
          <Link
            to={phasePath(job.job_id, id)}
            className={outline.critical.has(id) ? 'critical' : ''}
          >
            {phase.name}
          </Link>
          <FoldButton id={id} outline={outline} />
        </span>
        <span className="bars">
          {started_at && outline.families.has(id) && bar('children', started_at, completed_at)}
          {phase.spans.map(({ kind, from, to }, index) => bar(kind, from, to, index))}
        </span>
        <small>{summaryOf(phase, now)}</small>
      </div>
    );
  };

  return (
    <div className="card timeline">
      <div className="toolbar">
        {Object.entries(KINDS).map(([kind, label]) => (
          <span key={kind} className={`key ${kind}`}>
            {label}
          </span>
        ))}
        <input
          className="push"
          type="search"
          placeholder="Name or status"
          aria-label="Filter the phases"
          onChange={(event) => setFilter(event.target.value)}
        />
      </div>
      <div className="lane axis" aria-hidden>
        <span className="label">{filter && `${rows.length} of ${live.phases.size}`}</span>
        <span className="bars">
          {TICKS.map((share) => (
            <span key={share}>{share > 0 ? formatDuration((end - start) * share) : 0}</span>
          ))}
        </span>
        <small />
      </div>
      <VirtualList
        label="Timeline"
        count={rows.length}
        height={ROW_HEIGHT}
        measured
        row={(index) => rows[index] && row(rows[index])}
      />
    </div>
  );
}

function rowsBelow(outline: Outline, parent: string | null, depth: number): Row[] {
  return (outline.families.get(parent) ?? []).flatMap((phase) => [
    { phase, depth },
    ...(outline.isOpen(phase.phase_id) ? rowsBelow(outline, phase.phase_id, depth + 1) : []),
  ]);
}

function rowsMatching({ phases }: LiveJob, filter: string): Row[] {
  return [...phases.values()]
    .filter((it) => `${it.phase_id} ${it.name} ${it.status}`.toLowerCase().includes(filter))
    .map((phase) => ({ phase, depth: 0 }));
}
