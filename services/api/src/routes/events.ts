import type { EventBody } from '@helix/client';
import type { JobEvent } from '@helix/model';
import { HttpError } from '../http/http-error.ts';
import type { Call } from '../http/route.ts';
import { startStream, write } from '../http/sending.ts';
import { isoTime, oneLineJson } from '../views/figures.ts';
import { JobWatch } from './job-watch.ts';
import { findRecord } from './lookup.ts';

const BATCH = 200;
const COMMENT_EVERY_MS = 10_000;
const LAST_EVENTS = new Set(['job_completed', 'job_failed', 'job_cancelled']);

export async function streamEvents(call: Call<{ after?: number }>): Promise<void> {
  const { store } = call.api;
  const job = await findRecord(store, call.param('job'));
  let cursor = Math.min(lastSeen(call), job.events);

  startStream(call, 'text/event-stream');
  const comment = (): void => {
    if (!call.response.writableNeedDrain) call.response.write(': alive\n\n');
  };
  comment();
  const timer = setInterval(comment, COMMENT_EVERY_MS);
  const watch = new JobWatch(store, job.id, call.signal);
  try {
    let ended = job.completedAt !== null && cursor === job.events;
    while (!ended) {
      const events = await store.readEvents(job.id, cursor, BATCH);
      const last = events.findIndex(({ name }) => LAST_EVENTS.has(name));
      ended = last >= 0;
      if (ended) events.length = last + 1;
      cursor = events.at(-1)?.id ?? cursor;
      if (events.length > 0) await write(call, events.map((e) => format(job.id, e)).join(''));
      if (ended || events.length === BATCH || (await watch.changes(COMMENT_EVERY_MS))) continue;

      // Nothing announces that a job was removed.
      const record = await store.readRecord(job.id);
      ended = !record || (record.completedAt !== null && cursor >= record.events);
    }
  } finally {
    clearInterval(timer);
    watch.close();
  }
  call.response.end();
}

function lastSeen({ request, input }: Call<{ after?: number }>): number {
  const header = request.get('last-event-id');
  if (!header) return input.after ?? 0;
  if (/^\d+$/.test(header)) return Number(header);
  throw new HttpError(422, `Last-Event-ID must be the number of an event, not "${header}".`);
}

function format(jobId: string, { id, name, phase, at, data }: JobEvent): string {
  const body: EventBody = {
    ...data,
    event_type: name,
    job_id: jobId,
    phase_id: phase,
    timestamp: isoTime(at),
    data,
  };
  return `id: ${id}\nevent: ${name}\ndata: ${oneLineJson(body)}\n\n`;
}
