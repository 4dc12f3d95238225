import type { Trigger } from '@helix/client';
import { formatDuration } from '@helix/text';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import { useResource } from '../data/use-resource.ts';
import { dateAndTime, dotted } from '../format.ts';
import { ConfirmButton } from '../parts/action-button.tsx';
import { ForOperators } from '../parts/session.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { Table } from '../parts/table.tsx';
import { Tabs } from '../parts/tabs.tsx';
import { Link, pathTo, usePage } from '../router.tsx';
import { NewTrigger } from './new-trigger.tsx';

export function JobTabs({ current }: { current: 'jobs' | 'triggers' }): ReactNode {
  return <Tabs names={['jobs', 'triggers']} current={current} pathOf={pathTo} />;
}

export function TriggersPage(): ReactNode {
  usePage('Triggers');
  const triggers = useResource('triggers', () => client.triggers(), { everyMs: 2000 });
  const remove = (trigger: Trigger): ReactNode => (
    <ForOperators>
      <ConfirmButton
        label="Remove"
        question={`Remove the trigger ${nameOf(trigger)}?`}
        answer="Remove it"
        act={() => client.removeTrigger(trigger.id)}
        onDone={triggers.reload}
      >
        <p>It starts no more jobs. Those that it has started go on.</p>
      </ConfirmButton>
    </ForOperators>
  );
  return (
    <>
      <div className="heading">
        <h1>Triggers</h1>
        <ForOperators>
          <NewTrigger onAdded={triggers.reload} />
        </ForOperators>
      </div>
      <JobTabs current="triggers" />
      <Loaded from={triggers}>
        {(rows) =>
          rows.length === 0 ? (
            <Empty title="No triggers">
              A trigger runs a project on a schedule, or takes up each issue that has a label.
            </Empty>
          ) : (
            <Table
              rows={rows}
              keyOf={({ id }) => id}
              columns={[
                { title: 'Trigger', cell: (it) => <Subject trigger={it} /> },
                {
                  title: 'Next run',
                  cell: ({ next_run }) => (next_run ? dateAndTime(next_run) : 'never'),
                },
                { title: 'Last run', className: 'long', cell: (it) => <LastRun trigger={it} /> },
                { title: '', className: 'number', cell: remove },
              ]}
            />
          )
        }
      </Loaded>
    </>
  );
}

function nameOf(trigger: Trigger): string {
  return trigger.kind === 'schedule' ? trigger.cron : `label “${trigger.label}”`;
}

function Subject({ trigger }: { trigger: Trigger }): ReactNode {
  const details =
    trigger.kind === 'schedule'
      ? [trigger.project, trigger.time_zone]
      : [trigger.repo, `every ${formatDuration(trigger.every_seconds * 1000)}`];
  return (
    <span className="name">
      <strong>{nameOf(trigger)}</strong>
      <small className="whole">{dotted(...details, `by ${trigger.created_by}`)}</small>
    </span>
  );
}

function LastRun({ trigger }: { trigger: Trigger }): ReactNode {
  const { last_run, last_error } = trigger;
  const jobId = trigger.kind === 'schedule' ? trigger.last_job_id : null;
  const issues = trigger.kind === 'label' ? trigger.issues : [];
  const linked = (id: string | null, text: string): ReactNode =>
    id === null ? text : <Link to={pathTo('jobs', id)}>{text}</Link>;
  return (
    <div className="tasks">
      <span>{linked(jobId, last_run ? dateAndTime(last_run) : 'not yet')}</span>
      {last_error && <span className="toned bad">{last_error}</span>}
      {issues.map(({ number, title, stage, job_id }) => (
        <span key={number} className="name">
          {linked(job_id, `#${number} ${title}`)}
          <small>{stage.replace('_', ' ')}</small>
        </span>
      ))}
    </div>
  );
}
