import type { BenchRun } from '@helix/client';
import { plural } from '@helix/text';
import type { ReactNode } from 'react';
import { readFile, urlOf } from '../data/read-file.ts';
import { useFirst } from '../data/use-first.ts';
import { useNow } from '../data/use-now.ts';
import { type Resource, useResource } from '../data/use-resource.ts';
import { ago, dotted } from '../format.ts';
import { Empty, Loaded, Note } from '../parts/states.tsx';
import { StatusIcon, toneOf } from '../parts/status.tsx';
import { VirtualList } from '../parts/virtual-list.tsx';
import { FirmwareDiagnosis } from '../phase/diagnosis.tsx';
import { samplesOf } from '../phase/samples.ts';
import { TaskLog } from '../phase/task-log.tsx';
import { Waveform } from '../phase/waveform.tsx';
import { Link, pathTo, phasePath, withQuery } from '../router.tsx';

interface BenchRunsProps {
  all: Resource<BenchRun[]>;
  bench: string;
  log: string | null;
}

/** A bench's latest uses, and what was seen in the one that `log` names, or that was the newest at first. */
export function BenchRuns({ all, bench, log }: BenchRunsProps): ReactNode {
  const now = useNow();
  const runs = all.data?.filter((run) => run.bench === bench) ?? [];
  const first = useFirst(runs[0]?.log);
  const chosen = runs.find((run) => run.log === (log ?? first)) ?? runs[0];

  const row = (run: BenchRun): ReactNode => (
    <Link
      className="phase-row"
      to={withQuery(pathTo('lab', bench), { run: run.log })}
      aria-current={run === chosen}
    >
      <StatusIcon status={run.status} />
      <span className="name">
        <strong>{run.title}</strong>
        <small className="whole">
          {dotted(
            run.phase_id,
            run.status,
            ago(run.started_at, now),
            run.waveforms.length > 0 && plural(run.waveforms.length, 'waveform'),
          )}
        </small>
      </span>
    </Link>
  );
  return (
    <>
      <h2>Runs on {bench}</h2>
      <Loaded from={all}>
        {() =>
          chosen ? (
            <div className="files">
              <VirtualList
                label="Runs"
                className="card"
                count={runs.length}
                height={52}
                measured
                row={(index) => runs[index] && row(runs[index])}
              />
              <Seen run={chosen} />
            </div>
          ) : (
            <Empty title="No recent job has used this bench" />
          )
        }
      </Loaded>
    </>
  );
}

function Seen({ run }: { run: BenchRun }): ReactNode {
  const { job_id: jobId, phase_id, attempt, log, waveforms } = run;
  return (
    <div className="stack">
      {run.message && <Note tone={toneOf(run.status)} text={run.message} />}
      {run.diagnosis && <FirmwareDiagnosis diagnosis={run.diagnosis} />}
      {waveforms.map((path) => (
        <Capture key={path} run={run} path={path} />
      ))}
      <TaskLog label="Serial log" jobId={jobId} name={`${log}.serial`} grows={!run.ended_at} />
      <Link className="button" to={withQuery(phasePath(jobId, phase_id), { attempt })}>
        Open this attempt →
      </Link>
    </div>
  );
}

function Capture({ run, path }: { run: BenchRun; path: string }): ReactNode {
  const file = { jobId: run.job_id, phaseId: run.phase_id, attempt: run.attempt, path };
  const read = useResource(urlOf(file), async () => samplesOf((await readFile(file)).text ?? ''));
  return (
    <Loaded from={read}>
      {(samples) => samples && <Waveform name={path} samples={samples} />}
    </Loaded>
  );
}
