import type { TriggerRequest } from '@helix/client';
import { localTimeZone } from '@helix/text';
import { type ReactNode, useState } from 'react';
import { client } from '../data/api.ts';
import { ConfirmButton } from '../parts/action-button.tsx';
import { Field } from '../parts/field.tsx';
import { paramsIn, RequestFields } from './param-fields.tsx';
import { type Source, useDeclared } from './use-declared.ts';

export function NewTrigger({ onAdded }: { onAdded: () => void }): ReactNode {
  const [kind, setKind] = useState('schedule');
  return (
    <ConfirmButton
      label="New trigger"
      className="primary push"
      question="New trigger"
      answer="Add"
      isHarmful={false}
      act={(fields) => client.addTrigger(requestOf(kind, fields))}
      onDone={onAdded}
    >
      <select aria-label="Kind" value={kind} onChange={({ target }) => setKind(target.value)}>
        <option value="schedule">Run a project on a schedule</option>
        <option value="label">Take up issues with a label</option>
      </select>
      {kind === 'schedule' ? (
        <ScheduleFields />
      ) : (
        <>
          <Field label="Label" name="label" placeholder="helix" required />
          <Field label="Repository" name="repo" placeholder="A path or a URL" required />
          <Field label="Check" name="check" placeholder="Its own tests" />
        </>
      )}
      <Field label="Agent" name="agent" placeholder="The default" />
    </ConfirmButton>
  );
}

function ScheduleFields(): ReactNode {
  const [source, setSource] = useState<Source>({ folder: '', repo: '' });
  return (
    <>
      <Field
        label={`Schedule, in ${localTimeZone()}`}
        name="cron"
        placeholder="0 2 * * *"
        required
      />
      <Field
        label="Project folder"
        name="project_path"
        placeholder="A path, or a shipped project"
        required
        onChange={({ target }) => setSource({ ...source, folder: target.value })}
      />
      <Field
        label="Repository"
        name="repo"
        placeholder="As the project says"
        onChange={({ target }) => setSource({ ...source, repo: target.value })}
      />
      <RequestFields of={useDeclared(source)} />
    </>
  );
}

function requestOf(kind: string, fields: FormData): TriggerRequest {
  const text = (name: string): string => String(fields.get(name)).trim();
  const common = { agent: text('agent') || null, time_zone: localTimeZone() };
  if (kind === 'label') {
    const check = text('check') ? [text('check')] : undefined;
    return { kind, label: text('label'), repo: text('repo'), check, ...common };
  }
  return {
    kind: 'schedule',
    cron: text('cron'),
    project_path: text('project_path'),
    repo: text('repo') || null,
    request: text('request') || null,
    params: paramsIn(fields),
    ...common,
  };
}
