import type { Run } from '@helix/client';
import { type ReactNode, useState } from 'react';
import { useTaskLog } from '../data/use-task-log.ts';
import { dotted } from '../format.ts';
import { Empty, Loaded } from '../parts/states.tsx';
import { Lines } from '../text/lines.tsx';

export const RUN_NAMES: Record<Run['kind'], string> = {
  work: 'Work',
  prepare: 'Preparing',
  merge: 'Merge',
  check: 'Gates',
};

interface TaskLogProps {
  label: string;
  jobId: string;
  name: string;
  grows: boolean;
  /** Shows nothing at all if the log is empty. */
  optional?: boolean;
}

export function TaskLog({ label, jobId, name, grows, optional }: TaskLogProps): ReactNode {
  const log = useTaskLog(jobId, name, grows);
  if (log.data?.length === 0) {
    return !optional && <Empty title={grows ? 'Nothing is printed yet' : 'Nothing was printed'} />;
  }
  return (
    <Loaded from={log}>
      {(lines) => (
        <Lines key={name} label={label} lines={lines} follows>
          <strong>{label}</strong>
          <a href={`/helix/jobs/${jobId}/logs/${name}`} download={`${name}.log`}>
            Download
          </a>
        </Lines>
      )}
    </Loaded>
  );
}

/** The logs of an attempt's tasks, interrupted ones included. */
export function RunLogs({ jobId, runs }: { jobId: string; runs: Run[] }): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const run =
    runs.find(({ log }) => log === chosen) ?? runs.findLast((it) => it.kind === 'work') ?? runs[0];
  if (!run) return null;
  return (
    <>
      <div className="controls">
        {runs.length > 1 &&
          runs.map(({ log, kind, ending }) => (
            <button key={log} aria-pressed={log === run.log} onClick={() => setChosen(log)}>
              {dotted(RUN_NAMES[kind], !['done', 'checked'].includes(ending ?? '') && ending)}
            </button>
          ))}
        {run.worker && <small>{dotted(run.worker, run.message)}</small>}
      </div>
      <TaskLog label="Log" jobId={jobId} name={run.log} grows={run.ended_at === null} />
    </>
  );
}
