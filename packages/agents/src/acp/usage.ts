// What an ACP agent has used. The protocol has no count during a prompt and no stable one after it,
// so this takes the best that there is: the agent's own record of each reply, or else an estimate.
import * as z from 'zod';
import type { UsageUpdate } from '@agentclientprotocol/sdk';
import type { Conversation } from '../session/adapter.ts';
import { estimateTokens, type Tokens } from '../session/meter.ts';
import { RecordedUsage } from '../session/recorded-usage.ts';
import { earlierCost } from './recap.ts';

const count = z.number().catch(0);

/** Some agents count the whole prompt here, and others only its last reply. */
const promptUsage = z.object({
  usage: z.object({
    totalTokens: count,
    outputTokens: count,
    thoughtTokens: count,
    cachedReadTokens: count,
  }),
});

/** Gemini reports the whole prompt in this extension. */
const counts = z.object({ input_tokens: z.number(), output_tokens: z.number() });
const quota = z.object({
  _meta: z.object({
    quota: z.object({
      token_count: counts,
      model_usage: z.array(z.object({ model: z.string(), token_count: counts })).catch([]),
    }),
  }),
});

export class AcpUsage {
  readonly #conversation: Conversation;
  readonly #recorded: RecordedUsage;
  #readCharacters = 0;
  #writtenCharacters = 0;
  /** Each request is charged for the whole context: the sum of those that are over, and the latest. */
  #context = { sum: 0, latest: 0 };
  #isReplying = false;
  #earlierUsd = 0;
  #usd: number | null = null;

  /** Make it before the agent starts. */
  constructor(conversation: Conversation) {
    this.#conversation = conversation;
    this.#recorded = new RecordedUsage(conversation.history);
  }

  takePrompt(text: string): void {
    this.#earlierUsd = earlierCost(this.#conversation.history);
    this.#readCharacters = text.length;
  }

  /** Words, thoughts or a tool's input. */
  takeOutput(text: string): void {
    this.#writtenCharacters += text.length;
    this.#isReplying = true;
  }

  takeToolResult(text: string): void {
    const { input, output } = estimateTokens(this.#readCharacters, this.#writtenCharacters);
    const used = this.#context.latest || (this.#isReplying ? input + output : 0);
    this.#context = { sum: this.#context.sum + used, latest: 0 };
    this.#isReplying = false;
    this.#readCharacters += text.length;
    this.#readSoFar();
  }

  takeUpdate({ used, cost }: UsageUpdate): void {
    this.#context.latest = used;
    if (cost?.currency === 'USD') this.#takeCost(cost.amount);
    this.#readSoFar();
  }

  /** A record may be written later than the updates about its reply. */
  readRecordOnce(): void {
    if (this.#recorded.readOnce()) this.#read(this.#recorded.tokens, false);
  }

  /** Takes the prompt's response, once the agent has exited. */
  finish(response: unknown): void {
    this.#recorded.readOnce();
    const exact = quotaIn(response) ?? this.#recorded.tokens;
    if (exact.length > 0) return this.#read(exact, true);
    const [estimate, stated] = [this.#estimate(), usageIn(response)];
    const isMore = stated.input + stated.output > estimate.input + estimate.output;
    // Either may be too low. Only the agent's own figure in dollars is known to be whole.
    this.#read([isMore ? stated : estimate], Boolean(this.#usd));
  }

  /** The figure is the whole session's, unless the agent has lost count with its process. */
  #takeCost(usd: number): void {
    const { history } = this.#conversation;
    if (usd < this.#earlierUsd) this.#earlierUsd = 0;
    this.#usd = usd - this.#earlierUsd;
    history.append({ kind: 'cost', session: history.id, usd });
  }

  #readSoFar(): void {
    this.#recorded.readOnce();
    const { tokens } = this.#recorded;
    this.#read(tokens.length > 0 ? tokens : [this.#estimate()], false);
  }

  #estimate(): Tokens {
    const tokens = estimateTokens(this.#readCharacters, this.#writtenCharacters);
    const context = this.#context.sum + this.#context.latest;
    return { ...tokens, input: Math.max(tokens.input, context - tokens.output) };
  }

  #read(tokens: Tokens[], final: boolean): void {
    this.#conversation.meter.read({ tokens, usd: this.#usd, final });
  }
}

function usageIn(response: unknown): Tokens & { thoughts: number } {
  const usage = promptUsage.safeParse(response).data?.usage;
  const {
    totalTokens = 0,
    outputTokens = 0,
    thoughtTokens = 0,
    cachedReadTokens = 0,
  } = usage ?? {};
  const output = outputTokens + thoughtTokens;
  const input = Math.max(totalTokens - output, 0);
  return { model: null, input, cachedInput: cachedReadTokens, output, thoughts: thoughtTokens };
}

function quotaIn(response: unknown): Tokens[] | null {
  const reported = quota.safeParse(response).data?._meta.quota;
  if (!reported) return null;
  const { token_count: total, model_usage: byModel } = reported;
  const parts = byModel.length > 0 ? byModel : [{ model: null, token_count: total }];
  // These two come only as totals.
  const { cachedInput: cached, thoughts } = usageIn(response);
  return parts.map(({ model, token_count: { input_tokens: input, output_tokens: output } }) => ({
    model,
    input,
    cachedInput: cached * (input / (total.input_tokens || 1)),
    output: output + Math.round(thoughts * (output / (total.output_tokens || 1))),
  }));
}
