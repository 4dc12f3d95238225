import type { Job, Question } from '@helix/client';
import { handOver, type Session } from '../session.ts';
import { commandLine, indent } from '../terminal/format.ts';
import { print } from '../terminal/output.ts';
import { askChoice, askText } from '../terminal/prompt.ts';
import { sideBySide } from '../terminal/side-by-side.ts';

type Asker = (session: Session, job: Job, question: Question, signal: AbortSignal) => Answered;
type Answered = Promise<boolean>;

const HEADINGS: Record<Question['kind'], string> = {
  approval: 'waits for approval',
  escalation: 'needs your help',
  budget: 'waits for more budget',
  secret: 'waits for a secret',
  obstacle: 'found an obstacle outside the task',
  question: 'has a question',
};

export function describeQuestion({ phase_id, kind, message, test_edits = [] }: Question): string[] {
  const edits = sideBySide(test_edits, (process.stdout.columns || 120) - 2).map(
    (line) => line && `  ${line}`,
  );
  return [`Phase ${phase_id} ${HEADINGS[kind]}:`, ...indent(message), ...edits];
}

/** The commands that answer a question. Words in capitals are for the user to fill in. */
export function answerCommands(job: Job, question: Question): string[] {
  const on = (verb: string, ...flags: string[]): string =>
    commandLine(verb, job.job_id, question.phase_id, ...flags);
  const stop = commandLine('stop', job.job_id);
  switch (question.kind) {
    case 'approval':
      return [
        ...(question.test_edits
          ? [`${diffCommand(job, question.phase_id)}    # to see the whole change first`]
          : []),
        on('approve'),
        on('reject', '--message', 'TEXT'),
      ];
    case 'escalation':
      return [
        on('retry', '--message', 'TEXT'),
        `${on('retry', '--from', 'DIR')}    # your fix of: ${pullCommand(job, question.phase_id)}`,
        on('skip'),
        stop,
      ];
    case 'budget': {
      const units = question.budget_unit ? [question.budget_unit] : ['usd', 'tokens'];
      return [...units.map((it) => commandLine('resume', job.job_id, `--budget-${it}`, 'N')), stop];
    }
    case 'question':
      return [commandLine('tell', job.job_id, 'TEXT', '--phase', question.phase_id), stop];
    case 'obstacle':
      return [`${commandLine('resume', job.job_id)}    # to go on all the same`, stop];
    case 'secret':
      return [`${commandLine('resume', job.job_id)}    # in a shell that exports it`, stop];
  }
}

/** The job's own diff has no candidate that has yet to win. */
function diffCommand({ job_id, phases }: Job, phaseId: string): string {
  const isRival = phases.some((it) => it.candidates && phaseId.startsWith(`${it.phase_id}/`));
  return commandLine('diff', job_id, ...(isRival ? ['--phase', phaseId] : []));
}

/** Asks on the terminal and sends the answer. Resolves to false if none was given. */
export const askInPlace: Asker = (session, job, question, signal) => {
  // Both need something of the user's shell, which only a new command can hand over.
  if (question.kind === 'secret' || question.kind === 'obstacle') return Promise.resolve(false);
  print('', ...describeQuestion(question));
  const ask = {
    approval: askApproval,
    escalation: askEscalation,
    budget: askBudget,
    question: askAnswer,
  };
  return ask[question.kind](session, job, question, signal);
};

const askApproval: Asker = async ({ client }, job, { phase_id, attempt, test_edits }, signal) => {
  if (test_edits) print(`To see the whole change: ${diffCommand(job, phase_id)}`);
  if (job.phases.some((phase) => phase.phase_id === phase_id && phase.output_files.length > 0)) {
    print(`To look at it: ${pullCommand(job, phase_id)}`);
  }
  const action = await askChoice(['approve', 'reject', 'later'], signal);
  if (action === null || action === 'later') return false;
  const message = action === 'reject' ? await askText('What should change?', signal) : '';
  if (message === null) return false;
  await client.decide(job.job_id, phase_id, { action, message: message || null, attempt });
  return true;
};

const askEscalation: Asker = async ({ client }, job, { phase_id, attempt }, signal) => {
  const action = await askChoice(['retry', 'skip', 'abort', 'later'], signal);
  if (action === null || action === 'later') return false;
  const message = action === 'retry' ? await askText('Advice for the next attempt:', signal) : '';
  if (message === null) return false;
  await client.decide(job.job_id, phase_id, { action, message: message || null, attempt });
  return true;
};

const askAnswer: Asker = async (session, job, { phase_id: phase, attempt }, signal) => {
  const text = await askText('Your answer, or nothing to give it later:', signal);
  if (!text) return false;
  await session.client.tell(job.job_id, { text, phase, attempt, env: handOver(session) });
  return true;
};

const askBudget: Asker = async (session, job, question, signal) => {
  // A question that was stored without its unit leaves that to the user.
  const unit = question.budget_unit ?? (await askChoice(['usd', 'tokens'], signal));
  if (unit === null) return false;
  for (;;) {
    const name = unit === 'usd' ? 'dollars' : 'tokens';
    const answer = await askText(`New total in ${name}, or nothing to decide later:`, signal);
    if (!answer) return false;
    const total = Number(answer);
    if (!(total > 0) || !(unit === 'usd' ? Number.isFinite : Number.isSafeInteger)(total)) continue;
    await session.client.resume(job.job_id, { [`budget_${unit}`]: total, env: handOver(session) });
    return true;
  }
};

function pullCommand(job: Job, phase: string): string {
  return commandLine('pull', job.job_id, '--phase', phase, '--to', 'DIR');
}
