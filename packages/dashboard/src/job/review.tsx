// All that a person needs to judge a result: what the agent says, what is proved, and what changed.
import type { LivePhase, Proof } from '@helix/client';
import { gateStatus } from '@helix/model/gate-status';
import { plural } from '@helix/text';
import type { ReactNode } from 'react';
import type { LiveJob } from '../data/use-live-job.ts';
import { StatusIcon } from '../parts/status.tsx';
import { PhaseDiff } from '../phase/attempt-views.tsx';
import { TestEdits } from '../questions/test-edits.tsx';
import { Link, phasePath } from '../router.tsx';
import { isRival } from './family.ts';
import { JobDiff } from './job-diff.tsx';

/** A job of many phases has the rest on their own pages. */
const MAX_PHASES = 20;

/** Of the result that `waiting` asks about, or else of the job's. */
export function Review({ live, waiting }: { live: LiveJob; waiting?: LivePhase }): ReactNode {
  const { job_id: jobId } = live.job;
  // A phase that only asks has no result of its own: its question is about the job so far.
  const own = waiting && (waiting.attempts > 0 || waiting.reused) ? waiting : undefined;
  const { proof } = own ?? live.job;
  const phases = own
    ? [own]
    : [...live.phases.values()].filter(
        (it) => it === waiting || (it.status === 'completed' && !isRival(it, live.phases)),
      );
  const summaries = phases.filter(({ summary }) => summary);
  const edits = phases.flatMap(({ test_edits = [] }) => test_edits);
  const named = phases.flatMap(({ gates }) =>
    gates.flatMap(({ details }) => details.changed_tests ?? []),
  );
  const changedTests = [...new Set(named.map(String))];
  const round = `${waiting?.phase_id} ${waiting?.question?.attempt}`;

  return (
    <>
      <div className="columns">
        <section aria-label="Summary">
          <h2>What the agent says</h2>
          <div className="card padded">
            {summaries.length === 0 && <p className="muted">No agent has left a summary.</p>}
            {summaries.slice(0, MAX_PHASES).map(({ phase_id, summary }) => (
              <p key={phase_id} className="prose">
                {summaries.length > 1 && <strong>{phase_id}: </strong>}
                {summary}
              </p>
            ))}
            <Others count={summaries.length - MAX_PHASES} />
          </div>
        </section>
        <section aria-label="Evidence">
          <h2>What was checked</h2>
          <div className="card padded">
            {proof && <ProofOf proof={proof} />}
            <Verdicts jobId={jobId} phases={phases.filter(({ gates }) => gates.length > 0)} />
          </div>
        </section>
      </div>
      {(edits.length > 0 || changedTests.length > 0) && (
        <section className="stack" aria-label="Changed tests">
          <h2>Changed tests</h2>
          <div className="card padded">
            <p className="mono prose clipped">{changedTests.join('\n')}</p>
            <TestEdits edits={edits} />
          </div>
        </section>
      )}
      <h2>
        {own && own.attempts > 0
          ? `Changes of ${own.phase_id}, attempt ${own.attempts}`
          : `Changes of ${own?.phase_id ?? live.job.branch ?? 'the job'}`}
      </h2>
      {own ? (
        <PhaseDiff key={round} jobId={jobId} phaseId={own.phase_id} />
      ) : (
        <JobDiff key={round} live={live} wholeBranch />
      )}
    </>
  );
}

function ProofOf({ proof: { status, tests } }: { proof: Proof }): ReactNode {
  if (status === 'unproved') {
    return (
      <p className="verdict">
        <StatusIcon status="not checked" />
        <span>
          <strong>Unproved.</strong> No test fails without the change.
        </span>
      </p>
    );
  }
  return (
    <div className="verdict">
      <StatusIcon status="passed" />
      <div>
        <strong>Proved.</strong> Without the change, {plural(tests.length, 'test')} would fail:
        <p className="mono prose clipped">{tests.join('\n')}</p>
      </div>
    </div>
  );
}

function Verdicts({ jobId, phases }: { jobId: string; phases: LivePhase[] }): ReactNode {
  if (phases.length === 0) return <p className="muted">No gate has judged this work.</p>;
  return (
    <>
      {phases.slice(0, MAX_PHASES).flatMap(({ phase_id, gates }) =>
        gates.map((result, index) => (
          <Link
            key={`${phase_id} ${index}`}
            className="verdict"
            to={phasePath(jobId, phase_id, 'gates')}
          >
            <StatusIcon status={gateStatus(result)} />
            <span>
              <strong className="mono">{result.gate}</strong>
              {phases.length > 1 && ` of ${phase_id}`}: {gateStatus(result)}
              <span className="excerpt">{result.message}</span>
            </span>
          </Link>
        )),
      )}
      <Others count={phases.length - MAX_PHASES} />
    </>
  );
}

function Others({ count }: { count: number }): ReactNode {
  return count > 0 && <p className="muted">And those of {plural(count, 'more phase')}.</p>;
}
