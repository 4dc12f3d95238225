import type { Conversation, Outcome } from '../session/adapter.ts';
import { outcomeOfFailure } from '../session/api-failure.ts';
import type { Tokens } from '../session/meter.ts';
import { mcpFailure, outcomeOfExit, type ProgramEnd } from '../session/program.ts';
import { claudeFamily, claudeTokens } from '../session/recorded-replies.ts';
import {
  claudeEvent,
  type ClaudeMessage,
  type ClaudePiece,
  type ClaudeResult,
} from './claude-events.ts';

const STATUS_BY_ERROR: Record<string, number> = {
  authentication_failed: 401,
  billing_error: 402,
  model_not_found: 404,
  rate_limit: 429,
  server_error: 500,
  overloaded: 529,
};

/** Turns Claude Code's events into the transcript, the usage and the outcome. */
export class ClaudeReader {
  readonly #conversation: Conversation;
  readonly #forbiddenTools: string[];
  readonly #loginAdvice: string;
  /** By message: each block of a message is an event of its own, and repeats the usage. */
  readonly #tokens = new Map<string, Tokens>();
  #result: ClaudeResult | null = null;
  #apiError: string | null = null;
  #limit: { until: number | null } | null = null;
  #retryDelayMs = 0;
  /** The message that is being streamed, by the call of the subagent that writes it. */
  readonly #streaming = new Map<string | null, string>();
  #failedServers: string[] = [];

  constructor(conversation: Conversation, forbiddenTools: string[], loginAdvice: string) {
    this.#conversation = conversation;
    this.#forbiddenTools = forbiddenTools;
    this.#loginAdvice = loginAdvice;
  }

  take(line: unknown): boolean {
    const event = claudeEvent.safeParse(line).data;
    switch (event?.type) {
      case 'assistant':
      case 'user':
        this.#takeMessage(event);
        break;
      case 'stream_event':
        this.#takePiece(event);
        break;
      case 'system':
        if (event.subtype === 'init') return this.#lacksServer(event.mcp_servers);
        this.#retryDelayMs = event.retry_delay_ms;
        this.#conversation.transcript.notice(`A request failed (${event.error}). Trying again.`);
        break;
      case 'rate_limit_event': {
        const { status, resetsAt } = event.rate_limit_info;
        this.#limit = status === 'rejected' ? { until: resetsAt ? resetsAt * 1000 : null } : null;
        break;
      }
      case 'result':
        this.#takeResult(event);
        return true;
      case undefined:
    }
    return false;
  }

