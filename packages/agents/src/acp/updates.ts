import * as z from 'zod';
import type {
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionUpdate,
  ToolCallUpdate,
  ToolKind,
} from '@agentclientprotocol/sdk';
import type { Permissions } from '@helix/model';
import type { Conversation } from '../session/adapter.ts';
import { estimateTokens, type Tokens } from '../session/meter.ts';
import { RecordedUsage } from '../session/recorded-usage.ts';
import { earlierCost, recapOf } from './recap.ts';

/** The protocol has no stable field for tokens. Gemini reports them in this extension. */
const counts = z.object({ input_tokens: z.number(), output_tokens: z.number() });
const reportedTokens = z.object({
  usage: z
    .object({ cachedReadTokens: z.number().catch(0), thoughtTokens: z.number().catch(0) })
    .catch({ cachedReadTokens: 0, thoughtTokens: 0 }),
  _meta: z.object({
    quota: z.object({
      token_count: counts,
      model_usage: z.array(z.object({ model: z.string(), token_count: counts })).catch([]),
    }),
  }),
});

/** Takes what an ACP agent says and asks during a prompt. */
export class Updates {
  readonly #conversation: Conversation;
  readonly #recorded: RecordedUsage;
  readonly #kinds = new Map<string, ToolKind>();
  #readCharacters = 0;
  #writtenCharacters = 0;
  /** Each request is charged for the whole context: the sum of those that are over, and the latest. */
  #context = { sum: 0, latest: 0 };
  #earlierUsd = 0;
  #usd: number | null = null;
  #hasBegun = false;

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
    this.#recorded = new RecordedUsage(conversation.history);
  }

  /** Returns what to send. Until now, the agent has only replayed a session that it loaded. */
  begin(isLoaded: boolean): string {
    const { history, prompt, transcript } = this.#conversation;
    const isRetold = history.resumes !== null && !isLoaded;
    if (isRetold)
      transcript.notice('The agent could not load its session, so it is told what happened there.');
    const text = isRetold ? `${recapOf(history)}\n\n${prompt}` : prompt;
    this.#earlierUsd = earlierCost(history);
    this.#readCharacters = text.length;
    this.#hasBegun = true;
    history.append({ kind: 'prompt', text: prompt });
    transcript.onEvent = (event) => event.kind === 'usage' || history.append(event);
    return text;
  }

  take(update: SessionUpdate): void {
    if (!this.#hasBegun) return;
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
      this.#writtenCharacters += update.content.text.length;
      this.#conversation.transcript.textPiece(update.content.text);
    }
    if (update.sessionUpdate === 'agent_thought_chunk' && update.content.type === 'text') {
      this.#writtenCharacters += update.content.text.length;
    }
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') {
      this.#takeCall(update);
    }
    if (update.sessionUpdate === 'usage_update') {
      this.#context.latest = update.used;
      if (update.cost?.currency === 'USD') this.#takeCost(update.cost.amount);
      this.#read(this.#soFar(), false);
    }
  }

  decide({ toolCall, options }: RequestPermissionRequest): RequestPermissionResponse {
    const { permissions, transcript, mcp } = this.#conversation;
    this.#takeCall(toolCall);
    const kind = this.#kinds.get(toolCall.toolCallId) ?? 'other';
    // The protocol has no kind for a tool of an MCP server, so only its title tells.
    const isGiven =
      Object.keys(mcp).some((name) => toolCall.title?.includes(name)) && kind === 'other';
    const answer = isGiven || allows(permissions, kind) ? 'allow' : 'reject';
    if (answer === 'reject') transcript.denied(toolCall.toolCallId, kind);
    // An "always" may be saved in the user's settings.
    const chosen =
      options.find((option) => option.kind === `${answer}_once`) ??
      options.find((option) => option.kind === `${answer}_always`);
    if (!chosen) return { outcome: { outcome: 'cancelled' } };
    return { outcome: { outcome: 'selected', optionId: chosen.optionId } };
  }

  /** Takes the prompt's response. */
  finish(response: unknown): void {
    const reported = reportedTokens.safeParse(response).data;
    if (!reported) return this.#read(this.#soFar(), true);
    const { token_count: total, model_usage: byModel } = reported._meta.quota;
    const parts = byModel.length > 0 ? byModel : [{ model: null, token_count: total }];
    // These two come only as totals.
    const { cachedReadTokens: cached, thoughtTokens: thoughts } = reported.usage;
    const tokens = parts.map(
      ({ model, token_count: { input_tokens: input, output_tokens: output } }) => ({
        model,
        input,
        cachedInput: cached * (input / (total.input_tokens || 1)),
        output: output + Math.round(thoughts * (output / (total.output_tokens || 1))),
      }),
    );
    this.#read(tokens, true);
  }

  /** The figure is the whole session's, unless the agent has lost count with its process. */
  #takeCost(usd: number): void {
    const { history } = this.#conversation;
    if (usd < this.#earlierUsd) this.#earlierUsd = 0;
    this.#usd = usd - this.#earlierUsd;
    history.append({ kind: 'cost', session: history.id, usd });
  }

  #takeCall({ toolCallId: id, kind, title, status, rawInput, content }: ToolCallUpdate): void {
    const { transcript } = this.#conversation;
    if (kind) this.#kinds.set(id, kind);
    if (!transcript.toolName(id)) {
      this.#writtenCharacters += JSON.stringify(rawInput ?? content ?? '').length;
      transcript.toolCall(id, kind ?? 'other', rawInput ?? title);
      this.#read(this.#soFar(), false);
    }
    if (status !== 'completed' && status !== 'failed') return;
    const output = (content ?? [])
      .map(
        (part) =>
          (part.type === 'content' && part.content.type === 'text' && part.content.text) || '',
      )
      .join('\n');
    this.#readCharacters += output.length;
    this.#context = { sum: this.#context.sum + this.#context.latest, latest: 0 };
    this.#read(this.#soFar(), false);
    transcript.toolResult(id, output, status === 'failed');
  }

  /** The protocol shows nothing of thinking that the model keeps to itself, but the agent's own record does. */
  #soFar(): Tokens[] {
    this.#recorded.readOnce();
    if (this.#recorded.tokens.length > 0) return this.#recorded.tokens;
    const tokens = estimateTokens(this.#readCharacters, this.#writtenCharacters);
    const context = this.#context.sum + this.#context.latest;
    return [{ ...tokens, input: Math.max(tokens.input, context - tokens.output) }];
  }

  #read(tokens: Tokens[], final: boolean): void {
    this.#conversation.meter.read({ tokens, usd: this.#usd, final });
  }
}

function allows({ edit, run }: Permissions, kind: ToolKind): boolean {
  if (['read', 'search', 'think', 'fetch'].includes(kind)) return true;
  if (['edit', 'delete', 'move'].includes(kind)) return edit;
  return kind === 'execute' ? run : edit && run;
}
