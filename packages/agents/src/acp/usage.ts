// What an ACP agent has used. The protocol has no count during a prompt and no stable one after it,
// so this takes the best that there is: the agent's own record of each reply, or else an estimate.
import * as z from 'zod';
import type { UsageUpdate } from '@agentclientprotocol/sdk';
import type { Conversation } from '../session/adapter.ts';
import { DISTINCT_ID } from '../session/history.ts';
import type { Tokens } from '../session/meter.ts';
import { SessionRecords, WorkspaceRecords } from '../session/record-sources.ts';
import { RecordedUsage } from '../session/recorded-usage.ts';
import { Estimate } from './estimate.ts';
import { earlierCost, paidReplies } from './recap.ts';

/** A record that is silent for longer has broken off, or was none. One reply's calls may show as many requests. */
const MAX_UNRECORDED_REQUESTS = 20;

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
  /** Null until the agent has its prompt. */
  #recorded: RecordedUsage | null = null;
  #source: SessionRecords | WorkspaceRecords | null = null;
  #estimate = new Estimate(0);
  #notedReplies = 0;
  /** How many requests had shown when the record last got a reply. */
  #recordedRequests = 0;
  /** By id, each with the number of replies that there were at its start. */
  readonly #runningCalls = new Map<string, number>();
  /** Null if it is not known, so that the session's total says nothing of this attempt. */
  #earlierUsd: number | null = 0;
  #usd: number | null = null;

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  /** The session is open, and the prompt is about to be sent. */
  begin(contextCharacters: number): void {
    const { history, workdir } = this.#conversation;
    this.#source = DISTINCT_ID.test(history.id ?? '')
      ? new SessionRecords(history)
      : new WorkspaceRecords(workdir);
    this.#earlierUsd = earlierCost(history);
    this.#recorded = new RecordedUsage(this.#source, paidReplies(history));
    this.#estimate = new Estimate(contextCharacters);
  }

  /** The sessions that the record has shown this one to start, where they are known only by their folder. */
  childrenOf(sessionId: string): string[] {
    return this.#source instanceof WorkspaceRecords ? this.#source.childrenOf(sessionId) : [];
  }

  /** Words or thoughts. */
  takeOutput(text: string): void {
    this.#estimate.takeOutput(text);
  }

  takeToolCall(id: string, input: string): void {
    this.#runningCalls.set(id, this.#notedReplies);
    this.takeOutput(input);
  }

  takeToolResult(id: string, text: string): void {
    this.#runningCalls.delete(id);
    this.#estimate.takeToolResult(text);
    this.#readSoFar();
  }

  takeUpdate({ used, cost }: UsageUpdate): void {
    this.#estimate.takeContextSize(used);
    if (cost?.currency === 'USD') this.#takeCost(cost.amount);
    this.#readSoFar();
  }

  /** A record may be written later than the updates about its reply. */
  readRecordOnce(): void {
    const tokens = this.#recordedTokens();
    if (tokens.length > 0) this.#read(tokens, false);
  }

  /** Takes the prompt's response, if there was one, once the agent has exited. */
  finish(response: unknown): void {
    this.#recorded?.searchAgain();
    if (response === undefined) return this.readRecordOnce();
    const exact = quotaIn(response) ?? this.#recordedTokens();
    if (exact.length > 0) return this.#read(exact, true);
    const [estimate, stated] = [this.#estimate.tokensAfter(0), usageIn(response)];
    const isMore = stated.input + stated.output > estimate.input + estimate.output;
    this.#read([isMore ? { ...stated, isEstimated: true } : estimate], true);
  }

  /** The figure is the whole session's, unless the agent has lost count with its process. */
  #takeCost(usd: number): void {
    const { history } = this.#conversation;
    if (usd < (this.#earlierUsd ?? 0)) this.#earlierUsd = 0;
    // An agent states 0 for a model whose price it doesn't know.
    this.#usd = this.#earlierUsd === null ? null : usd - this.#earlierUsd || null;
    history.append({ kind: 'cost', session: history.id, usd });
  }

  #readSoFar(): void {
    const tokens = this.#recordedTokens();
    this.#read(tokens.length > 0 ? tokens : [this.#estimate.tokensAfter(0)], false);
  }

  /** A database shows a session's old replies again beside its new ones, so their ids are kept for later attempts. */
  #recordedTokens(): Tokens[] {
    if (this.#recorded?.readOnce()) {
      const { ids } = this.#recorded;
      for (const id of ids.slice(this.#notedReplies))
        this.#conversation.history.append({ kind: 'reply', id });
      if (ids.length > this.#notedReplies) this.#recordedRequests = this.#estimate.requestCount;
      this.#notedReplies = ids.length;
    }
    const tokens = this.#recorded?.tokens ?? [];
    const unrecorded = this.#estimate.requestCount - this.#recordedRequests;
    if (tokens.length === 0 || unrecorded <= MAX_UNRECORDED_REQUESTS) return tokens;
    return [...tokens, this.#estimate.tokensAfter(this.#recordedRequests)];
  }

  #read(tokens: Tokens[], final: boolean): void {
    this.#conversation.meter.read({ tokens, usd: this.#usd, final });
    // One reply during a call may be that which made it. More are a subagent's, whose tools don't show.
    if (this.#notedReplies - Math.min(...this.#runningCalls.values()) > 1)
      this.#conversation.stopIfCapped();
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
