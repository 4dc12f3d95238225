import type { BenchRun, BenchWait } from '@helix/client';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import { useFirst } from '../data/use-first.ts';
import { useNow } from '../data/use-now.ts';
import { useResource } from '../data/use-resource.ts';
import { elapsed } from '../format.ts';
import { Chips } from '../parts/figures.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { Table } from '../parts/table.tsx';
import { Link, pathTo, phasePath, usePage } from '../router.tsx';
import { BenchCard } from './bench-card.tsx';
import { BenchRuns } from './bench-runs.tsx';

const POLL = { everyMs: 2000 };

interface LabPageProps {
  bench: string | undefined;
  query: URLSearchParams;
}

export function LabPage({ bench, query }: LabPageProps): ReactNode {
  usePage(bench ?? 'Lab');
  const lab = useResource('lab', () => client.lab(), POLL);
  const runs = useResource('bench runs', () => client.benchRuns(), POLL);
  const { benches = [], queue = [] } = lab.data ?? {};
  const first = useFirst((benches.find(({ holder }) => holder) ?? benches[0])?.name);
  const chosen = bench ?? first;
  // Among all the cards, a bench's runs would be out of sight on its own page.
  const shown = benches.filter(({ name }) => name === (bench ?? name));
  const waits = queue.filter((it) => bench === undefined || (it.bench ?? bench) === bench);
  const lastFault = (name: string): BenchRun | undefined =>
    runs.data?.find((run) => run.bench === name && run.status === 'bench-fault');
  return (
    <>
      {bench !== undefined && (
        <nav className="trail" aria-label="Parents">
          <Link to={pathTo('lab')}>All benches</Link>
        </nav>
      )}
      <h1>{bench ?? 'Lab'}</h1>
      <Loaded from={lab}>
        {() => (
          <>
            {shown.length === 0 && (
              <Empty title={bench === undefined ? 'No benches' : 'There is no such bench'}>
                A bench is described in <code>lab.yaml</code> on the machine that it is plugged
                into.
              </Empty>
            )}
            <div className="cards">
              {shown.map((it) => (
                <BenchCard
                  key={it.name}
                  bench={it}
                  lastFault={lastFault(it.name)}
                  isChosen={it.name === chosen && shown.length > 1}
                  onChanged={lab.reload}
                />
              ))}
            </div>
            {waits.length > 0 && <h2>Waiting for a bench</h2>}
            {waits.length > 0 && <Queue queue={waits} />}
            {chosen !== undefined && (
              <BenchRuns key={chosen} all={runs} bench={chosen} log={query.get('run')} />
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function Queue({ queue }: { queue: BenchWait[] }): ReactNode {
  const now = useNow();
  const needs = ({ bench, tools, tags }: BenchWait): string[] => [
    ...(bench === null ? [] : [bench]),
    ...tools,
    ...tags.map((tag) => `#${tag}`),
  ];
  return (
    <Table
      rows={queue}
      columns={[
        {
          title: 'Phase',
          cell: ({ job_id, project, phase_id }) => (
            <Link className="name" to={phasePath(job_id, phase_id)}>
              <strong>
                {project} / {phase_id}
              </strong>
              <small className="mono">{job_id}</small>
            </Link>
          ),
        },
        { title: 'Why', className: 'long', cell: ({ note }) => note ?? 'It waits for its turn.' },
        { title: 'Needs', cell: (wait) => <Chips of={needs(wait)} /> },
        { title: 'For', className: 'number', cell: ({ since }) => elapsed(since, null, now) },
      ]}
    />
  );
}
