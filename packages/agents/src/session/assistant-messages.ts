// Agents agree on no format for a conversation. But nearly all keep the assistant's messages as JSON,
// each with the counts that the model's server gave for it, under one of a few usual names.
import type { Tokens } from './meter.ts';

export interface RecordedReply {
  id: string;
  tokens: Tokens;
  /** When it was given, if the record says. A copy in a forked session keeps that, but not always the id. */
  time?: number | undefined;
}

type Fields = Record<string, unknown>;

const MAX_DEPTH = 6;
/** A tool's input or output may look like a message, so only these fields are searched for one. */
const HOLDS_MESSAGES =
  /^(messages?|history|conversation|turns|events|entries|items|data|payload|info)$/;
const OTHER_SPEAKER = /user|tool|function/i;
const HOLDS_COUNTS = /usage|token|metric/i;
const LEAST_EPOCH_MS = 1e12;
const EXACT_TIME = /\.\d{3,}(Z|[+-]\d\d:\d\d)$/;
const COUNT = '(tokens?)?(count)?$';
/** They match a name in lower case and without underscores, joined to the name of the object that holds it. */
const NAMES = {
  input: new RegExp(`^(input|prompt)${COUNT}`),
  output: new RegExp(`^(output|completion|candidates)${COUNT}`),
  total: new RegExp(`^total${COUNT}`),
  thoughts: new RegExp(`(^|details)(reasoning|thoughts?)${COUNT}`),
  cacheRead: new RegExp(`(^|details)(cacheread|cached)(input|content|read)?${COUNT}`),
  cacheWrite: new RegExp(`^cached?(write|creation)(input)?${COUNT}`),
  usd: /^(cost|costtotal|totalcost)$/,
};

/** Those in `value` that have used tokens. One with no id gets that of what holds it, or else `place`. */
export function assistantMessagesIn(value: unknown, place: string, depth = 0): RecordedReply[] {
  if (!isObject(value) || depth > MAX_DEPTH) return [];
  const id = firstText(value.id, value.uuid) ?? place;
  const tokens = [value.role, value.type].includes('assistant') ? tokensOf(value) : null;
  if (tokens) return [{ id, tokens, time: timeOf(value) }];
  if (OTHER_SPEAKER.test(firstText(value.role, value.type) ?? '')) return [];
  return Object.entries(value)
    .filter(([key]) => Array.isArray(value) || HOLDS_MESSAGES.test(key))
    .flatMap(([key, part]) => assistantMessagesIn(part, `${id}/${key}`, depth + 1));
}

/** A time in seconds or with no zone is passed over: misread as earlier, it would hide a reply. */
export function timeOf(record: unknown): number | undefined {
  if (!isObject(record)) return undefined;
  const time = isObject(record.time) ? record.time.created : record.timestamp;
  if (typeof time === 'number') return time > LEAST_EPOCH_MS ? time : undefined;
  return (typeof time === 'string' && EXACT_TIME.test(time) && Date.parse(time)) || undefined;
}

function tokensOf(message: Fields): Tokens | null {
  const counts = Object.entries(message).flatMap(([key, value]) =>
    HOLDS_COUNTS.test(key) && isObject(value) ? countsIn(value) : [],
  );
  const found = counts.find(({ input, output }) => input !== undefined && output !== undefined);
  const { input = 0, output = 0, thoughts = 0, cacheRead = 0, cacheWrite = 0 } = found ?? {};
  const cache = cacheRead + cacheWrite;
  if (!found || input + cache + output <= 0) return null;

  // Some count the cache as part of the input, and thoughts as part of the output. Others don't.
  const { total } = found;
  const isCacheApart =
    cache > input || [0, thoughts].includes((total ?? NaN) - input - cache - output);
  const allInput = isCacheApart ? input + cache : input;
  const allOutput = total ? total - allInput : thoughts > output ? output + thoughts : output;
  const { model, modelID, modelId, modelInfo } = message;
  return {
    model: firstText(model, modelID, modelId, isObject(modelInfo) && modelInfo.id) ?? null,
    input: allInput,
    cachedInput: cacheRead,
    output: Math.max(output, allOutput),
    // An agent writes 0 for a model whose price it doesn't know.
    usd: found.usd || (typeof message.cost === 'number' && message.cost) || null,
  };
}

function countsIn(fields: Fields): Partial<Record<keyof typeof NAMES, number>> {
  const numbers = Object.entries(fields)
    .flatMap(([key, value]): [string, unknown][] =>
      isObject(value)
        ? Object.entries(value).map(([name, it]) => [key + name, it])
        : [[key, value]],
    )
    .filter(([, value]) => typeof value === 'number')
    .map(([key, value]) => [key.toLowerCase().replaceAll('_', ''), value] as const);
  return Object.fromEntries(
    Object.entries(NAMES).map(([name, usual]) => [
      name,
      numbers.find(([key]) => usual.test(key))?.[1],
    ]),
  );
}

function firstText(...values: unknown[]): string | undefined {
  return values.find((value) => typeof value === 'string');
}

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}
