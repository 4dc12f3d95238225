import type { Diagnosis } from '@helix/client';
import type { ReactNode } from 'react';
import { type Column, Table } from '../parts/table.tsx';

type Location = Diagnosis['backtrace'][number];

const LOCATION: Column<Location>[] = [
  { title: 'Function', cell: (it) => <span className="mono">{it.function ?? '?'}</span> },
  {
    title: 'Source',
    className: 'long',
    cell: ({ file, line, address }) => (
      <span className="controls">
        <span>{file !== null && `${file}:${line}`}</span>
        <small className="mono push">{address}</small>
      </span>
    ),
  },
];

const REGISTER: Column<Diagnosis['registers'][number]>[] = [
  {
    title: 'Register',
    cell: ({ name, value }) => (
      <span className="mono">
        {name} {value}
      </span>
    ),
  },
  { title: 'Meaning', className: 'long', cell: ({ meaning }) => meaning },
];

/** Why the firmware on a bench failed. */
export function FirmwareDiagnosis({ diagnosis }: { diagnosis: Diagnosis }): ReactNode {
  const { kind, summary, registers, backtrace, printed, notes } = diagnosis;
  return (
    <section className="stack diagnosis" aria-label="Diagnosis">
      <p className={kind === 'running' ? 'note idle' : 'note bad'}>{summary}</p>
      <Findings title="Backtrace" rows={backtrace} columns={LOCATION} />
      <Findings title="Fault registers" rows={registers} columns={REGISTER} />
      <Findings title="Addresses that the firmware printed" rows={printed} columns={LOCATION} />
      {notes.map((note) => (
        <small key={note}>{note}</small>
      ))}
    </section>
  );
}

function Findings<Row>(props: { title: string; rows: Row[]; columns: Column<Row>[] }): ReactNode {
  const { title, ...table } = props;
  if (table.rows.length === 0) return null;
  return (
    <>
      <h2>{title}</h2>
      <Table label={title} isNarrow {...table} />
    </>
  );
}
