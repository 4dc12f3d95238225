import type { Costs } from '@helix/client';
import { addDays, localTimeZone, startOfLastDays } from '@helix/text';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import { useResource } from '../data/use-resource.ts';
import { calendarDay, dotted } from '../format.ts';
import { Loaded } from '../parts/states.tsx';
import { Link, navigate, pathTo, usePage, withQuery } from '../router.tsx';
import { DayChart } from './day-chart.tsx';
import { byModel, NothingSpent, Shares, Totals } from './sums.tsx';

/** By the value of `days` in the address. */
const PERIODS = new Map([
  ['1', 'Today'],
  ['7', 'Last 7 days'],
  ['30', 'Last 30 days'],
  ['90', 'Last 90 days'],
  ['all', 'All kept jobs'],
]);
const USUAL_PERIOD = '30';

/** An empty day leaves that end open. */
interface Period {
  /** Null if the reader has chosen the days. */
  preset: string | null;
  since: string;
  until: string;
}

export function SpendPage({ query }: { query: URLSearchParams }): ReactNode {
  usePage('Spend');
  const period = periodOf(query);
  const { since, until } = period;
  const load = (): Promise<Costs> => client.costs({ since, until, time_zone: localTimeZone() });
  // The sums read every job of the period that has spent something.
  const costs = useResource(`${since} ${until}`, load, { everyMs: 15_000 });
  return (
    <>
      <div className="heading">
        <h1>Spend</h1>
        <PeriodBar period={period} />
      </div>
      <Loaded from={costs}>
        {(sums) =>
          sums.attempts.length === 0 ? <NothingSpent /> : <Sums costs={sums} period={period} />
        }
      </Loaded>
    </>
  );
}

function periodOf(query: URLSearchParams): Period {
  const [since, until] = [query.get('since') ?? '', query.get('until') ?? ''];
  if (since || until) return { preset: null, since, until };
  const asked = query.get('days') ?? '';
  const preset = PERIODS.has(asked) ? asked : USUAL_PERIOD;
  if (preset === 'all') return { preset, since, until };
  const first = startOfLastDays(Number(preset));
  return { preset, since: first, until: addDays(first, Number(preset) - 1) };
}

function PeriodBar({ period: { preset, since, until } }: { period: Period }): ReactNode {
  const show = (query: Record<string, string>): void =>
    navigate(withQuery(pathTo('spend'), query), { replace: true });
  return (
    <div className="controls period push">
      <select
        aria-label="Period"
        value={preset ?? ''}
        onChange={({ target }) => show({ days: target.value })}
      >
        {preset === null && <option value="">Chosen days</option>}
        {[...PERIODS].map(([days, label]) => (
          <option key={days} value={days}>
            {label}
          </option>
        ))}
      </select>
      <input
        type="date"
        aria-label="From"
        value={since}
        onChange={({ target }) => target.value && show({ since: target.value, until })}
      />
      <input
        type="date"
        aria-label="To"
        value={until}
        onChange={({ target }) => target.value && show({ since, until: target.value })}
      />
    </div>
  );
}

function Sums({ costs, period }: { costs: Costs; period: Period }): ReactNode {
  const { total, days, jobs, projects } = costs;
  const byJob = jobs.map(({ job_id, project, title, cost }) => ({
    label: (
      <Link className="name" to={pathTo('jobs', job_id, 'spend')}>
        <strong>{title}</strong>
        <small>{dotted(job_id, title !== project && project)}</small>
      </Link>
    ),
    cost,
  }));
  const byProject = projects.map(({ project, cost }) => ({
    label: <Link to={withQuery(pathTo('jobs'), { project })}>{project}</Link>,
    cost,
  }));
  const byDay = days.toReversed().map(({ day, cost }) => ({
    label: (
      <Link to={withQuery(pathTo('spend'), { since: day, until: day })}>{calendarDay(day)}</Link>
    ),
    cost,
  }));
  return (
    <>
      <Totals costs={costs} />
      <DayChart costs={costs} {...period} />
      <div className="columns">
        <div className="stack">
          <Shares title="Project" shares={byProject} total={total} />
          <Shares title="Model" shares={byModel(costs)} total={total} />
          <Shares title="Day" shares={byDay} total={total} keepsOrder />
        </div>
        <Shares title="Job" shares={byJob} total={total} />
      </div>
    </>
  );
}
