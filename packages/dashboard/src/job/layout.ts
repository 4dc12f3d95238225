import { graphlib, layout } from '@dagrejs/dagre';
import { inOrder, type Families, type Placed } from './family.ts';

const GAP = { x: 44, y: 16 };
const PADDING = 14;
/** Past these, dagre takes seconds. It makes a node for every column that an edge crosses. */
const DAGRE_LIMITS = { phases: 120, crossings: 400 };

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Point, Size {
  id: string;
}

export interface Edge {
  from: string;
  to: string;
  points: Point[];
}

export interface Drawing extends Size {
  /** A parent comes before its children. */
  boxes: Box[];
  edges: Edge[];
}

interface Arrangement {
  boxes: Box[];
  /** Where an edge passes between other phases. */
  bends: (from: string, to: string) => Point[];
}

interface Looks {
  isOpen: (id: string) => boolean;
  /** The room for a phase's name and summary, which is all of it unless it is open. */
  headOf: (id: string) => Size;
}

/** Draws each family from left to right, inside its parent's box if that is open. */
export function drawGraph(
  families: Families<Placed>,
  looks: Looks,
  parent: string | null = null,
): Drawing {
  const { isOpen, headOf } = looks;
  const siblings = families.get(parent) ?? [];
  const insides = new Map<string, Drawing>();
  for (const { phase_id: id } of siblings) {
    if (families.has(id) && isOpen(id)) insides.set(id, drawGraph(families, looks, id));
  }
  const { boxes, bends } = arrange(siblings, (id) => sizeAround(headOf(id), insides.get(id)));

  const byId = new Map(boxes.map((box) => [box.id, box]));
  const edges = siblings.flatMap(({ phase_id: to, depends_on }) =>
    depends_on.flatMap((from) => {
      const [a, b] = [byId.get(from), byId.get(to)];
      if (!a || !b) return [];
      const start = { x: a.x + a.width, y: a.y + a.height / 2 };
      return { from, to, points: [start, ...bends(from, to), { x: b.x, y: b.y + b.height / 2 }] };
    }),
  );
  const corners = [
    ...boxes.map(({ x, y, width, height }) => ({ x: x + width, y: y + height })),
    ...edges.flatMap(({ points }) => points),
  ];
  const nested = boxes.flatMap(({ id, x, y }) => {
    const inside = insides.get(id);
    return inside ? moved(inside, x + PADDING, y + headOf(id).height) : [];
  });
  return {
    width: corners.reduce((most, { x }) => Math.max(most, x), 0),
    height: corners.reduce((most, { y }) => Math.max(most, y), 0),
    boxes: [...boxes, ...nested.flatMap((drawing) => drawing.boxes)],
    edges: [...edges, ...nested.flatMap((drawing) => drawing.edges)],
  };
}

function sizeAround(head: Size, inside: Drawing | undefined): Size {
  if (!inside) return head;
  return {
    width: Math.max(inside.width + 2 * PADDING, head.width),
    height: head.height + inside.height + PADDING,
  };
}

function moved(drawing: Drawing, dx: number, dy: number): Drawing {
  const move = <T extends Point>(it: T): T => ({ ...it, x: it.x + dx, y: it.y + dy });
  const edges = drawing.edges.map((edge) => ({ ...edge, points: edge.points.map(move) }));
  return { ...drawing, boxes: drawing.boxes.map(move), edges };
}

function arrange(siblings: Placed[], sizeOf: (id: string) => Size): Arrangement {
  const ranks = new Map<string, number>();
  let crossings = 0;
  for (const { phase_id, depends_on } of inOrder(siblings)) {
    const earlier = depends_on.flatMap((id) => ranks.get(id) ?? []);
    const rank = earlier.reduce((most, it) => Math.max(most, it + 1), 0);
    crossings += earlier.reduce((sum, it) => sum + rank - it, 0);
    ranks.set(phase_id, rank);
  }
  const isSmall = siblings.length <= DAGRE_LIMITS.phases && crossings <= DAGRE_LIMITS.crossings;
  return isSmall ? withDagre(siblings, ranks, sizeOf) : inColumns(ranks, sizeOf);
}

function withDagre(
  siblings: Placed[],
  ranks: Map<string, number>,
  sizeOf: (id: string) => Size,
): Arrangement {
  // dagre keeps nodes in plain objects, and a phase may be called "constructor".
  const keys = new Map(siblings.map(({ phase_id }, index) => [phase_id, `n${index}`]));
  const keyOf = (id: string): string => keys.get(id) ?? '';
  const rankOf = (id: string): number => ranks.get(id) ?? 0;
  const widths: number[] = [];
  for (const [id, rank] of ranks) widths[rank] = Math.max(widths[rank] ?? 0, sizeOf(id).width);

  // Each phase fills the earliest column that it can be in, so edges bend only between columns.
  const graph = new graphlib.Graph().setGraph({ rankdir: 'LR', ranksep: GAP.x, nodesep: GAP.y });
  for (const [id, key] of keys) graph.setNode(key, { ...sizeOf(id), width: widths[rankOf(id)] });
  for (const { phase_id: to, depends_on } of siblings) {
    for (const from of depends_on.filter((id) => keys.has(id))) {
      graph.setEdge(keyOf(from), keyOf(to), { minlen: rankOf(to) - rankOf(from) });
    }
  }
  layout(graph);

  const centreOf = (id: string): Box => graph.node(keyOf(id)) as Box;
  return {
    boxes: [...keys.keys()].map((id) => {
      const { x, y, width, height } = centreOf(id);
      return { id, x: x - width / 2, y: y - height / 2, ...sizeOf(id) };
    }),
    bends: (from, to) => {
      const { x, y, width } = centreOf(from);
      // dagre's points alternate between columns and gaps, from the first box to the last.
      const crossed = (graph.edge(keyOf(from), keyOf(to)) as Edge).points
        .filter((_, index) => index % 2 === 0)
        .slice(1, -1)
        .flatMap((centre, index) => {
          const half = (widths[rankOf(from) + 1 + index] ?? 0) / 2;
          return [-half, half].map((dx) => ({ ...centre, x: centre.x + dx }));
        });
      return width > sizeOf(from).width ? [{ x: x + width / 2, y }, ...crossed] : crossed;
    },
  };
}

/** Takes time in proportion to the graph. A wide fan is folded into several columns. */
function inColumns(ranks: Map<string, number>, sizeOf: (id: string) => Size): Arrangement {
  const waves: string[][] = [];
  for (const [id, rank] of ranks) (waves[rank] ??= []).push(id);
  const boxes: Box[] = [];
  let x = 0;
  for (const wave of waves) {
    const rows = Math.max(Math.ceil(Math.sqrt(wave.length * 2)), 12);
    for (let first = 0; first < wave.length; first += rows) {
      let [y, width] = [0, 0];
      for (const id of wave.slice(first, first + rows)) {
        const size = sizeOf(id);
        boxes.push({ id, x, y, ...size });
        y += size.height + GAP.y;
        width = Math.max(width, size.width);
      }
      x += width + (first + rows < wave.length ? GAP.y : GAP.x);
    }
  }
  return { boxes, bends: () => [] };
}
