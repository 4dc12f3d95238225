import type { Worker, WorkerTask } from '@helix/client';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import { useNow } from '../data/use-now.ts';
import { useResource } from '../data/use-resource.ts';
import { clock, dotted, elapsed } from '../format.ts';
import { Chips, Meter } from '../parts/figures.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { Status } from '../parts/status.tsx';
import { Table, type Column } from '../parts/table.tsx';
import { Link, pathTo, phasePath, usePage } from '../router.tsx';

const DUTIES: Record<string, string[]> = {
  api: ['publishing', 'notifications'],
  'phase-runner': ['commands', 'built-in agent'],
  'gate-runner': ['gates', 'merges'],
};
const TASK_NAMES: Record<string, string> = {
  work: 'working',
  check: 'gates',
  publish: 'publishing',
  notify: 'notifying',
};

const COLUMNS: Column<Worker>[] = [
  {
    title: 'Worker',
    cell: ({ id, pool }) => (
      <a className="name" href={`/queues/queue/${encodeURIComponent(pool)}`}>
        <strong>{id}</strong>
        <small>queue {pool}</small>
      </a>
    ),
  },
  { title: 'Status', cell: ({ status }) => <Status status={status} /> },
  {
    title: 'Slots in use',
    cell: ({ status, running, slots }) =>
      status !== 'lost' && (
        <Meter share={running / slots}>
          {running} of {slots}
        </Meter>
      ),
  },
  { title: 'Doing', className: 'long', cell: (worker) => <Doing worker={worker} /> },
  {
    title: 'Can do',
    cell: ({ service, agents, benches }) => (
      <Chips of={[...(DUTIES[service] ?? []), ...agents, ...benches.map((it) => `bench ${it}`)]} />
    ),
  },
];

export function WorkersPage(): ReactNode {
  usePage('Workers');
  const workers = useResource('workers', () => client.workers({ lost: true }), { everyMs: 2000 });
  return (
    <>
      <h1>Workers</h1>
      <Loaded from={workers}>
        {(rows) =>
          rows.length > 0 ? (
            <Table rows={rows} keyOf={({ id }) => id} columns={COLUMNS} />
          ) : (
            <Empty title="No worker is alive">
              Start one with <code>helix serve phase-runner</code>.
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

/** HELIX's own phases, whose ids start with a dot, are not shown while they run. */
function hasPage(phaseId: string | null): phaseId is string {
  return phaseId !== null && !/(^|\/)\./.test(phaseId);
}

function Doing({ worker: { status, tasks, last_seen } }: { worker: Worker }): ReactNode {
  const isLost = status === 'lost';
  const now = useNow(tasks.length > 0 && !isLost);
  const row = (
    { kind, job_id, title, phase_id, started_at }: WorkerTask,
    index: number,
  ): ReactNode =>
    job_id === null ? (
      <span key={index}>Checking a bench</span>
    ) : (
      <Link
        key={index}
        className="name"
        to={hasPage(phase_id) ? phasePath(job_id, phase_id) : pathTo('jobs', job_id)}
      >
        <strong>{title}</strong>
        <small className="whole">
          {dotted(phase_id, TASK_NAMES[kind] ?? kind, !isLost && elapsed(started_at, null, now))}
        </small>
      </Link>
    );
  return (
    <div className="tasks">
      {isLost && (
        <span className="toned bad">
          Silent since {clock(last_seen)}.{tasks.length > 0 && ' Its tasks go to other workers:'}
        </span>
      )}
      {tasks.map(row)}
      {tasks.length === 0 && !isLost && <span className="muted">nothing</span>}
    </div>
  );
}
