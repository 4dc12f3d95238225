import * as z from 'zod';
import { claudeUsage as usage } from '../session/recorded-replies.ts';

const count = z.number().catch(0);

const text = z.object({ type: z.literal('text'), text: z.string() });

const block = z.discriminatedUnion('type', [
  text,
  z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input: z.unknown() }),
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    content: z.union([z.string(), z.array(text.nullable().catch(null))]).catch(''),
    is_error: z.boolean().catch(false),
  }),
]);

const message = z.object({
  type: z.enum(['assistant', 'user']),
  /** Set if Claude Code, not the model, wrote this message to report a failed request. */
  error: z.string().nullish().catch(null),
  message: z.object({
    id: z.string().optional(),
    model: z.string().optional(),
    content: z.array(block.nullable().catch(null)).catch([]),
    usage: usage.nullish(),
  }),
});

const byModel = z
  .record(
    z.string(),
    z.object({
      inputTokens: count,
      outputTokens: count,
      cacheReadInputTokens: count,
      cacheCreationInputTokens: count,
      costUSD: z.number().nullable().catch(null),
    }),
  )
  .catch({});

const piece = z.object({
  type: z.literal('stream_event'),
  parent_tool_use_id: z.string().nullable().catch(null),
  event: z.discriminatedUnion('type', [
    z.object({
      type: z.literal('message_start'),
      message: z.object({ id: z.string(), model: z.string().optional(), usage }),
    }),
    z.object({
      type: z.literal('content_block_delta'),
      delta: z.object({ type: z.literal('text_delta'), text: z.string() }),
    }),
    z.object({ type: z.literal('message_delta'), usage }),
  ]),
});

const result = z.object({
  type: z.literal('result'),
  // What says how it ended is not given the benefit of the doubt.
  subtype: z.string().catch('a result of no known kind'),
  is_error: z.boolean().optional().catch(true),
  result: z.string().catch(''),
  errors: z.array(z.string()).catch([]),
  api_error_status: z.number().nullable().catch(null),
  terminal_reason: z.string().nullable().catch(null),
  stop_reason: z.string().nullable().catch(null),
  total_cost_usd: z.number().nullable().catch(null),
  usage: usage.nullable().catch(null),
  modelUsage: byModel,
  model_usage_since_last_result: byModel,
  permission_denials: z
    .array(z.object({ tool_name: z.string(), tool_use_id: z.string().catch('') }))
    .catch([]),
});

/** The lines of `claude --output-format stream-json` that HELIX reads. */
export const claudeEvent = z.discriminatedUnion('type', [
  message,
  result,
  piece,
  z.discriminatedUnion('subtype', [
    z.object({
      type: z.literal('system'),
      subtype: z.literal('api_retry'),
      error: z.string().catch('error'),
      retry_delay_ms: count,
    }),
    z.object({
      type: z.literal('system'),
      subtype: z.literal('init'),
      mcp_servers: z.array(z.object({ name: z.string(), status: z.string() })),
    }),
  ]),
  z.object({
    type: z.literal('rate_limit_event'),
    rate_limit_info: z.object({ status: z.string(), resetsAt: z.number().nullish() }),
  }),
]);

export type ClaudeMessage = z.infer<typeof message>;
export type ClaudePiece = z.infer<typeof piece>;
export type ClaudeResult = z.infer<typeof result>;
