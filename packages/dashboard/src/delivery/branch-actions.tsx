// What can be done with a job's branch. Each is a job of its own, whose page then opens.
import type { Branch, Job } from '@helix/client';
import type { ReactNode } from 'react';
import { client } from '../data/api.ts';
import { useAction } from '../data/use-action.ts';
import { useDraft } from '../data/use-draft.ts';
import { ActionButton, ConfirmButton } from '../parts/action-button.tsx';
import { ForOperators } from '../parts/session.tsx';
import { Failure } from '../parts/states.tsx';
import { navigate, pathTo } from '../router.tsx';

export async function openJob(starting: Promise<Job>): Promise<void> {
  navigate(pathTo('jobs', (await starting).job_id));
}

/** `children` are shown before the buttons. */
export function BranchActions(props: { branch: Branch; children?: ReactNode }): ReactNode {
  const { job_id, tip, branch, target, pull_request } = props.branch;
  const seen = { job_id, tip };
  const [wish, setWish] = useDraft(`follow up ${branch}`);
  const { busy, error, run } = useAction(() => setWish(''));
  const followUp = (): Promise<void> =>
    wish.trim() === ''
      ? Promise.reject(new Error('Say what to change first.'))
      : openJob(client.startTask({ task: wish, from: job_id }));
  const openPullRequest = (): Promise<void> => openJob(client.openPullRequest(job_id, { seen }));
  const land = (fields: FormData): Promise<void> => {
    const onto = target ?? String(fields.get('onto')).trim();
    return openJob(client.land(job_id, { onto, squash: fields.has('squash'), seen }));
  };

  return (
    <ForOperators otherwise={<div className="controls">{props.children}</div>}>
      {/* A confirmation that was opened for one commit must not act on the next. */}
      <div key={tip} className="controls">
        <textarea
          rows={1}
          value={wish}
          aria-label="What to change"
          placeholder="What to change"
          onChange={(event) => setWish(event.target.value)}
        />
        {props.children}
        <ActionButton busy={busy} onClick={() => run(followUp)}>
          Ask for changes
        </ActionButton>
        {pull_request ? (
          <PullRequestLink of={pull_request} className="button" />
        ) : (
          <ConfirmButton
            label="Open pull request"
            question="Open a pull request?"
            answer="Push and open"
            isHarmful={false}
            busy={busy}
            act={openPullRequest}
          >
            <p>
              HELIX pushes <strong>{branch}</strong> to the remote, where others can see it.
            </p>
          </ConfirmButton>
        )}
        <ConfirmButton
          label="Land"
          className="primary"
          question={target === null ? `Land ${branch}?` : `Land ${branch} on ${target}?`}
          answer="Land it"
          isHarmful={false}
          busy={busy}
          act={land}
        >
          <p>
            HELIX merges it with the present tip and runs its checks on the merge. Only if they pass
            does <strong>{target ?? 'the branch below'}</strong> move.
            {pull_request && ' The forge merges the pull request, so its protections hold.'}
          </p>
          {target === null && (
            <label>
              Onto branch
              <input name="onto" required spellCheck={false} />
            </label>
          )}
          <label className="choice">
            <input name="squash" type="checkbox" />
            Squash it into one commit
          </label>
        </ConfirmButton>
      </div>
      <Failure error={error} />
    </ForOperators>
  );
}

interface PullRequestLinkProps {
  of: NonNullable<Job['pull_request']>;
  className?: string;
}

export function PullRequestLink({
  of: { url, number },
  className,
}: PullRequestLinkProps): ReactNode {
  return (
    <a className={className} href={url} rel="noreferrer">
      Pull request #{number}
    </a>
  );
}
