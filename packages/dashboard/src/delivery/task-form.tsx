import type { TaskRequest } from '@helix/client';
import type { ReactNode, SubmitEvent } from 'react';
import { client } from '../data/api.ts';
import { useAction } from '../data/use-action.ts';
import { useDraft } from '../data/use-draft.ts';
import { ActionButton } from '../parts/action-button.tsx';
import { Field } from '../parts/field.tsx';
import { Failure } from '../parts/states.tsx';
import { openJob } from './branch-actions.tsx';

/** The browser offers these fields' last values for the next task. */
const REMEMBERED = ['repo', 'setup', 'check', 'agent'];
const STORED_AS = 'helix-task-';

/** `helix do`. Its further fields appear once there is a task. */
export function TaskForm({ repositories }: { repositories: string[] }): ReactNode {
  const [task, setTask] = useDraft('task');
  const { busy, error, run } = useAction(() => setTask(''));
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    for (const name of REMEMBERED) localStorage.setItem(STORED_AS + name, String(form.get(name)));
    run(() => openJob(client.startTask(requestOf(task, form))));
  };
  return (
    <form className="card padded task" aria-label="New task" onSubmit={submit}>
      <textarea
        rows={1}
        value={task}
        aria-label="Task"
        placeholder="What should an agent do?"
        onChange={(event) => setTask(event.target.value)}
      />
      {task.trim() !== '' && (
        <>
          <div className="fields">
            <Field
              label="Repository"
              {...remembered('repo')}
              list="repositories"
              placeholder="A path or a URL"
              required
            />
            <Field label="Set-up" {...remembered('setup')} placeholder="Detected" />
            <Field label="Check" {...remembered('check')} placeholder="Its own tests" />
            <Field label="Agent" {...remembered('agent')} placeholder="The default" />
            <Field
              label="Budget in dollars"
              name="budget"
              type="number"
              step="any"
              min={0}
              placeholder="The default"
            />
            <Field label="Candidates" name="candidates" type="number" min={1} placeholder="1" />
          </div>
          <datalist id="repositories">
            {repositories.map((repo) => (
              <option key={repo} value={repo} />
            ))}
          </datalist>
          <Failure error={error} />
          <div className="controls">
            <label className="choice">
              <input name="prove" type="checkbox" />A test must prove it
            </label>
            <label className="choice">
              <input name="pr" type="checkbox" />
              Open a pull request
            </label>
            <ActionButton className="primary push" busy={busy}>
              {busy ? 'Starting…' : 'Start'}
            </ActionButton>
          </div>
        </>
      )}
    </form>
  );
}

function remembered(name: string): { name: string; defaultValue: string } {
  return { name, defaultValue: localStorage.getItem(STORED_AS + name) ?? '' };
}

function requestOf(task: string, form: FormData): TaskRequest {
  const text = (name: string): string | undefined => String(form.get(name)).trim() || undefined;
  const number = (name: string): number | undefined =>
    text(name) ? Number(text(name)) : undefined;
  const check = text('check');
  return {
    task,
    repo: text('repo'),
    setup: text('setup'),
    check: check === undefined ? undefined : [check],
    agent: text('agent'),
    budget_usd: number('budget'),
    candidates: number('candidates'),
    prove: form.has('prove') || undefined,
    pr: form.has('pr') || undefined,
  };
}
