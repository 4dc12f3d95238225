import type { Diagnosis } from '@helix/client';
import type { ReactNode } from 'react';
import { type Column, Table } from '../parts/table.tsx';

type Location = Diagnosis['backtrace'][number];

const LOCATION: Column<Location>[] = [
  { title: 'Function', cell: (it) => <code>{it.function ?? '?'}</code> },
  { title: 'Source', cell: ({ file, line }) => file !== null && `${file}:${line}` },
  { title: 'Address', className: 'number', cell: ({ address }) => address },
];

const REGISTER: Column<Diagnosis['registers'][number]>[] = [
  { title: 'Register', cell: ({ name }) => name },
  { title: 'Value', cell: ({ value }) => <code>{value}</code> },
  { title: 'Meaning', className: 'long', cell: ({ meaning }) => meaning },
];

/** Why the firmware on a bench failed. */
export function FirmwareDiagnosis({ diagnosis }: { diagnosis: Diagnosis }): ReactNode {
  const { kind, summary, registers, backtrace, printed, notes } = diagnosis;
  return (
    <section className="stack" aria-label="Diagnosis">
      <p className={kind === 'running' ? 'note' : 'note bad'}>{summary}</p>
      {registers.length > 0 && (
        <Table label="Fault registers" rows={registers} columns={REGISTER} />
      )}
      {backtrace.length > 0 && <Table label="Backtrace" rows={backtrace} columns={LOCATION} />}
      {printed.length > 0 && <small>Addresses that the firmware printed:</small>}
      {printed.length > 0 && <Table label="Printed addresses" rows={printed} columns={LOCATION} />}
      {notes.map((note) => (
        <small key={note}>{note}</small>
      ))}
    </section>
  );
}
