import type { LivePhase } from '@helix/client';
import type { ReactNode } from 'react';
import { dotted, summaryOf } from '../format.ts';
import { StatusIcon, toneOf } from '../parts/status.tsx';
import { Link, phasePath } from '../router.tsx';
import { FoldButton } from './fold-button.tsx';
import type { Box, Size } from './layout.ts';
import type { Outline } from './outline.ts';

interface GraphNodeProps {
  box: Box;
  /** The part of the box above its children. */
  head: Size;
  phase: LivePhase;
  jobId: string;
  outline: Outline;
  now: number;
  /** Tells which phase has the pointer or the focus. */
  point: (id: string | null) => void;
}

export function GraphNode(props: GraphNodeProps): ReactNode {
  const { box, head, phase, jobId, outline, now, point } = props;
  const { id, x, y, width, height } = box;
  const marks = [
    toneOf(phase.status),
    height > head.height ? 'open' : '',
    outline.critical.has(id) ? 'critical' : '',
  ];
  return (
    <div className={`node ${marks.join(' ')}`} style={{ left: x, top: y, width, height }}>
      <div
        style={{ height: head.height - 2 }}
        onPointerEnter={() => point(id)}
        onPointerLeave={() => point(null)}
        onFocus={() => point(id)}
        onBlur={() => point(null)}
      >
        <Link to={phasePath(jobId, id)} title={phase.error ?? phase.note ?? id} draggable={false}>
          <StatusIcon status={phase.status} />
          <span className="name">
            <strong>{phase.name}</strong>
            <small>{dotted(summaryOf(phase, now), phase.when && `when ${phase.when}`)}</small>
          </span>
        </Link>
        <FoldButton id={id} outline={outline} />
      </div>
    </div>
  );
}
