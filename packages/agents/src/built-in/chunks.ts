import * as z from 'zod';
import type { Readable } from 'node:stream';
import type { Conversation } from '../session/adapter.ts';
import { readEventStream } from '@helix/text';
import { parseJson } from '../session/json.ts';

const BROKEN_OFF = 'the answer broke off';

/** A message's text. Some servers give a list of parts, with the model's reasoning among them. */
export const content = z.union([
  z.string(),
  z
    .array(z.object({ type: z.string(), text: z.string().optional() }))
    .transform((parts) => parts.map(({ type, text }) => (type === 'text' && text) || '').join('')),
]);

const callPiece = z.looseObject({
  index: z.number().optional().catch(undefined),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
});

const chunk = z.object({
  model: z.string().nullish(),
  choices: z
    .array(
      z.object({
        delta: z
          .looseObject({ content: content.nullish(), tool_calls: z.array(callPiece).nullish() })
          .nullish(),
        finish_reason: z.string().nullish(),
      }),
    )
    .nullish(),
  usage: z.unknown().optional(),
  error: z.unknown().optional(),
});

/** Fields that only the server knows, such as a signature of the model's thoughts. It may need them back. */
type Extras = Record<string, unknown>;

interface ToolCall {
  index: number | undefined;
  id: string | undefined;
  name: string;
  arguments: string;
  extras: Extras;
}

/** Passes a streamed answer's text on as it comes, and returns the body that it has unstreamed. */
export async function joinChunks(body: Readable, conversation: Conversation): Promise<object> {
  const whole: { model?: string | null; usage?: unknown } = {};
  const calls: ToolCall[] = [];
  const extras: Extras = {};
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
    const { content: words, tool_calls: pieces, role: _role, ...others } = delta ?? {};
    text += words ?? '';
    conversation.transcript.textPiece(words ?? '');
    for (const call of pieces ?? []) addToCall(calls, call);
    addExtras(extras, others);
  }

  if (finish === null) return { error: BROKEN_OFF };
  const toolCalls = calls.map(({ id, name, arguments: input, extras: more }) => ({
    ...more,
    id,
    type: 'function',
    function: { name, arguments: input },
  }));
  const message = { ...extras, content: text, ...(calls.length > 0 && { tool_calls: toolCalls }) };
  return { ...whole, choices: [{ message, finish_reason: finish }] };
}

/** Servers number their calls from 0, all with 0, or not at all. So it is a name that begins a call. */
function addToCall(calls: ToolCall[], piece: z.infer<typeof callPiece>): void {
  const { index, id, function: part, type: _type, ...extras } = piece;
  const numbered = calls.filter((call) => index === undefined || call.index === index);
  let call = numbered.findLast((it) => id && it.id === id) ?? numbered.at(-1);
  const isAnother = (known: ToolCall): boolean =>
    Boolean(id && known.id && id !== known.id) ||
    known.name !== part?.name ||
    (Boolean(part.arguments) && parseJson(known.arguments) !== undefined);
  if (!call || (part?.name && call.name && isAnother(call))) {
    calls.push((call = { index, id: undefined, name: '', arguments: '', extras: {} }));
  }
  const more = part?.arguments ?? '';
  call.id ||= id || undefined;
  call.name ||= part?.name ?? '';
  call.arguments += typeof more === 'string' ? more : JSON.stringify(more);
  Object.assign(call.extras, extras);
}

/** Text and lists come in pieces, as a model's reasoning does. */
function addExtras(whole: Extras, piece: Extras): void {
  for (const [name, value] of Object.entries(piece)) {
    const known = whole[name];
    if (typeof known === 'string' && typeof value === 'string') whole[name] = known + value;
    else if (Array.isArray(known) && Array.isArray(value)) whole[name] = known.concat(value);
    else if (value !== null) whole[name] = value;
  }
}
