import type { Cost, Costs } from '@helix/client';
import { addDays, formatCost, formatDollars } from '@helix/text';
import { type ReactNode, useState } from 'react';
import { calendarDay, tokens } from '../format.ts';

/** A longer period is drawn only from its first to its last day with any spend. */
const MAX_EMPTY_DAYS = 366;

interface DayChartProps {
  costs: Costs;
  since: string;
  until: string;
}

/** A bar for each day: of dollars, or of tokens if nothing has a price. */
export function DayChart({ costs: { days, total }, since, until }: DayChartProps): ReactNode {
  const [pointed, setPointed] = useState<string | null>(null);
  const spent = new Map(days.map(({ day, cost }) => [day, cost]));
  const isBounded = since !== '' && until !== '' && until <= addDays(since, MAX_EMPTY_DAYS);
  const [first = '', last = ''] = isBounded ? [since, until] : [days[0]?.day, days.at(-1)?.day];
  const all = [first];
  for (let day = first; day < last;) all.push((day = addDays(day, 1)));

  const sizeOf = (cost: Cost | undefined): number => (total.usd ? cost?.usd : cost?.tokens) ?? 0;
  const show = total.usd ? formatDollars : tokens;
  const most = Math.max(...days.map(({ cost }) => sizeOf(cost)));
  const describe = (day: string): string => {
    const cost = spent.get(day);
    return `${calendarDay(day)}: ${(cost && formatCost(cost)) || 'nothing'}`;
  };
  return (
    <figure className="card" aria-label="Chart of the spend by day">
      <figcaption className="toolbar">
        <strong>By day</strong>
        <span className="muted push">{pointed && describe(pointed)}</span>
      </figcaption>
      <div className="plot">
        <div className="y-axis">
          {[1, 0.5, 0].map((share) => (
            <small key={share}>{show(most * share)}</small>
          ))}
        </div>
        <div className="day-bars" onPointerLeave={() => setPointed(null)}>
          {all.map((day) => (
            <span
              key={day}
              role="img"
              aria-label={describe(day)}
              onPointerEnter={() => setPointed(day)}
            >
              <i style={{ height: `${(100 * sizeOf(spent.get(day))) / (most || 1)}%` }} />
            </span>
          ))}
        </div>
        <div className="x-axis">
          {[...new Set([first, last])].map((day) => (
            <small key={day}>{calendarDay(day)}</small>
          ))}
        </div>
      </div>
    </figure>
  );
}
