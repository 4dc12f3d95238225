import type { PhaseStatus } from '@helix/client';
import colors from 'picocolors';
import stringWidth from 'fast-string-width';
import { formatSpan } from '../terminal/format.ts';
import { oneLine } from '../terminal/printable.ts';
import { fit, pad } from '../terminal/width.ts';
import type { ProgressTable, Row } from './progress-table.ts';

export interface Size {
  columns: number;
  rows: number;
}

/** In the order in which phases get a line when there are too many. */
const LOOKS: Record<PhaseStatus, { mark: string; paint: (text: string) => string }> = {
  waiting: { mark: '?', paint: colors.yellow },
  running: { mark: '>', paint: colors.cyan },
  checking: { mark: '~', paint: colors.cyan },
  failed: { mark: '✗', paint: colors.red },
  pending: { mark: '·', paint: colors.dim },
  completed: { mark: '✓', paint: colors.green },
  cancelled: { mark: '-', paint: colors.dim },
  skipped: { mark: '-', paint: colors.dim },
};
const STATUSES = Object.keys(LOOKS) as PhaseStatus[];
const TIME_COLUMNS = 6;

/** One line for each phase that fits, in file order, and one that counts them all. */
export function boardLines(table: ProgressTable, { columns, rows }: Size): string[] {
  const all = [...table.rows.values()];
  const groups = STATUSES.map((status) => all.filter((row) => row.status === status));
  const chosen = new Set(groups.flatMap(mostRelevantFirst).slice(0, Math.max(0, rows - 1)));
  const shown = all.filter((row) => chosen.has(row));

  const widest = Math.max(0, ...shown.map((row) => stringWidth(oneLine(row.id))));
  const idColumns = Math.min(widest, Math.floor(columns / 2));
  const counts = groups.flatMap((group) => (group[0] ? `${group.length} ${group[0].status}` : []));
  const footer = `${table.status === 'paused' ? 'Paused: ' : ''}${counts.join(', ')}`;
  return [
    ...shown.map((row) => rowLine(row, idColumns, columns)),
    colors.dim(fit(footer, columns)),
  ];
}

function mostRelevantFirst(group: Row[]): Row[] {
  return group[0]?.status === 'completed' ? group.toReversed() : group;
}

function rowLine(row: Row, idColumns: number, columns: number): string {
  const { mark, paint } = LOOKS[row.status];
  const id = pad(fit(oneLine(row.id), idColumns), idColumns);
  const time = formatSpan(row.startedAt, row.endedAt).padStart(TIME_COLUMNS);
  const head = fit(` ${id} ${time}  `, columns - 1);
  const latest = fit(row.latest, columns - 1 - stringWidth(head));
  return paint(mark) + head + (latest && colors.dim(latest));
}
