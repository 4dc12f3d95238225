import * as z from 'zod';
import type { Readable } from 'node:stream';
import type { Conversation } from '../session/adapter.ts';
import { readEventStream } from '@helix/text';
import { parseJson } from '../session/program.ts';

const BROKEN_OFF = 'the answer broke off';

/** A message's text. Some servers give a list of parts, with the model's reasoning among them. */
export const content = z.union([
  z.string(),
  z
    .array(z.object({ type: z.string(), text: z.string().optional() }))
    .transform((parts) => parts.map(({ type, text }) => (type === 'text' && text) || '').join('')),
]);

const callPiece = z.object({
  index: z.number().catch(0),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.string().nullish() }).nullish(),
});

const chunk = z.object({
  model: z.string().nullish(),
  choices: z
    .array(
      z.object({
        delta: z
          .object({ content: content.nullish(), tool_calls: z.array(callPiece).nullish() })
          .nullish(),
        finish_reason: z.string().nullish(),
      }),
    )
    .nullish(),
  usage: z.unknown().optional(),
  error: z.unknown().optional(),
});

interface ToolCall {
  id: string;
  type: 'function';
  function: { name: string; arguments: string };
}

/** Passes a streamed answer's text on as it comes, and returns the body that it has unstreamed. */
export async function joinChunks(body: Readable, conversation: Conversation): Promise<object> {
  const whole: { model?: string | null; usage?: unknown } = {};
  const calls = new Map<number, ToolCall>();
  let text = '';
  let finish: string | null = null;

  for await (const event of readEventStream(body)) {
    if (!event?.data.trimStart().startsWith('{')) continue;
    const json = parseJson(event.data);
    // What follows would make an answer that looks whole, and has a hole in it.
    if (json === undefined) return { error: BROKEN_OFF };
    const piece = chunk.safeParse(json).data;
    if (!piece) continue;
    if (piece.error) return { error: piece.error };
    conversation.resetIdleTimer();
    whole.model ??= piece.model;
    whole.usage = piece.usage ?? whole.usage;
    const { delta, finish_reason: reason } = piece.choices?.[0] ?? {};
    finish = reason ?? finish;
    text += delta?.content ?? '';
    conversation.transcript.textPiece(delta?.content ?? '');
    for (const call of delta?.tool_calls ?? []) addToCall(calls, call);
  }

  if (finish === null) return { error: BROKEN_OFF };
  const message = { content: text, ...(calls.size > 0 && { tool_calls: [...calls.values()] }) };
  return { ...whole, choices: [{ message, finish_reason: finish }] };
}

function addToCall(calls: Map<number, ToolCall>, piece: z.infer<typeof callPiece>): void {
  const known = calls.get(piece.index);
  calls.set(piece.index, {
    id: known?.id ?? piece.id ?? `call_${piece.index}`,
    type: 'function',
    function: {
      name: known?.function.name ?? piece.function?.name ?? '',
      arguments: (known?.function.arguments ?? '') + (piece.function?.arguments ?? ''),
    },
  });
}
