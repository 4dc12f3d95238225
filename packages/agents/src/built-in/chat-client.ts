import * as z from 'zod';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Dispatcher, request } from 'undici';
import { type Conversation, REQUEST_RETRIES } from '../session/adapter.ts';
import { type ApiFailure, retryAfter } from '../session/api-failure.ts';
import { parseJson } from '../session/json.ts';
import { content, joinChunks } from './chunks.ts';
import { dispatcherFor } from './dispatcher.ts';

const DEFAULT_BASE_URL = 'https://api.openai.com/v1';
const FIRST_DELAY_MS = 500;
/** A longer wait is left to the scheduler, where it holds no worker. */
const MAX_DELAY_MS = 5000;

const toolCall = z.looseObject({
  // Some servers give none, and a result has to name its call.
  id: z
    .string()
    .min(1)
    .catch(() => randomUUID()),
  function: z.looseObject({ name: z.string(), arguments: z.unknown() }),
});

// Loose, since some servers need their own fields of a message back, such as its reasoning.
const message = z.looseObject({
  content: content.nullish(),
  tool_calls: z.array(toolCall).nullish(),
});

const choice = z.object({ message, finish_reason: z.string().nullish() });

const completion = z.object({
  model: z.string().nullish(),
  choices: z.tuple([choice], choice),
  usage: z
    .object({
      prompt_tokens: z.number(),
      completion_tokens: z.number(),
      prompt_tokens_details: z.object({ cached_tokens: z.number().nullish() }).nullish(),
      cost: z.number().nullish(),
      is_byok: z.boolean().catch(false),
      cost_details: z.object({ upstream_inference_cost: z.number() }).nullable().catch(null),
    })
    .nullish()
    .catch(null),
});

/** The right server, at a bad moment. */
const noChoices = z.object({ choices: z.tuple([]).nullable() });

const errorBody = z.object({
  error: z.union([
    z.string().transform((text) => ({ message: text, code: null })),
    z.object({ message: z.string().catch('an error'), code: z.number().nullable().catch(null) }),
  ]),
});

export type Completion = z.infer<typeof completion>;
export type Reply = { completion: Completion } | { failure: ApiFailure };

/** Asks a chat completions server, with a few quick retries. */
export class ChatClient {
  readonly #conversation: Conversation;
  readonly #url: URL;
  readonly #dispatcher: Dispatcher;

  constructor(conversation: Conversation) {
    const base = conversation.agent.baseUrl ?? DEFAULT_BASE_URL;
    this.#conversation = conversation;
    this.#url = new URL(base);
    this.#url.pathname = `${this.#url.pathname.replace(/\/+$/, '')}/chat/completions`;
    this.#dispatcher = dispatcherFor(this.#url, conversation.workdir.env);
  }

  async complete(body: string): Promise<Reply> {
    const { signal, transcript } = this.#conversation;
    for (let retries = 0; ; retries++) {
      const reply = await this.#send(body);
      if ('completion' in reply || retries === REQUEST_RETRIES || signal.aborted) return reply;
      const { status, until, message: reason } = reply.failure;
      const delay = until ? until - Date.now() : FIRST_DELAY_MS * 2 ** retries;
      const passing = status === 408 || status === 429 || (status ?? 0) >= 500;
      if (!passing || delay > MAX_DELAY_MS) return reply;
      transcript.notice(`A request failed (${reason}). Trying again.`);
      await sleep(Math.max(delay, 0), null, { signal }).catch(() => null);
    }
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  async #send(body: string): Promise<Reply> {
    const { apiKey, signal } = this.#conversation;
    try {
      const response = await request(this.#url, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          ...(apiKey !== null && { authorization: `Bearer ${apiKey.trim()}` }),
        },
        body,
        signal,
        dispatcher: this.#dispatcher,
        // A local model can think for longer than these defaults. `idle_timeout` is the limit.
        headersTimeout: 0,
        bodyTimeout: 0,
      });
      const isStream = String(response.headers['content-type']).startsWith('text/event-stream');
      const text = isStream
        ? JSON.stringify(await joinChunks(response.body, this.#conversation))
        : await response.body.text();
      this.#conversation.resetIdleTimer();
      return readReply(response.statusCode, text, response.headers['retry-after']);
    } catch (error) {
      const { message: why, code } = error as NodeJS.ErrnoException;
      const message = `${this.#url.origin} could not be reached: ${why || code}`;
      return { failure: { status: 503, message } };
    }
  }
}

function readReply(status: number, text: string, wait: string | string[] | undefined): Reply {
  const json = parseJson(text);
  const error = errorBody.safeParse(json).data?.error;
  const parsed = completion.safeParse(json);
  if (status < 300 && !error && parsed.success) return { completion: parsed.data };
  if (status < 400 && !error && !noChoices.safeParse(json).success) {
    return { failure: { status: 404, message: 'the answer is no chat completion' } };
  }
  // OpenRouter reports some failures inside a 200.
  const actual = status < 400 ? (error?.code ?? 502) : status;
  const until = typeof wait === 'string' ? retryAfter(wait, Date.now()) : null;
  const message = `HTTP ${actual}: ${error?.message ?? text.slice(0, 300)}`;
  return { failure: { status: actual, message, until } };
}
