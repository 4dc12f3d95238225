import { type ReactNode, useLayoutEffect, useMemo, useState } from 'react';
import { flushSync } from 'react-dom';
import type { LiveJob } from '../data/use-live-job.ts';
import { useNow } from '../data/use-now.ts';
import { GraphNode } from './graph-node.tsx';
import { drawGraph, type Edge, type Point, type Size } from './layout.ts';
import { measureNames, nodeSize } from './node-size.ts';
import type { Outline } from './outline.ts';
import { useViewport } from './use-viewport.ts';

const MARGIN = 24;
/** A graph is shrunk to fit only as far as it stays readable, and a finger can hit a phase. */
const ZOOM = { least: 0.3, readable: 0.85, most: 1.5, step: 1.25 };
/** More edges than this hide the graph that they should explain. */
const MAX_EDGES = 400;
const ATTENTION = ['waiting', 'failed', 'running', 'checking'];

export function Graph({ live, outline }: { live: LiveJob; outline: Outline }): ReactNode {
  const { families, critical, isOpen } = outline;
  const now = useNow(live.job.completed_at === null);
  const view = useViewport();
  const [chosenZoom, setZoom] = useState<number | null>(null);
  const [pointed, point] = useState<string | null>(null);

  const shape = JSON.stringify(
    [...live.phases].map(([id, it]) => [
      id,
      it.name,
      it.depends_on,
      families.get(id)?.length,
      families.has(id) && isOpen(id),
    ]),
  );
  const headOf = (id: string): Size =>
    nodeSize(live.phases.get(id)?.name ?? '', families.get(id)?.length ?? 0);
  const drawing = useMemo(() => {
    measureNames([...live.phases.values()].map(({ name }) => name));
    return drawGraph(families, { isOpen, headOf });
  }, [shape]);
  const fitting = (view.width - 2 * MARGIN) / drawing.width;
  const zoom = chosenZoom ?? Math.min(Math.max(fitting, ZOOM.readable), 1);

  const isInView = (from: Point, to: Point): boolean =>
    to.x * zoom >= view.drawn.left &&
    from.x * zoom <= view.drawn.right &&
    Math.max(from.y, to.y) * zoom >= view.drawn.top &&
    Math.min(from.y, to.y) * zoom <= view.drawn.bottom;
  const boxes = drawing.boxes.filter((it) =>
    isInView(it, { x: it.x + it.width, y: it.y + it.height }),
  );
  const edges = drawing.edges.filter(({ points }) =>
    points.some((it, index) => isInView(points[index - 1] ?? it, it)),
  );
  const isCritical = ({ from, to }: Edge): boolean => critical.get(to) === from;
  const isPointed = ({ from, to }: Edge): boolean => from === pointed || to === pointed;
  const isTangled = drawing.edges.length > MAX_EDGES && drawing.edges.length > drawing.boxes.length;

  const locate = (): void => {
    const [box] = ATTENTION.flatMap(
      (status) => drawing.boxes.findLast(({ id }) => live.phases.get(id)?.status === status) ?? [],
    );
    if (!box) return;
    const { width, height } = headOf(box.id);
    view.centreOn(MARGIN + (box.x + width / 2) * zoom, MARGIN + (box.y + height / 2) * zoom);
  };
  useLayoutEffect(locate, [view.width > 0]);

  const zoomBy = (factor: number): void => {
    const { x, y } = view.centre();
    const next = Math.min(Math.max(zoom * factor, ZOOM.least), ZOOM.most);
    flushSync(() => setZoom(next));
    view.centreOn((x * next) / zoom, (y * next) / zoom);
  };

  return (
    <div className="card">
      <div className="graph" role="region" aria-label="Graph" tabIndex={0} {...view.props}>
        <div
          style={{ width: drawing.width * zoom, height: drawing.height * zoom, padding: MARGIN }}
        >
          <div className="canvas" style={{ scale: `${zoom}` }}>
            <svg aria-hidden>
              {!isTangled && <path d={curves(edges)} />}
              <path className="pointed" d={curves(edges.filter(isPointed))} />
              <path className="critical" d={curves(edges.filter(isCritical))} />
            </svg>
            {boxes.map((box) => {
              const phase = live.phases.get(box.id);
              const jobId = live.job.job_id;
              const head = headOf(box.id);
              return (
                phase && (
                  <GraphNode key={box.id} {...{ box, head, phase, jobId, outline, now, point }} />
                )
              );
            })}
          </div>
        </div>
      </div>
      <div className="toolbar below">
        <span className="key critical">Critical path</span>
        {isTangled && <small>Point at a phase to see its dependencies.</small>}
        <button hidden={live.job.status === 'completed'} onClick={locate}>
          Find current
        </button>
        <button aria-label="Zoom out" onClick={() => zoomBy(1 / ZOOM.step)}>
          −
        </button>
        <button aria-label="Zoom in" onClick={() => zoomBy(ZOOM.step)}>
          +
        </button>
      </div>
    </div>
  );
}

/** One path for many edges: a thousand elements would make every update slow. */
function curves(edges: Edge[]): string {
  const step = ({ x, y }: Point, index: number, points: Point[]): string => {
    const last = points[index - 1];
    if (!last) return `M${x} ${y}`;
    const middle = (last.x + x) / 2;
    return `C${middle} ${last.y} ${middle} ${y} ${x} ${y}`;
  };
  return edges.flatMap(({ points }) => points.map(step)).join('');
}
