import type { Action, Question } from '@helix/client';
import { type ReactNode, useState } from 'react';
import { client } from '../data/api.ts';
import { useAction } from '../data/use-action.ts';
import { ConfirmButton } from '../parts/confirm-button.tsx';
import { ForOperators } from '../parts/session.tsx';
import { Failure } from '../parts/states.tsx';
import { StatusIcon } from '../parts/status.tsx';
import { Link, phasePath } from '../router.tsx';
import { TestEdits } from './test-edits.tsx';

const NEEDS: Record<Question['kind'], string> = {
  approval: 'needs approval',
  escalation: 'needs help',
  budget: 'has spent its budget',
  secret: 'needs a secret',
  obstacle: 'found an obstacle outside the task',
  question: 'has a question',
};
const LABELS = { approve: 'Approve', reject: 'Reject', retry: 'Retry', skip: 'Skip' };
const SHOWN_AT_FIRST = 3;

/** A question, with its job. `project` is given where several jobs are listed. */
type Asked = Question & { job_id: string; project?: string };

export function Questions({ of, onAnswered }: { of: Asked[]; onAnswered?: () => void }): ReactNode {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  return (
    <>
      {of.slice(0, shown).map((question) => (
        <QuestionCard
          key={`${question.job_id} ${question.kind} ${question.phase_id}`}
          {...{ question, onAnswered }}
        />
      ))}
      {of.length > shown && (
        <button onClick={() => setShown(shown + 20)}>{of.length - shown} more are waiting</button>
      )}
    </>
  );
}

function QuestionCard(props: { question: Asked; onAnswered?: () => void }): ReactNode {
  const { job_id, project, phase_id, kind, message, actions, attempt, test_edits } = props.question;
  const [reply, setReply] = useState('');
  const { busy, error, run } = useAction(() => {
    setReply('');
    props.onAnswered?.();
  });
  const decide = (action: Action): void =>
    run(() => client.decide(job_id, phase_id, { action, message: reply.trim() || null, attempt }));
  const takesReply = kind === 'approval' || kind === 'escalation';

  return (
    <section className="question" aria-label={`${phase_id} ${NEEDS[kind]}`}>
      <h3>
        <StatusIcon status="waiting" />
        <span>
          <Link to={phasePath(job_id, phase_id)}>
            {project === undefined ? phase_id : `${project} / ${phase_id}`}
          </Link>{' '}
          {NEEDS[kind]}
        </span>
      </h3>
      <p className="prose clipped">{message}</p>
      {test_edits && <TestEdits edits={test_edits} />}
      {kind === 'secret' && (
        <small>
          Run <code>helix resume {job_id}</code> in a shell that exports it, or restart the workers
          with it.
        </small>
      )}
      {kind === 'obstacle' && (
        <small>
          Put that right and run the project again with <code>--resume</code>, or go on now.
        </small>
      )}
      <ForOperators otherwise={<small>Answering needs the role operator.</small>}>
        <div className="controls">
          {takesReply && (
            <textarea
              rows={1}
              value={reply}
              aria-label="Message"
              placeholder={
                kind === 'approval' ? 'A message, or what to change' : 'What to try next'
              }
              onChange={(event) => setReply(event.target.value)}
            />
          )}
          {kind === 'budget' && <BudgetForm jobId={job_id} busy={busy} run={run} />}
          {(kind === 'secret' || kind === 'obstacle') && (
            <button
              className="primary"
              disabled={busy}
              onClick={() => run(() => client.resume(job_id))}
            >
              {kind === 'secret' ? 'Look for it again' : 'Go on all the same'}
            </button>
          )}
          {actions.map((action, index) =>
            action === 'abort' ? (
              <ConfirmButton
                key={action}
                question="End the job?"
                disabled={busy}
                onConfirm={() => decide(action)}
              >
                Abort
              </ConfirmButton>
            ) : (
              <button
                key={action}
                className={takesReply && index === 0 ? 'primary' : undefined}
                disabled={busy}
                onClick={() => decide(action)}
              >
                {LABELS[action]}
              </button>
            ),
          )}
        </div>
      </ForOperators>
      <Failure error={error} />
    </section>
  );
}

interface BudgetFormProps {
  jobId: string;
  busy: boolean;
  run: (act: () => Promise<unknown>) => void;
}

function BudgetForm({ jobId, busy, run }: BudgetFormProps): ReactNode {
  const raise = (form: FormData): void => {
    const total = { [String(form.get('unit'))]: Number(form.get('total')) };
    run(() => client.resume(jobId, total));
  };
  return (
    <form className="controls" action={raise}>
      <input
        name="total"
        type="number"
        step="any"
        min={0}
        required
        aria-label="New total"
        placeholder="New total"
      />
      {/* No default: a number meant as tokens must not become a budget in dollars. */}
      <select name="unit" aria-label="Unit" required>
        <option value="">Unit</option>
        <option value="budget_usd">dollars</option>
        <option value="budget_tokens">tokens</option>
      </select>
      <button className="primary" disabled={busy}>
        Raise and resume
      </button>
    </form>
  );
}
