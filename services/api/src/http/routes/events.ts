// A job as server-sent events: each of its events, or its state and then what changes in it.
import { setTimeout as sleep } from 'node:timers/promises';
import type { EventBody } from '@helix/client';
import type { JobEvent } from '@helix/model';
import { JobWatch, restAfter } from '../../jobs/job-watch.ts';
import { findRecord } from '../../jobs/lookup.ts';
import { isoTime, oneLineJson } from '../../jobs/views/format.ts';
import { LiveJob } from '../../jobs/views/live-job.ts';
import { HttpError } from '../../web/http-error.ts';
import { type Call, drained, startStream, write } from '../../web/route.ts';

const BATCH = 200;
/** A large job commits hundreds of times a second, and reading each commit alone would slow it. */
const GATHER = { afterEvents: 20, ms: 25 };
const LIVE_BATCH = 2000;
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
      if (ended || events.length === BATCH) continue;
      if (events.length > 0 && cursor > GATHER.afterEvents)
        await sleep(GATHER.ms, null, { signal: call.signal });
      if (await watch.changes(COMMENT_EVERY_MS)) continue;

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

export async function streamUpdates(call: Call): Promise<void> {
  const { store, files } = call.api;
  const { id } = await findRecord(store, call.param('job'));
  const live = new LiveJob(files);
  let cursor = 0;

  /** It does not wait for the reader, so a slow one holds no copy of the job. */
  async function sendUpdate(): Promise<'last' | 'more'> {
    const stored = await store.readJob(id);
    if (!stored) return 'last';
    while (cursor < stored.job.events) {
      const count = Math.min(LIVE_BATCH, stored.job.events - cursor);
      for (const event of await store.readEvents(id, cursor, count)) live.addEvent(event);
      cursor += count;
    }
    call.response.write(Buffer.from(`data: ${oneLineJson(await live.update(stored))}\n\n`));
    return stored.job.completedAt === null ? 'more' : 'last';
  }

  startStream(call, 'text/event-stream');
  const watch = new JobWatch(store, id, call.signal);
  try {
    for (;;) {
      const began = performance.now();
      const sent = await sendUpdate();
      const rest = restAfter(performance.now() - began);
      await drained(call);
      if (sent === 'last') break;

      await sleep(rest, null, { signal: call.signal });
      while (!(await watch.changes(COMMENT_EVERY_MS))) await write(call, ': alive\n\n');
    }
  } finally {
    watch.close();
  }
  call.response.end();
}
