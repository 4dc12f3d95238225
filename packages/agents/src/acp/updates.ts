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

/** The protocol has no stable field for tokens. Gemini reports them in this extension. */
const reportedTokens = z.object({
  quota: z.object({
    token_count: z.object({ input_tokens: z.number(), output_tokens: z.number() }),
  }),
});

/** Takes what an ACP agent says and asks during a prompt. */
export class Updates {
  readonly #conversation: Conversation;
  readonly #kinds = new Map<string, ToolKind>();
  #readCharacters: number;
  #writtenCharacters = 0;
  #contextTokens = 0;
  #usd: number | null = null;

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
    this.#readCharacters = conversation.prompt.length;
  }

  take(update: SessionUpdate): void {
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
      this.#writtenCharacters += update.content.text.length;
      this.#conversation.transcript.textPiece(update.content.text);
    }
    if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') {
      this.#takeCall(update);
    }
    if (update.sessionUpdate === 'usage_update') {
      this.#contextTokens = Math.max(this.#contextTokens, update.used);
      if (update.cost?.currency === 'USD') this.#usd = update.cost.amount;
      this.#read(this.#estimate(), false);
    }
  }

  decide({ toolCall, options }: RequestPermissionRequest): RequestPermissionResponse {
    const { permissions, transcript } = this.#conversation;
    this.#takeCall(toolCall);
    const kind = this.#kinds.get(toolCall.toolCallId) ?? 'other';
    const answer = allows(permissions, kind) ? 'allow' : 'reject';
    if (answer === 'reject') transcript.denied(toolCall.toolCallId, kind);
    // An "always" may be saved in the user's settings.
    const chosen =
      options.find((option) => option.kind === `${answer}_once`) ??
      options.find((option) => option.kind === `${answer}_always`);
    if (!chosen) return { outcome: { outcome: 'cancelled' } };
    return { outcome: { outcome: 'selected', optionId: chosen.optionId } };
  }

  /** Takes the `_meta` of the prompt's response. */
  finish(meta: unknown): void {
    const counted = reportedTokens.safeParse(meta).data?.quota.token_count;
    if (!counted) return this.#read(this.#estimate(), true);
    const { input_tokens: input, output_tokens: output } = counted;
    this.#read({ model: null, input, cachedInput: 0, output }, true);
  }

  #takeCall({ toolCallId: id, kind, title, status, rawInput, content }: ToolCallUpdate): void {
    const { transcript } = this.#conversation;
    if (kind) this.#kinds.set(id, kind);
    if (!transcript.toolName(id)) {
      this.#writtenCharacters += JSON.stringify(rawInput ?? content ?? '').length;
      transcript.toolCall(id, kind ?? 'other', rawInput ?? title);
    }
    if (status !== 'completed' && status !== 'failed') return;
    const output = (content ?? [])
      .map(
        (part) =>
          (part.type === 'content' && part.content.type === 'text' && part.content.text) || '',
      )
      .join('\n');
    this.#readCharacters += output.length;
    this.#read(this.#estimate(), false);
    transcript.toolResult(id, output, status === 'failed');
  }

  #estimate(): Tokens {
    const tokens = estimateTokens(this.#readCharacters, this.#writtenCharacters);
    return { ...tokens, input: Math.max(tokens.input, this.#contextTokens - tokens.output) };
  }

  #read(tokens: Tokens, final: boolean): void {
    this.#conversation.meter.read({ tokens: [tokens], usd: this.#usd, final });
  }
}

function allows({ edit, run }: Permissions, kind: ToolKind): boolean {
  if (['read', 'search', 'think', 'fetch'].includes(kind)) return true;
  if (['edit', 'delete', 'move'].includes(kind)) return edit;
  return kind === 'execute' ? run : edit && run;
}