  outcome({ exit, clean, stderr }: ProgramEnd): Outcome {
    const result = this.#result;
    if (this.#failedServers.length > 0) return mcpFailure(this.#failedServers.join(', '));
    if (result?.subtype === 'error_max_budget_usd') {
      // The budget is checked after each reply, the last one included.
      if (result.stop_reason !== 'end_turn') return { kind: 'capped' };
      return { kind: 'done', answer: this.#conversation.transcript.endText() };
    }
    if (result && !isSuccess(result)) return this.#failure(result);
    // With extra usage turned on, the work goes on past a limit.
    const isOnlyNotice = this.#limit && this.#conversation.meter.hasUsedNothing;
    if (result && clean && !isOnlyNotice) return { kind: 'done', answer: result.result };
    if (this.#limit)
      return {
        kind: 'throttled',
        reason: result?.result || 'Its limit is reached.',
        ...this.#limit,
      };
    return outcomeOfExit(exit, stderr);
  }

  #failure(result: ClaudeResult): Outcome {
    const message = result.result || result.errors.join('; ') || result.subtype;
    const status =
      (this.#apiError === 'billing_error' ? 402 : result.api_error_status) ??
      STATUS_BY_ERROR[this.#apiError ?? ''] ??
      (this.#limit ? 429 : null);
    // Without one of these signs the text may be the model's own.
    if (status === null && this.#apiError === null && result.terminal_reason !== 'api_error') {
      return { kind: 'failed', reason: message };
    }
    const backOff = this.#retryDelayMs > 0 ? Date.now() + this.#retryDelayMs : null;
    const until = this.#limit?.until ?? backOff;
    return outcomeOfFailure({ status, message, until }, this.#loginAdvice);
  }

  #takeMessage({ type, error, message }: ClaudeMessage): void {
    const { transcript } = this.#conversation;
    if (type === 'assistant') this.#apiError = error ?? null;
    if (type === 'assistant' && !error) this.#retryDelayMs = 0;
    if (message.usage && !error) {
      this.#count(
        message.id ?? String(this.#tokens.size),
        claudeTokens(message.model ?? null, message.usage),
      );
    }
    for (const block of message.content) {
      if (block?.type === 'text' && error) transcript.notice(block.text);
      else if (block?.type === 'text' && type === 'assistant') transcript.text(block.text);
      if (block?.type === 'tool_use') transcript.toolCall(block.id, block.name, block.input);
      if (block?.type !== 'tool_result') continue;
      const { tool_use_id: id, content, is_error: failed } = block;
      const output =
        typeof content === 'string' ? content : content.map((part) => part?.text).join('\n');
      transcript.toolResult(id, output, failed);
      // A forbidden tool is unknown to Claude Code, and so is not among its denials.
      const name = transcript.toolName(id) ?? '';
      if (failed && this.#forbiddenTools.includes(name)) transcript.denied(id, name);
    }
  }

  #takePiece({ event, parent_tool_use_id: writer }: ClaudePiece): void {
    const { chat, transcript } = this.#conversation;
    if (event.type === 'content_block_delta') {
      if (chat) transcript.textPiece(event.delta.text);
    } else if (event.type === 'message_start') {
      const { id, model = null, usage } = event.message;
      this.#streaming.set(writer, id);
      this.#count(id, claudeTokens(model, usage));
    } else {
      const id = this.#streaming.get(writer) ?? '';
      const known = this.#tokens.get(id);
      if (known) this.#count(id, claudeTokens(known.model, event.usage));
    }
  }

  /** A message's counts come in parts, and the early ones are provisional. */
  #count(id: string, tokens: Tokens): void {
    const known = this.#tokens.get(id) ?? tokens;
    const most = (field: 'input' | 'cachedInput' | 'output'): number =>
      Math.max(known[field], tokens[field]);
    this.#tokens.set(id, {
      ...tokens,
      input: most('input'),
      cachedInput: most('cachedInput'),
      output: most('output'),
    });
    this.#conversation.meter.read({ tokens: [...this.#tokens.values()], final: false });
  }

  /** It would go on, and be paid, without the tools that it was meant to have. */
  #lacksServer(servers: { name: string; status: string }[]): boolean {
    const wanted = this.#conversation.agent.mcp ?? {};
    const failed = servers.filter(
      ({ name, status }) => name in wanted && ['failed', 'needs-auth'].includes(status),
    );
    this.#failedServers = failed.map(({ name }) => name);
    return failed.length > 0;
  }

  #takeResult(result: ClaudeResult): void {
    const { transcript, meter } = this.#conversation;
    this.#result = result;
    for (const denial of result.permission_denials) {
      transcript.denied(denial.tool_use_id, denial.tool_name);
    }
    if (transcript.endText() === '' && isSuccess(result)) transcript.text(result.result);
    // `usage` leaves out what subagents used; `modelUsage` has it.
    // After a resumption, the totals include the earlier attempts.
    const isResumed = this.#conversation.history.resumes !== null;
    const byModel = isResumed ? result.model_usage_since_last_result : result.modelUsage;
    const tokens: Tokens[] = Object.entries(byModel).map(([model, used]) => ({
      model,
      family: claudeFamily(model),
      usd: used.costUSD,
      input: used.inputTokens + used.cacheReadInputTokens + used.cacheCreationInputTokens,
      cachedInput: used.cacheReadInputTokens,
      output: used.outputTokens,
    }));
    if (tokens.length === 0) tokens.push(...this.#tokens.values());
    if (tokens.length === 0 && result.usage) tokens.push(claudeTokens(null, result.usage));
    meter.read({ tokens, usd: isResumed ? null : result.total_cost_usd, final: true });
  }
}

/** A request that failed still has the subtype `success`. */
function isSuccess({
  subtype,
  is_error: isError,
  api_error_status: status,
}: ClaudeResult): boolean {
  return subtype === 'success' && !(isError ?? status !== null);
}
