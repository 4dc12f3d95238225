import type { Attempt, LivePhase } from '@helix/client';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import type { LiveJob } from '../data/use-live-job.ts';
import { useResource } from '../data/use-resource.ts';
import { Empty, Loaded } from '../parts/states.tsx';
import { Tabs } from '../parts/tabs.tsx';
import { phasePath, withQuery } from '../router.tsx';
import { Diff } from '../text/diff.tsx';
import { ActivityFeed } from './activity.tsx';
import { FirmwareDiagnosis } from './diagnosis.tsx';
import { Files } from './files.tsx';
import { Gates } from './gates.tsx';
import { RunLogs, TaskLog } from './task-log.tsx';
import { Transcript } from './transcript.tsx';

interface AttemptViewsProps {
  live: LiveJob;
  phase: LivePhase;
  /** None if the phase has not started, is only a question, or was reused. */
  attempt: Attempt | undefined;
  tab: string | undefined;
  query: URLSearchParams;
}

export function AttemptViews({ live, phase, attempt, tab, query }: AttemptViewsProps): ReactNode {
  const [jobId, phaseId, number] = [live.job.job_id, phase.phase_id, attempt?.attempt];
  const runs = attempt?.runs ?? [];
  const work = runs.findLast(({ kind }) => kind === 'work');
  const check = runs.findLast(({ kind }) => kind === 'check');
  const gates = attempt?.gates ?? phase.gates;
  const files = attempt?.files ?? phase.output_files.map((path) => ({ path }));
  const grows = work?.ended_at === null;
  const hasResult = attempt ? files.length > 0 || attempt.status === 'passed' : phase.reused;
  const hasDiff = hasResult || (gates.length > 0 && attempt !== undefined);
  const pathOf = (name: string, more = {}): string =>
    withQuery(phasePath(jobId, phaseId, name), { attempt: query.get('attempt'), ...more });

  const views: Record<string, ReactNode> = {
    diagnosis: attempt?.diagnosis && <FirmwareDiagnosis diagnosis={attempt.diagnosis} />,
    gates: gates.length > 0 && <Gates {...{ jobId, gates, check }} />,
    transcript: work && attempt?.agent && <Transcript key={work.log} {...{ jobId, work }} />,
    log: runs.length > 0 && <RunLogs key={number} {...{ jobId, runs }} />,
    serial: work?.bench && (
      <TaskLog label="Serial log" name={`${work.log}.serial`} {...{ jobId, grows }} />
    ),
    prompt: attempt?.prompt && <pre className="card prose">{attempt.prompt}</pre>,
    files: files.length > 0 && (
      <Files
        output={{ jobId, phaseId, attempt: number }}
        files={files}
        chosen={query.get('file')}
        pathOf={(file) => pathOf('files', { file })}
      />
    ),
    diff: hasDiff && <PhaseDiff {...{ jobId, phaseId }} attempt={number} />,
    activity: (
      <ActivityFeed
        jobId={jobId}
        activity={live.activity.filter(({ phase_id }) => phase_id === phaseId)}
        whole
      />
    ),
  };
  const names = Object.keys(views).filter((name) => Boolean(views[name]));
  const current = tab ?? names[0] ?? 'activity';
  return (
    <>
      <Tabs names={names} current={current} pathOf={pathOf} />
      {names.includes(current) ? (
        views[current]
      ) : (
        <Empty title={`This attempt has no ${current}`} />
      )}
    </>
  );
}

/** Of the given attempt; by default, of the result that is accepted or awaits approval. */
export function PhaseDiff(props: { jobId: string; phaseId: string; attempt?: number }): ReactNode {
  const { jobId, phaseId, attempt } = props;
  const patch = useResource(`${attempt}`, () => client.phaseDiff(jobId, phaseId, attempt));
  return <Loaded from={patch}>{(text) => <Diff patch={text} />}</Loaded>;
}
