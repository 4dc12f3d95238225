// The vendors' programs note what each reply has used in a line of the conversation's file. They do
// so whichever way they were started, so an ACP agent that is built on one of them leaves the same lines.
import * as z from 'zod';
import { type RecordedReply, timeOf } from './assistant-messages.ts';
import type { Tokens } from './meter.ts';

const count = z.number().catch(0);
const modelName = z.string().nullable().catch(null);

export const claudeUsage = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_read_input_tokens: count,
  cache_creation_input_tokens: count,
});

export function claudeTokens(model: string | null, usage: z.infer<typeof claudeUsage>): Tokens {
  return {
    model,
    family: claudeFamily(model),
    input: usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
    cachedInput: usage.cache_read_input_tokens,
    output: usage.output_tokens,
  };
}

/** Its own figure comes only with the result. One that is cut off must still draw on the budget. */
export function claudeFamily(model: string | null): string | undefined {
  return /claude-[a-z]+/.exec(model ?? '')?.[0];
}

export const codexUsage = z
  .object({ input_tokens: count, cached_input_tokens: count, output_tokens: count })
  .transform((it) => ({
    input: it.input_tokens,
    cachedInput: it.cached_input_tokens,
    output: it.output_tokens,
  }));

const claudeReply = z
  .object({
    type: z.literal('assistant'),
    message: z.object({ id: z.string(), model: modelName, usage: claudeUsage }),
  })
  .transform(({ message: { id, model, usage } }) => ({ id, tokens: claudeTokens(model, usage) }));

const codexReply = z
  .object({
    type: z.literal('token_usage_record'),
    timestamp: z.string(),
    payload: z.object({ response_id: z.string().catch(''), model: modelName, usage: codexUsage }),
  })
  .transform(({ timestamp, payload: { response_id: id, model, usage } }) => ({
    id: `${timestamp} ${id}`,
    tokens: { model, ...usage },
  }));

const geminiReply = z
  .object({
    id: z.string(),
    model: modelName,
    tokens: z.object({ input: count, output: count, cached: count, thoughts: count }),
  })
  .transform(({ id, model, tokens: { input, cached, output, thoughts } }) => ({
    id,
    tokens: { model, input, cachedInput: cached, output: output + thoughts },
  }));

const copilotUsage = z
  .object({ model: modelName, inputTokens: count, cacheReadTokens: count, outputTokens: count })
  .transform((it) => ({
    model: it.model,
    input: it.inputTokens,
    cachedInput: it.cacheReadTokens,
    output: it.outputTokens,
  }));

const copilotReply = z
  .object({
    type: z.enum(['session.usage_record', 'session.compaction_complete']),
    id: z.string(),
    data: z.union([
      z.object({ usage: copilotUsage }).transform((it) => it.usage),
      z.object({ compactionTokensUsed: copilotUsage }).transform((it) => it.compactionTokensUsed),
    ]),
  })
  .transform(({ id, data }) => ({ id, tokens: data }));

const reply = z.union([claudeReply, codexReply, geminiReply, copilotReply]);

/** Null for a line that records something else. */
export function replyIn(line: unknown): RecordedReply | null {
  const { data } = reply.safeParse(line);
  return data ? { ...data, time: timeOf(line) } : null;
}
