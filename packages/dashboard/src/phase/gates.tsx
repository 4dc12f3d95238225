import type { GateResult, Run } from '@helix/client';
import { gateStatus } from '@helix/model/gate-status';
import type { ReactNode } from 'react';
import { Status, StatusIcon } from '../parts/status.tsx';
import { TaskLog } from './task-log.tsx';

interface GatesProps {
  jobId: string;
  gates: GateResult[];
  /** The task that ran them, unless their verdict was reused. */
  check: Run | undefined;
}

export function Gates({ jobId, gates, check }: GatesProps): ReactNode {
  return (
    <>
      {gates.map((result, index) => (
        <section key={index} className="card gate" aria-label={`Gate ${result.gate}`}>
          <div className="heading">
            <h3 className="mono">{result.gate}</h3>
            <Status status={gateStatus(result)} />
          </div>
          <p className="prose">{result.message}</p>
          {!isBlank(result.details) && <Evidence value={result.details} />}
        </section>
      ))}
      {check && (
        <TaskLog
          label="What the gates printed"
          jobId={jobId}
          name={check.log}
          grows={!check.ended_at}
          optional
        />
      )}
    </>
  );
}

/** A line for each gate, for a card. */
export function GateVerdicts({ of }: { of: GateResult[] }): ReactNode {
  return of.map((result, index) => (
    <span key={index} className="verdict">
      <StatusIcon status={gateStatus(result)} />
      <span className="mono">{result.gate}</span>
      {(result.unchecked || result.doubted) && <small>{gateStatus(result)}</small>}
    </span>
  ));
}

/** Each gate chooses the shape of its details, so this shows any JSON value. */
export function Evidence({ value }: { value: unknown }): ReactNode {
  if (typeof value !== 'object' || value === null) {
    return <span className="mono prose">{String(value)}</span>;
  }
  if (Array.isArray(value)) {
    return (
      <ul className="evidence">
        {value.map((item, index) => (
          <li key={index}>
            <Evidence value={item} />
          </li>
        ))}
      </ul>
    );
  }
  return (
    <dl className="evidence">
      {Object.entries(value)
        .filter(([, item]) => !isBlank(item))
        .map(([key, item]) => (
          <div key={key}>
            <dt>{key.replaceAll('_', ' ')}</dt>
            <dd>
              <Evidence value={item} />
            </dd>
          </div>
        ))}
    </dl>
  );
}

function isBlank(value: unknown): boolean {
  return value === null || (typeof value === 'object' && Object.values(value).every(isBlank));
}
