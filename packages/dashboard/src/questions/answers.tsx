// The ways to answer a question. Each names the question's attempt, so the API refuses a late one.
import type { Action, Phase, Question } from '@helix/client';
import { listSome } from '@helix/text';
import { type ReactNode, type SubmitEvent, useRef } from 'react';
import { client } from '../data/api.ts';
import { useAction } from '../data/use-action.ts';
import { useDraft } from '../data/use-draft.ts';
import { useResource } from '../data/use-resource.ts';
import { ActionButton, ConfirmButton } from '../parts/action-button.tsx';
import { Failure, Loaded } from '../parts/states.tsx';

/** A question, with its job. `title` and `project` are given where several jobs are listed. */
export type Asked = Question & { job_id: string; title?: string; project?: string };

const PLACEHOLDERS: Partial<Record<Question['kind'], string>> = {
  approval: 'A message, or what to change',
  escalation: 'What to try next',
  question: 'Your answer',
};
const MAX_NAMED_PHASES = 30;

interface AnswersProps {
  question: Asked;
  onAnswered: () => void;
  /** Shown before the buttons. */
  children: ReactNode;
}

export function Answers({ question, onAnswered, children }: AnswersProps): ReactNode {
  const { job_id, phase_id, kind, actions, attempt, final } = question;
  const [reply, setReply] = useDraft(`answer ${job_id} ${phase_id}`);
  const field = useRef<HTMLTextAreaElement>(null);
  const onDone = (): void => {
    setReply('');
    onAnswered();
  };
  const { busy, error, run } = useAction(onDone);
  const message = reply.trim();
  const decide = (action: Action): Promise<unknown> =>
    client.decide(job_id, phase_id, { action, message: message || null, attempt });
  const button = (label: string, act: () => Promise<unknown>, isPrimary = false): ReactNode => (
    <ActionButton
      className={isPrimary ? 'primary' : undefined}
      busy={busy}
      onClick={() => run(act)}
    >
      {label}
    </ActionButton>
  );
  const withMessage = (act: () => Promise<unknown>, missing: string) => (): Promise<unknown> => {
    if (message) return act();
    field.current?.focus();
    return Promise.reject(new Error(missing));
  };
  const confirmed = { busy, onDone };
  const tell = (): Promise<unknown> =>
    client.tell(job_id, { text: message, phase: phase_id, attempt });

  return (
    <>
      <Advice question={question} />
      <div className="controls">
        {PLACEHOLDERS[kind] && (
          <textarea
            ref={field}
            rows={1}
            value={reply}
            aria-label="Message"
            placeholder={final ? 'A message' : PLACEHOLDERS[kind]}
            onChange={(event) => setReply(event.target.value)}
          />
        )}
        {children}
        {kind === 'question' &&
          button('Answer', withMessage(tell, 'Type your answer first.'), true)}
        {kind === 'budget' && <BudgetForm jobId={job_id} busy={busy} run={run} />}
        {kind === 'secret' && button('Look for it again', () => client.resume(job_id), true)}
        {kind === 'obstacle' && button('Go on all the same', () => client.resume(job_id), true)}
        {actions.includes('approve') && button('Approve', () => decide('approve'), true)}
        {actions.includes('reject') &&
          !final &&
          button(
            'Ask for changes',
            withMessage(() => decide('reject'), 'Say what to change first.'),
          )}
        {final && (
          <ConfirmButton
            label="Reject"
            question={`Reject ${phase_id}?`}
            answer="Reject and fail"
            act={() => decide('reject')}
            {...confirmed}
          >
            <p>No agent comes before it that could make changes, so the phase fails.</p>
          </ConfirmButton>
        )}
        {actions.includes('retry') && button('Retry', () => decide('retry'), kind === 'escalation')}
        {actions.includes('skip') && (
          <ConfirmButton
            label="Skip"
            question={`Skip ${phase_id}?`}
            answer="Skip and go on"
            act={() => decide('skip')}
            {...confirmed}
          >
            <SkipOutlook question={question} />
          </ConfirmButton>
        )}
        {actions.includes('abort') && (
          <ConfirmButton
            label="Abort"
            question="End the whole job?"
            answer="End the job"
            act={() => decide('abort')}
            {...confirmed}
          >
            <p>All its phases stop. Running it again can reuse the results that were accepted.</p>
          </ConfirmButton>
        )}
      </div>
      <Failure error={error} />
    </>
  );
}

function Advice({ question: { kind, job_id } }: { question: Asked }): ReactNode {
  if (kind === 'secret') {
    return (
      <small>
        Run <code>helix resume {job_id}</code> in a shell that exports it, or restart the workers
        with it.
      </small>
    );
  }
  return (
    kind === 'obstacle' && (
      <small>
        Put that right and run the project again with <code>--resume</code>, or go on now.
      </small>
    )
  );
}

/** Skipping a phase does not hold back those that wait for it, which is easy to expect of an approval. */
function SkipOutlook({ question: { job_id, phase_id, kind } }: { question: Asked }): ReactNode {
  const without = kind === 'approval' ? 'without this approval' : 'without its result';
  return (
    <Loaded from={useResource(job_id, () => client.job(job_id))}>
      {({ phases }) => {
        const { parent } = phases.find((it) => it.phase_id === phase_id) ?? {};
        if (phases.some((it) => it.phase_id === parent && it.candidates))
          return <p>This candidate is dropped. Only another one can then win {parent}.</p>;
        const ids = phasesAfter(phases, phase_id);
        if (ids.length === 0) return <p>No other phase waits for it. The job ends {without}.</p>;
        return (
          <p>
            These phases then run {without}: <strong>{listSome(ids, MAX_NAMED_PHASES)}</strong>.
          </p>
        );
      }}
    </Loaded>
  );
}

/** Those that wait for this phase or for a parent of it, however indirectly. */
function phasesAfter(phases: Phase[], id: string): string[] {
  const open = phases.filter(({ completed_at }) => completed_at === null);
  const reached = new Set([id]);
  for (const current of reached) {
    for (const { phase_id, parent, depends_on } of open) {
      if (depends_on.includes(current)) reached.add(phase_id);
      if (phase_id === current && parent !== null) reached.add(parent);
    }
  }
  return [...reached].filter((other) => !`${id}/`.startsWith(`${other}/`));
}

interface BudgetFormProps {
  jobId: string;
  busy: boolean;
  run: (act: () => Promise<unknown>) => void;
}

function BudgetForm({ jobId, busy, run }: BudgetFormProps): ReactNode {
  const raise = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const total = { [String(form.get('unit'))]: Number(form.get('total')) };
    run(() => client.resume(jobId, total));
  };
  return (
    <form className="controls" onSubmit={raise}>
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
      <ActionButton className="primary" busy={busy}>
        Raise and resume
      </ActionButton>
    </form>
  );
}
