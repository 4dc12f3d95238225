import type { Question } from '@helix/client';
import type { StoredJob } from '@helix/store';
import { resumeWith } from '../routes/jobs.ts';
import { command } from '../routes/lookup.ts';
import { questionOf } from '../views/job.ts';
import { code } from '../views/markdown.ts';
import type { Exchange } from './exchange.ts';
import { senderName } from './identity.ts';
import { fingerprint } from './messages.ts';
import { follow, NO_JOB, ONLY_WATCHES, showStatus } from './progress.ts';
import type { ChatRecord } from './record.ts';
import { resume } from './start.ts';

type Order = 'approve' | 'reject' | 'retry' | 'resume' | 'stop';

/** `job` is null if there is none to show. */
type Effect = { job: string | null; done: boolean; text: string };

const DONE = { approve: 'Approved', reject: 'Rejected', retry: 'Trying again:' };

/** Carries out an order for the chat's own job, once, however often its message is sent. */
export async function steer(exchange: Exchange, order: Order, argument: string): Promise<void> {
  const { messages, reply, api } = exchange;
  const sent = fingerprint(messages);
  const { job, done, text } = await exchange.chat.update(async (chat): Promise<Effect> => {
    const stored = chat.job === null ? null : await api.store.readJob(chat.job);
    if (!stored) return { job: null, done: false, text: NO_JOB };
    if (chat.onlyWatches) return { job: null, done: false, text: ONLY_WATCHES };
    // A regenerated `/approve` would otherwise answer a later question, which nobody has read.
    if (chat.applied.includes(sent)) {
      return { job: chat.job, done: true, text: 'That was done already.' };
    }
    const effect = await apply(exchange, chat, stored, order, argument);
    // A client that sends no history repeats nothing: each of its commands is a new one.
    if (effect.done && messages.length > 1) chat.applied.push(sent);
    return effect;
  });
  reply.say(text);
  if (job === null) return;
  await (done && order !== 'stop' ? follow(exchange, job) : showStatus(exchange, job));
}

async function apply(
  exchange: Exchange,
  chat: ChatRecord,
  { job, phases }: StoredJob,
  order: Order,
  argument: string,
): Promise<Effect> {
  const { store } = exchange.api;
  const by = senderName(exchange);
  const refusal = (text: string): Effect => ({ job: job.id, done: false, text });

  if (order === 'stop') {
    const stopped = await command(store, { kind: 'stop', jobId: job.id, by });
    return stopped ? { job: job.id, done: true, text: '' } : refusal('The job had ended already.');
  }
  if (order === 'retry' && job.outcome && job.outcome.status !== 'completed') {
    const next = await resume(exchange, chat, job);
    const unused = argument && ' Only a phase that waits takes advice, so yours was not passed on.';
    return { job: next, done: true, text: `Going on from the accepted results.${unused}` };
  }

  const questions = phases.flatMap(({ record }) => questionOf(record) ?? []);
  if (order === 'resume') {
    // The same command lifts a pause, which is the operator's to lift.
    if (job.paused) return refusal('The operator has paused the job.');
    if (!questions.some(({ kind }) => kind === 'obstacle')) {
      return refusal('No phase is waiting for `/resume`.');
    }
    await resumeWith(exchange.api, job.id, { by, budget: null, env: exchange.input.helix_env });
    return { job: job.id, done: true, text: 'Going on all the same.' };
  }
  const fitting = questions.filter(({ actions }) => actions.includes(order));
  // A phase that is named but doesn't wait must not turn into a remark on another one.
  const [named] = phases
    .map(({ record }) => record.id)
    .filter((id) => `${argument} `.replace(/\s/g, ' ').startsWith(`${id} `))
    .sort((a, b) => b.length - a.length);
  const [question, another] = fitting.filter(({ phase_id }) => (named ?? phase_id) === phase_id);
  if (!question) {
    return refusal(`${named ? `${code(named)} is not` : 'No phase is'} waiting for \`/${order}\`.`);
  }
  if (another) return refusal(askWhich(order, fitting));

  const message = argument.slice(named?.length ?? 0).trim() || null;
  const phase = question.phase_id;
  await command(store, {
    kind: 'decide',
    jobId: job.id,
    phase,
    action: order,
    message,
    tree: null,
    by,
  });
  return { job: job.id, done: true, text: `${DONE[order]} ${code(phase)}.` };
}

function askWhich(order: Order, questions: Question[]): string {
  const choices = questions.map(({ phase_id }) => code(`/${order} ${phase_id}`));
  return `Several phases wait. Send one of: ${choices.join(', ')}.`;
}
