import type { Question } from '@helix/client';
import { type ReactNode, useEffect, useState } from 'react';
import { restButtons, useRestOnShift } from '../data/use-action.ts';
import { dotted } from '../format.ts';
import { ForOperators } from '../parts/session.tsx';
import { StatusIcon } from '../parts/status.tsx';
import { Link, pathTo, phasePath, reviewPath, withQuery } from '../router.tsx';
import { Answers, type Asked } from './answers.tsx';
import { TestEdits } from './test-edits.tsx';

const NEEDS: Record<Question['kind'], string> = {
  approval: 'needs approval',
  escalation: 'needs help',
  budget: 'has spent its budget',
  secret: 'needs a secret',
  obstacle: 'found an obstacle outside the task',
  question: 'has a question',
};
const PAGE = 20;

/** By job and phase: the attempt that this tab last offered for approval, and has not answered. */
const offered = new Map<string, number>();

interface CardOptions {
  onAnswered?: () => void;
  /** The attempt that the rest of the page shows, if the reader has chosen one. */
  shownAttempt?: number;
  /** The page is the question's review, and has its details. */
  isReview?: boolean;
}

export function Questions(props: CardOptions & { of: Asked[]; atFirst?: number }): ReactNode {
  const { of, atFirst = PAGE, ...options } = props;
  const [count, setCount] = useState(atFirst);
  const shown = of.slice(0, count);
  const keys = shown.map((it) => JSON.stringify([it.job_id, it.phase_id, it.kind, it.attempt]));
  useRestOnShift(keys);
  return (
    <>
      {shown.map((question, index) => (
        <QuestionCard key={keys[index]} question={question} {...options} />
      ))}
      {of.length > count && (
        <button onClick={() => setCount(count + PAGE)}>{of.length - count} more are waiting</button>
      )}
    </>
  );
}

function QuestionCard(props: CardOptions & { question: Asked }): ReactNode {
  const { question, shownAttempt, isReview, onAnswered } = props;
  const { job_id, title, project, phase_id, kind, message, attempt, test_edits } = question;
  const isApproval = kind === 'approval';
  const name = `${job_id} ${phase_id}`;
  const [seen, setSeen] = useState(() => (isApproval ? (offered.get(name) ?? attempt) : attempt));
  useEffect(() => {
    if (isApproval) offered.set(name, seen);
  }, [isApproval, name, seen]);
  const lookedAt = isApproval ? (shownAttempt ?? seen) : attempt;
  const see = (): void => {
    restButtons();
    offered.set(name, attempt);
    setSeen(attempt);
  };
  const answered = (): void => {
    offered.delete(name);
    onAnswered?.();
  };

  return (
    <section className="question" aria-label={`${phase_id} ${NEEDS[kind]}`}>
      {title !== undefined && (
        <Link className="name" to={pathTo('jobs', job_id)}>
          <strong>{title}</strong>
          <small>{dotted(title !== project && project, job_id)}</small>
        </Link>
      )}
      <h3>
        <StatusIcon status="waiting" />
        <Link className="subject" to={phasePath(job_id, phase_id)}>
          <span>{phase_id}</span> {NEEDS[kind]} {attempt > 0 && <small>attempt {attempt}</small>}
          {attempt === 0 && isApproval && <small>reused result</small>}
        </Link>
      </h3>
      <p className="prose clipped">{message}</p>
      {test_edits && !isReview && <TestEdits edits={test_edits} />}
      {lookedAt === attempt ? (
        <ForOperators otherwise={<small>Answering needs the role operator.</small>}>
          <Answers question={question} onAnswered={answered}>
            {isApproval && !isReview && (
              <Link className="button" to={reviewPath(job_id, phase_id)}>
                Review
              </Link>
            )}
          </Answers>
        </ForOperators>
      ) : (
        <div className="controls" role="alert">
          <strong>
            Attempt {attempt} has replaced the {lookedAt > 0 ? `attempt ${lookedAt}` : 'result'}{' '}
            that you were looking at.
          </strong>
          <Link
            className="button primary"
            to={
              shownAttempt === undefined
                ? reviewPath(job_id, phase_id)
                : withQuery(location.pathname, { attempt })
            }
            onClickCapture={see}
          >
            Show attempt {attempt}
          </Link>
        </div>
      )}
    </section>
  );
}
