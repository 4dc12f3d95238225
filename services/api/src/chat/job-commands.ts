import type { Question } from '@helix/client';
import { MAX_MESSAGE_CHARACTERS } from '@helix/model';
import type { StoredJob } from '@helix/store';
import { inlineCode, plural } from '@helix/text';
import { resumeWith, sendCommand } from '../jobs/commands.ts';
import { questionOf } from '../jobs/views/job.ts';
import type { ChatRequestContext } from './context.ts';
import { senderName } from './identity.ts';
import { fingerprint } from './messages.ts';
import { follow, NO_JOB, ONLY_WATCHES, showStatus } from './progress.ts';
import type { ChatRecord } from './record.ts';
import { resume } from './start.ts';

type JobCommand = 'approve' | 'reject' | 'retry' | 'tell' | 'resume' | 'stop';

/** `job` is null if there is none to show. */
type Effect = { job: string | null; done: boolean; text: string };

const DONE = { approve: 'Approved', reject: 'Rejected', retry: 'Trying again:' };

/** Carries out a command for the chat's own job, once, however often its message is sent. */
export async function applyJobCommand(
  context: ChatRequestContext,
  command: JobCommand,
  argument: string,
): Promise<void> {
  const { messages, reply, api } = context;
  const sent = fingerprint(messages);
  const { job, done, text } = await context.chat.update(async (chat): Promise<Effect> => {
    const stored = chat.job === null ? null : await api.store.readJob(chat.job);
    if (!stored) return { job: null, done: false, text: NO_JOB };
    if (chat.onlyWatches) return { job: null, done: false, text: ONLY_WATCHES };
    // A regenerated `/approve` would otherwise answer a later question, which nobody has read.
    if (chat.applied.includes(sent)) {
      return { job: chat.job, done: true, text: 'That was done already.' };
    }
    const effect = await apply(context, chat, stored, command, argument);
    // A client that sends no history repeats nothing: each of its commands is a new one.
    if (effect.done && messages.length > 1) chat.applied.push(sent);
    return effect;
  });
  reply.say(text);
  if (job === null) return;
  await (done && command !== 'stop' ? follow(context, job) : showStatus(context, job));
}

async function apply(
  context: ChatRequestContext,
  chat: ChatRecord,
  { job, phases }: StoredJob,
  command: JobCommand,
  argument: string,
): Promise<Effect> {
  const { store } = context.api;
  const by = senderName(context);
  const refusal = (text: string): Effect => ({ job: job.id, done: false, text });

  if (command === 'stop') {
    const stopped = await sendCommand(store, { kind: 'stop', jobId: job.id, by });
    return stopped ? { job: job.id, done: true, text: '' } : refusal('The job had ended already.');
  }
  if (command === 'retry' && job.outcome && job.outcome.status !== 'completed') {
    const next = await resume(context, chat, job);
    const unused = argument && ' Only a phase that waits takes advice, so yours was not passed on.';
    return { job: next, done: true, text: `Going on from the accepted results.${unused}` };
  }

  const questions = phases.flatMap(({ record }) => questionOf(record) ?? []);
  if (command === 'resume') {
    // The same command lifts a pause, which is the operator's to lift.
    if (job.paused) return refusal('The operator has paused the job.');
    if (!questions.some(({ kind }) => kind === 'obstacle')) {
      return refusal('No phase is waiting for `/resume`.');
    }
    await resumeWith(context.api, job.id, {
      by,
      isAdmin: context.caller.role === 'admin',
      budget: null,
      env: context.input.helix_env,
    });
    return { job: job.id, done: true, text: 'Going on all the same.' };
  }
  // A phase that is named but doesn't wait must not turn into a remark on another one.
  const asking = questions.flatMap(({ kind, phase_id }) => (kind === 'question' ? phase_id : []));
  // But "review the commas" is an answer, even where there is a phase named review.
  const isAnswer = (id: string): boolean =>
    command === 'tell' && asking.length > 0 && !asking.includes(id);
  const words = `${argument} `.replace(/\s/g, ' ');
  const [named] = phases
    .map(({ record }) => record.id)
    .filter((id) => words.startsWith(`${id}: `) || (words.startsWith(`${id} `) && !isAnswer(id)))
    .sort((a, b) => b.length - a.length);
  const message = (named ? argument.slice(named.length + 1) : argument).trim() || null;
  if (command === 'tell') {
    if (message === null) return refusal('Say what the agent should hear: `/tell TEXT`.');
    if (message.length > MAX_MESSAGE_CHARACTERS)
      return refusal(`A message may have ${plural(MAX_MESSAGE_CHARACTERS, 'character')}.`);
    await sendCommand(store, {
      kind: 'tell',
      jobId: job.id,
      phase: named ?? null,
      text: message,
      by,
    });
    return { job: job.id, done: true, text: 'The agent will go on with your message.' };
  }
  const fitting = questions.filter(({ actions }) => actions.includes(command));
  const [question, another] = fitting.filter(({ phase_id }) => (named ?? phase_id) === phase_id);
  if (!question) {
    return refusal(
      `${named ? `${inlineCode(named)} is not` : 'No phase is'} waiting for \`/${command}\`.`,
    );
  }
  if (another) return refusal(askWhich(command, fitting));

  const phase = question.phase_id;
  await sendCommand(store, {
    kind: 'decide',
    jobId: job.id,
    phase,
    action: command,
    message,
    tree: null,
    by,
  });
  return { job: job.id, done: true, text: `${DONE[command]} ${inlineCode(phase)}.` };
}

function askWhich(command: JobCommand, questions: Question[]): string {
  const choices = questions.map(({ phase_id }) => inlineCode(`/${command} ${phase_id}`));
  return `Several phases wait. Send one of: ${choices.join(', ')}.`;
}
