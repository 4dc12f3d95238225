import type { Job, Question } from '@helix/client';
import { type JobEvent, narrate } from '@helix/model';
import { JobWatch } from '../routes/job-watch.ts';
import { findRecord } from '../routes/lookup.ts';
import { describeCost } from '../views/figures.ts';
import { isHidden } from '../views/graph.ts';
import { jobView } from '../views/job.ts';
import { code, fenced, inline, table } from '../views/markdown.ts';
import { type Exchange, linkTo } from './exchange.ts';
import type { Started } from './start.ts';

export const NO_JOB = 'This chat has no job.';
export const ONLY_WATCHES =
  'The same words have started this job already, and nothing shows that they were yours. So ' +
  "this chat can watch it, but can't steer it. `/start` runs the request again, as this chat's own.";

const BATCH = 200;
const LINE_CHARACTERS = 300;
/** A reply is held in memory, by HELIX and by the browser. The dashboard shows all of a large job. */
const MOST_LINES = 500;
const MOST_ROWS = 50;
const MOST_FILES = 5;

export async function showProgress(exchange: Exchange, { kind, job }: Started): Promise<void> {
  const { reply } = exchange;
  if (kind === 'busy') {
    reply.say("Nothing was started, since this chat's job has not ended. `/stop` cancels it.");
    return showStatus(exchange, job);
  }
  if ((await exchange.chat.read()).onlyWatches) reply.say(ONLY_WATCHES);
  else
    reply.say(
      kind === 'new' ? `Started job ${linkTo(exchange, job)}.` : 'That was started already.',
    );
  await follow(exchange, job, 0);
}

/** Tells what happens until the job ends, needs a person, or the reply's time is up. */
export async function follow(exchange: Exchange, job: string, after?: number): Promise<void> {
  const { api, reply, signal, deadline, chat } = exchange;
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
      for (const line of events.flatMap(lineOf)) if (++lines <= MOST_LINES) reply.write(line);
      await reply.taken();
      if (events.length === BATCH) continue;
      if (isAsked || !['pending', 'running'].includes(record.status)) break;
      await watch.changes(deadline - Date.now());
    }
  } finally {
    watch.close();
  }
  await chat.update((record) => (record.told = record.job === job ? cursor : record.told));
  await showStatus(exchange, job);
}

export async function showStatus(exchange: Exchange, jobId: string): Promise<void> {
  const { api, reply } = exchange;
  const stored = await api.store.readJob(jobId);
  if (!stored) return reply.say('The job is no longer kept.');
  const job = await jobView(stored, api.files);
  const { completed, total } = job.progress;
  const facts = `Phases done: ${completed} of ${total}. Cost: ${describeCost(job.cost)}.`;
  const questions = job.phases.flatMap(({ question }) => question ?? []).slice(0, MOST_ROWS);
  reply.say(
    `**Job ${linkTo(exchange, jobId)}: ${job.status}.** ${facts}`,
    phaseTable(job),
    job.error ? fenced(job.error) : '',
    ...questions.flatMap((question) => ask(job, question, questions.length > 1)),
    nextStep(job),
  );
}

function lineOf(event: JobEvent): string[] {
  const { phase } = event;
  const text = phase !== null && isHidden(phase) ? null : narrate(event);
  if (text === null) return [];
  const short = text.length > LINE_CHARACTERS ? `${text.slice(0, LINE_CHARACTERS)}…` : text;
  return [`- ${phase === null ? '' : `${code(phase)} `}${inline(short)}\n`];
}

function phaseTable({ phases }: Job): string {
  const rows = phases.slice(0, MOST_ROWS).map((phase) => {
    const { phase_id, status, gates, output_files: files } = phase;
    const unchecked = gates.flatMap((it) => (it.unchecked ? `${it.gate} not checked` : []));
    const note = phase.note ?? unchecked.join(', ');
    const more = files.length > MOST_FILES ? [`${files.length - MOST_FILES} more`] : [];
    const output = [...files.slice(0, MOST_FILES), ...more].join(', ');
    return [phase_id, note ? `${status}: ${note}` : status, output].map(inline);
  });
  if (phases.length > MOST_ROWS) rows.push([`${phases.length - MOST_ROWS} more`, '', '']);
  return table(['Phase', 'Status', 'Output'], rows);
}

function ask(
  { job_id }: Job,
  { phase_id, kind, message }: Question,
  isOneOfMany: boolean,
): string[] {
  const send = (order: string): string =>
    code(order.replace(' ', isOneOfMany ? ` ${phase_id} ` : ' ').trim());
  const onServer = `\`helix resume ${job_id}\``;
  const answers = {
    approval: `Send ${send('/approve ')} or ${send('/reject WHY')}.`,
    escalation: `Send ${send('/retry ADVICE')} or \`/stop\`.`,
    budget: `A chat can't raise a budget. The operator can, with ${onServer}.`,
    secret: `A chat can't supply a secret. The operator can, with ${onServer}.`,
    obstacle: 'Send `/resume` to go on all the same, or `/stop`.',
  };
  return [`${code(phase_id)} waits for a person:`, fenced(message), answers[kind]];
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
        ? `The result is the branch ${code(branch)}.`
        : `The results are in ${code(folder ?? '')}. \`helix pull ${job_id}\` downloads them.`;
    default:
      if (delivery_error) return 'All the work was accepted. `/retry` redoes only the delivery.';
      return 'Send `/retry` to go on from the accepted results.';
  }
}
