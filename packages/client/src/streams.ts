import { readEventStream } from '@helix/text';
import type { Connection } from './connection.ts';
import { RefusedError, UnreachableError } from './errors.ts';
import type {
  ChatRequest,
  EventBody,
  JobEvent,
  JobStatus,
  JobSummary,
  JobUpdate,
} from './schemas/index.ts';

export interface FollowOptions {
  /** The id of the last event that the caller has seen. */
  after?: number;
  signal?: AbortSignal;
  /** How long to keep trying once the connection is lost. The default is a minute. */
  retryForMs?: number;
  /** Called before each new try. The next one starts when its promise has resolved. */
  onDisconnect?: (error: Error) => void | Promise<void>;
}

const LAST_EVENTS = new Set(['job_completed', 'job_failed', 'job_cancelled']);
/** The server sends a comment every 10 s, so a longer silence is a dead connection. */
const SILENCE_MS = 35_000;

export function hasEnded(status: JobStatus): boolean {
  return LAST_EVENTS.has(`job_${status}`);
}

/** Yields each of a job's events once, in order, across lost connections, until the job ends. */
export async function* followJob(
  connection: Connection,
  jobId: string,
  { after = 0, signal, retryForMs = 60_000, onDisconnect }: FollowOptions,
): AsyncGenerator<JobEvent> {
  const id = encodeURIComponent(jobId);
  let lostAt: number | null = null;
  for (;;) {
    try {
      for await (const message of subscribe(connection, `/helix/stream/${id}`, after, signal)) {
        lostAt = null;
        if (!message) continue;
        const { event_type, job_id, phase_id, timestamp, data } = JSON.parse(
          message.data,
        ) as EventBody;
        const event = { id: Number(message.id), event_type, job_id, phase_id, timestamp, data };
        after = event.id;
        yield event;
        if (LAST_EVENTS.has(event.event_type)) return;
      }
      // A stream also ends without a last event if the caller had seen that one already.
      const job = await connection.json<JobSummary>('GET', `/helix/jobs/${id}`, { signal });
      if (job.completed_at !== null && job.last_event_id <= after) return;
      throw new UnreachableError(connection.url, 'the event stream ended early');
    } catch (error) {
      lostAt ??= Date.now();
      const lostFor = Date.now() - lostAt;
      if (!isTransient(error) || lostFor >= retryForMs) throw error;
      await onDisconnect?.(error);
      await new Promise((resolve) => setTimeout(resolve, Math.min(100 + lostFor / 2, 2000)));
    }
  }
}

export async function* watchJob(
  connection: Connection,
  path: string,
  signal: AbortSignal | undefined,
): AsyncGenerator<JobUpdate> {
  for await (const message of subscribe(connection, path, 0, signal)) {
    if (message) yield JSON.parse(message.data) as JobUpdate;
  }
}

function isTransient(error: unknown): error is Error {
  return (
    error instanceof UnreachableError || (error instanceof RefusedError && error.status >= 500)
  );
}

async function* subscribe(
  connection: Connection,
  path: string,
  after: number,
  callerSignal: AbortSignal | undefined,
): ReturnType<typeof readEventStream> {
  callerSignal?.throwIfAborted();
  const controller = new AbortController();
  const forward = (): void => controller.abort(callerSignal?.reason);
  const giveUp = (): void => controller.abort(new UnreachableError(connection.url, 'it is silent'));
  callerSignal?.addEventListener('abort', forward);
  let timer = setTimeout(giveUp, SILENCE_MS);
  async function* watched(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      // The time that the caller takes over an event is not the server's silence.
      clearTimeout(timer);
      yield chunk;
      timer = setTimeout(giveUp, SILENCE_MS);
    }
  }
  try {
    const headers = { accept: 'text/event-stream', 'last-event-id': String(after) };
    const body = await connection.open('GET', path, { headers, signal: controller.signal });
    yield* readEventStream(watched(body));
  } finally {
    clearTimeout(timer);
    callerSignal?.removeEventListener('abort', forward);
  }
}

export interface ChatOptions {
  /** The same for all requests of one conversation. */
  chatId: string;
  signal?: AbortSignal;
}

interface Chunk {
  choices?: { delta: { content?: string } }[];
  error?: { message: string };
}

export async function* streamChat(
  connection: Connection,
  request: ChatRequest,
  { chatId, signal }: ChatOptions,
): AsyncGenerator<string> {
  const body = await connection.open('POST', '/v1/chat/completions', {
    json: { ...request, stream: true },
    headers: { 'x-helix-chat-id': chatId },
    signal,
  });
  for await (const message of readEventStream(body)) {
    if (!message) continue;
    if (message.data === '[DONE]') return;
    const { choices, error } = JSON.parse(message.data) as Chunk;
    if (error) throw new RefusedError(502, error.message);
    const piece = choices?.[0]?.delta.content;
    if (piece) yield piece;
  }
  throw new UnreachableError(connection.url, 'the reply broke off');
}
