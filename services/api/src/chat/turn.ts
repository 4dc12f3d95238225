import { randomBytes } from 'node:crypto';
import { StringDecoder } from 'node:string_decoder';
import type { StoredJob } from '@helix/store';
import { sendCommand } from '../jobs/commands.ts';
import { JobWatch } from '../jobs/job-watch.ts';
import { findJob } from '../jobs/lookup.ts';
import { questionOf } from '../jobs/views/job.ts';
import { HttpError } from '../web/http-error.ts';
import type { ChatRequestContext } from './context.ts';
import type { Message } from './messages.ts';
import { submit } from './start.ts';
import { planTurn } from './turn-plan.ts';

/** Nothing announces that a log has grown, and workers send theirs this often. */
const POLL_MS = 100;
const READ_BYTES = 256 * 1024;
/** Workers that have just been started need a moment to say which agents they have. */
const HOLD_TIMEOUT_MS = 3000;

/** The turn was cancelled: by `/stop`, by a newer message, or because another of its readers left. */
export class TurnStoppedError extends HttpError {
  constructor() {
    super(502, 'The consultant could not answer. It was stopped.');
  }
}

/** Has the consultant answer these messages, in a job that no list shows. Returns its id. */
export async function startTurn(context: ChatRequestContext, messages: Message[]): Promise<string> {
  const plan = await planTurn(context.api, messages);
  const job = randomBytes(6).toString('hex');
  await context.chat.update(async (chat) => {
    if (chat.turn !== null) await cancel(context, chat.turn);
    const project = { plan, warnings: [], key: job, folder: null };
    await submit(context, { jobId: job, project, listed: false });
    chat.turn = job;
  });
  return job;
}

export function stopTurn(context: ChatRequestContext): Promise<void> {
  return context.chat.update(async (chat) => {
    if (chat.turn !== null) await cancel(context, chat.turn);
    chat.turn = null;
  });
}

/** Writes the turn's words into the reply as they come. Returns them all, or null if time is up. */
export async function relayTurn(context: ChatRequestContext, job: string): Promise<string | null> {
  const forget = (): Promise<unknown> =>
    context.chat.update((chat) => (chat.turn = chat.turn === job ? null : chat.turn));
  try {
    const text = await relay(context, job);
    if (text !== null) await forget();
    return text;
  } catch (error) {
    // The user has left, or the turn is stuck: either way nobody would read what it costs.
    await cancel(context, job);
    await forget();
    throw error;
  }
}

async function relay(context: ChatRequestContext, job: string): Promise<string | null> {
  const { api, reply, signal, deadline } = context;
  const watch = new JobWatch(api.store, job, signal);
  const logs = new Map<string, { offset: number; decoder: StringDecoder }>();
  let text = '';
  let unheldAt = Date.now();
  try {
    let stored = await findJob(api.store, job);
    for (;;) {
      // A turn that lost its worker has a further run, and that a log of its own.
      for (const { token } of stored.runs) {
        const log = logs.get(token) ?? { offset: 0, decoder: new StringDecoder() };
        logs.set(token, log);
        for (let full = true; full;) {
          const bytes = await api.files.readLog(job, `${token}.text`, log.offset, READ_BYTES);
          if (bytes.length === 0) break;
          full = bytes.length === READ_BYTES;
          const piece = (log.offset === 0 && text ? '\n\n' : '') + log.decoder.write(bytes);
          log.offset += bytes.length;
          text += piece;
          reply.write(piece);
          await reply.taken();
        }
      }
      if (stored.job.outcome?.status === 'cancelled') throw new TurnStoppedError();
      const hold = Object.values(stored.job.holds)[0];
      if (hold === undefined) unheldAt = Date.now();
      const error = Date.now() > unheldAt + HOLD_TIMEOUT_MS ? hold : errorOf(stored);
      if (error) throw new HttpError(502, `The consultant could not answer. ${error}`);
      if (stored.job.outcome) break;
      if (Date.now() >= deadline) return null;
      if (await watch.changes(POLL_MS)) stored = await findJob(api.store, job);
    }
    for (const { usage } of stored.runs) if (usage) reply.count(usage);
    return text;
  } finally {
    watch.close();
  }
}

function errorOf({ phases: [phase] }: StoredJob): string | undefined {
  const stage = phase?.record.stage;
  if (stage?.name === 'failed') return stage.error;
  return phase && questionOf(phase.record)?.message;
}

async function cancel({ api, caller }: ChatRequestContext, jobId: string): Promise<void> {
  if ((await api.store.readRecord(jobId))?.outcome !== null) return;
  await sendCommand(api.store, { kind: 'stop', jobId, by: caller.name });
}
