import { hasEnded } from '@helix/client';
import { listSome } from '@helix/text';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import type { Action } from '../data/use-action.ts';
import type { LiveJob } from '../data/use-live-job.ts';
import { openJob } from '../delivery/branch-actions.tsx';
import { ActionButton, ConfirmButton } from '../parts/action-button.tsx';
import { ForOperators } from '../parts/session.tsx';

export function JobControls({ live, action }: { live: LiveJob; action: Action }): ReactNode {
  const { job_id: id, status, delivery_error, moves } = live.job;
  const isPaused = status === 'paused';
  return (
    <div className="controls push">
      {(status === 'completed' || delivery_error) && (
        <a className="button" href={`/helix/jobs/${id}/tree`}>
          Download
        </a>
      )}
      <ForOperators>
        {hasEnded(status) ? (
          !(moves && status === 'completed') && <RunAgain live={live} />
        ) : (
          <>
            <ActionButton
              busy={action.busy}
              onClick={() => action.run(() => (isPaused ? client.resume(id) : client.pause(id)))}
            >
              {isPaused ? 'Resume' : 'Pause'}
            </ActionButton>
            <ConfirmButton
              label="Stop"
              question="Stop this job?"
              answer="Stop the job"
              act={() => client.stop(id)}
            >
              <p>All its phases stop. Running it again can reuse the results that were accepted.</p>
            </ConfirmButton>
          </>
        )}
      </ForOperators>
    </div>
  );
}

function RunAgain({ live: { job, phases } }: { live: LiveJob }): ReactNode {
  const own = [...phases.values()].filter(({ parent }) => parent === null);
  const start = (fields: FormData): Promise<void> =>
    openJob(client.rerun(job.job_id, { resume: fields.has('resume') }));
  return (
    <ConfirmButton
      label="Run again"
      busy={job.completed_at === null}
      question="Run the same job again?"
      answer="Start"
      isHarmful={false}
      act={start}
    >
      <p>
        It runs <strong>{listSome(own.map(({ phase_id }) => phase_id))}</strong> with the same
        files, settings and model, and from the same commit. Edits that you have made to the project
        since then need a new job.
      </p>
      {job.moves && (
        <p>
          If its checks pass, it moves the branch <strong>{job.moves}</strong>.
        </p>
      )}
      <label className="choice">
        <input name="resume" type="checkbox" defaultChecked={job.status !== 'completed'} />
        Reuse the results that were accepted
      </label>
    </ConfirmButton>
  );
}
