import * as z from 'zod';
import type { Conversation, Outcome } from '../session/adapter.ts';
import { outcomeOfFailure } from '../session/api-failure.ts';
import { outcomeOfExit, type ProgramEnd } from '../session/program.ts';
import { SessionRecords } from '../session/record-sources.ts';
import { RecordedUsage } from '../session/recorded-usage.ts';

const count = z.number().catch(0);
const counts = z.object({
  input_tokens: count,
  output_tokens: count,
  cached: count,
  total_tokens: count,
});
const failure = z.object({ type: z.string().catch(''), message: z.string().catch('') });

const result = z.object({
  type: z.literal('result'),
  status: z.string(),
  error: failure.optional(),
  stats: counts.extend({ models: z.record(z.string(), counts).catch({}) }).optional(),
});

const geminiEvent = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message'), role: z.literal('assistant'), content: z.string() }),
  z.object({
    type: z.literal('tool_use'),
    tool_id: z.string(),
    tool_name: z.string(),
    parameters: z.unknown(),
  }),
  z.object({
    type: z.literal('tool_result'),
    tool_id: z.string(),
    status: z.string(),
    output: z.string().optional(),
    error: failure.optional(),
  }),
  z.object({ type: z.literal('error'), message: z.string() }),
  result,
]);

/** It gives up with one of these, and then reports a success. */
const GAVE_UP = /^(Loop detected|Maximum session turns|Agent execution stopped)/;

const DENIALS = ['tool_not_registered', 'policy_violation', 'path_not_in_workspace'];

/** A failed request makes it exit with the HTTP status, of which only the low byte is left. */
const HTTP_STATUSES = [400, 401, 402, 403, 404, 408, 429, 500, 502, 503, 504];
const EXIT_NO_LOGIN = 41;
const EXIT_BAD_SETTINGS = 52;

/** Turns Gemini's events into the transcript, the usage and the outcome. */
export class GeminiReader {
  readonly usage: RecordedUsage;
  readonly #loginAdvice: string;
  #lastError: string | null = null;
  readonly #conversation: Conversation;
  #result: z.infer<typeof result> | null = null;

  constructor(conversation: Conversation, loginAdvice: string) {
    this.#loginAdvice = loginAdvice;
    this.usage = new RecordedUsage(new SessionRecords(conversation.history));
    this.#conversation = conversation;
  }

  take(line: unknown): boolean {
    const { transcript } = this.#conversation;
    const event = geminiEvent.safeParse(line).data;
    switch (event?.type) {
      case 'message':
        transcript.textPiece(event.content);
        break;
      case 'tool_use':
        transcript.toolCall(event.tool_id, event.tool_name, event.parameters);
        break;
      case 'tool_result': {
        const { tool_id: id, output, error } = event;
        transcript.toolResult(id, output ?? error?.message ?? '', event.status !== 'success');
        if (error && DENIALS.includes(error.type)) transcript.denied(id, 'tool');
        break;
      }
      case 'error':
        this.#lastError = event.message;
        transcript.notice(event.message);
        break;
      case 'result':
        this.#takeResult(event);
        return true;
      case undefined:
    }
    return false;
  }

  outcome({ exit, clean, stderr }: ProgramEnd): Outcome {
    const answer = this.#conversation.transcript.endText();
    if (this.#lastError && GAVE_UP.test(this.#lastError))
      return { kind: 'failed', reason: this.#lastError };
    if (this.#result?.status === 'success' && clean) return { kind: 'done', answer };
    const code = exit.kind === 'exited' ? exit.code : null;
    const cause = this.#result && (this.#result.error?.message ?? this.#lastError);
    const message = cause ?? stderr.split('\n').slice(-3).join(' ');
    if (code === EXIT_BAD_SETTINGS) return { kind: 'misconfigured', reason: message };
    const status =
      code === EXIT_NO_LOGIN ? 401 : (HTTP_STATUSES.find((http) => http % 256 === code) ?? null);
    if (status === null && cause === null) return outcomeOfExit(exit, stderr);
    return outcomeOfFailure({ status, message }, this.#loginAdvice);
  }

  #takeResult(event: z.infer<typeof result>): void {
    this.#result = event;
    this.#conversation.transcript.endText();
    if (!event.stats) return;
    const parts: [string | null, z.infer<typeof counts>][] = Object.entries(event.stats.models);
    if (parts.length === 0) parts.push([null, event.stats]);
    const tokens = parts.map(([model, used]) => ({
      model,
      input: used.input_tokens,
      cachedInput: used.cached,
      // Its count of the output leaves out the thinking.
      output: Math.max(used.output_tokens, used.total_tokens - used.input_tokens),
    }));
    this.#conversation.meter.read({ tokens, final: true });
  }
}
