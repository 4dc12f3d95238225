import type { Job, Question } from '@helix/client';
import { caveatsOf, type JobEvent, narrate } from '@helix/model';
import { escapeMarkdown, inlineCode, truncate } from '@helix/text';
import { isHidden } from '../jobs/graph.ts';
import { JobWatch } from '../jobs/job-watch.ts';
import { findRecord } from '../jobs/lookup.ts';
import { describeCost, table, textBlock } from '../jobs/views/format.ts';
import { jobView } from '../jobs/views/job.ts';
import { type ChatRequestContext, linkTo } from './context.ts';
import type { Started } from './start.ts';

export const NO_JOB = 'This chat has no job.';
export const ONLY_WATCHES =
  'The same words have started this job already, and nothing shows that they were yours. So ' +
  "this chat can watch it, but can't steer it. `/start` runs the request again, as this chat's own.";

const BATCH = 200;
const LINE_CHARACTERS = 300;
/** A reply is held in memory, by HELIX and by the browser. The dashboard shows all of a large job. */
const MAX_LINES = 500;
const MAX_ROWS = 50;
const MAX_FILES = 5;

export async function showProgress(
  context: ChatRequestContext,
  { kind, job }: Started,
): Promise<void> {
  const { reply } = context;
  if (kind === 'busy') {
    reply.say("Nothing was started, since this chat's job has not ended. `/stop` cancels it.");
    return showStatus(context, job);
  }
  if ((await context.chat.read()).onlyWatches) reply.say(ONLY_WATCHES);
  else
    reply.say(
      kind === 'new' ? `Started job ${linkTo(context, job)}.` : 'That was started already.',
    );
  await follow(context, job, 0);
}

/** Tells what happens until the job ends, needs a person, or the reply's time is up. */
export async function follow(
  context: ChatRequestContext,
  job: string,
  after?: number,
): Promise<void> {
  const { api, reply, signal, deadline, chat } = context;
  const known = await chat.read();
  let cursor = after ?? (known.job === job ? known.told : 0);
  let lines = 0;
  const watch = new JobWatch(api.store, job, signal);
  try {
    const past = (await api.store.readRecord(job))?.events;
    if (past === undefined) return reply.say('The job is no longer kept.');
    let isAsked = false;
    while (Date.now() < deadline) {
      const record = await findRecord(api.store, job);
      const events = await api.store.readEvents(job, cursor, BATCH);
      cursor = events.at(-1)?.id ?? cursor;
      isAsked ||= events.some(({ id, name }) => id > past && name === 'phase_waiting');
      for (const line of events.flatMap(lineOf)) if (++lines <= MAX_LINES) reply.write(line);
      await reply.taken();
      if (events.length === BATCH) continue;
      if (isAsked || !['pending', 'running'].includes(record.status)) break;
      await watch.changes(deadline - Date.now());
    }
  } finally {
    watch.close();
  }
  await chat.update((record) => (record.told = record.job === job ? cursor : record.told));
  await showStatus(context, job);
}

export async function showStatus(context: ChatRequestContext, jobId: string): Promise<void> {
  const { api, reply } = context;
  const stored = await api.store.readJob(jobId);
  if (!stored) return reply.say('The job is no longer kept.');
  const job = await jobView(stored, api.files);
  const { completed, total } = job.progress;
  const facts = `Phases done: ${completed} of ${total}. Cost: ${describeCost(job.cost)}.`;
  const questions = job.phases.flatMap(({ question }) => question ?? []).slice(0, MAX_ROWS);
  reply.say(
    `**Job ${linkTo(context, jobId)}: ${job.status}.** ${facts}`,
    phaseTable(job),
    job.error ? textBlock(job.error) : '',
    ...questions.flatMap((question) => ask(job, question, questions.length > 1)),
    nextStep(job),
  );
}

function lineOf(event: JobEvent): string[] {
  const { phase } = event;
  const text = phase !== null && isHidden(phase) ? null : narrate(event);
  if (text === null) return [];
  const short = truncate(text, LINE_CHARACTERS);
  return [`- ${phase === null ? '' : `${inlineCode(phase)} `}${escapeMarkdown(short)}\n`];
}

function phaseTable({ phases }: Job): string {
  const rows = phases.slice(0, MAX_ROWS).map((phase) => {
    const { phase_id, status, gates, output_files: files } = phase;
    const note = phase.note ?? caveatsOf(gates).join(', ');
    const more = files.length > MAX_FILES ? [`${files.length - MAX_FILES} more`] : [];
    const output = [...files.slice(0, MAX_FILES), ...more].join(', ');
    return [phase_id, note ? `${status}: ${note}` : status, output].map(escapeMarkdown);
  });
  if (phases.length > MAX_ROWS) rows.push([`${phases.length - MAX_ROWS} more`, '', '']);
  return table(['Phase', 'Status', 'Output'], rows);
}

function ask(
  { job_id }: Job,
  { phase_id, kind, message }: Question,
  isOneOfMany: boolean,
): string[] {
  const send = (order: string): string =>
    inlineCode(order.replace(' ', isOneOfMany ? ` ${phase_id} ` : ' ').trim());
  const onServer = `\`helix resume ${job_id}\``;
  const answers = {
    approval: `Send ${send('/approve ')} or ${send('/reject WHY')}.`,
    escalation: `Send ${send('/retry ADVICE')} or \`/stop\`.`,
    budget: `A chat can't raise a budget. The operator can, with ${onServer}.`,
    secret: `A chat can't supply a secret. The operator can, with ${onServer}.`,
    question: `Send ${send('/tell ANSWER')}.`,
    obstacle: 'Send `/resume` to go on all the same, or `/stop`.',
  };
  return [`${inlineCode(phase_id)} waits for a person:`, textBlock(message), answers[kind]];
}

function nextStep({ job_id, status, branch, folder, delivery_error }: Job): string {
  switch (status) {
    case 'pending':
    case 'running':
      return 'The job goes on. Send `/status` or `/follow` to hear more, or `/stop`.';
    case 'paused':
      return `\`helix resume ${job_id}\` lets it go on.`;
    case 'waiting':
      return '';
    case 'completed':
      return branch
        ? `The result is the branch ${inlineCode(branch)}.`
        : `The results are in ${inlineCode(folder ?? '')}. \`helix pull ${job_id}\` downloads them.`;
    default:
      if (delivery_error) return 'All the work was accepted. `/retry` redoes only the delivery.';
      return 'Send `/retry` to go on from the accepted results.';
  }
}
