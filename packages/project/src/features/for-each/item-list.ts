// The list of a `for_each`: a JSON list, or one item a line.
import {
  agentWorkOf,
  type Phase,
  placeholdersIn,
  placeholderValue,
  whyNoVariable,
} from '@helix/model';
import { plural } from '@helix/text';
import { parseDocument } from '../../documents/document.ts';
import { explainJson } from '../../documents/json-errors.ts';
import { formatProblem } from '../../documents/problem.ts';
import { withExactIntegers } from '../../documents/values.ts';
import type { Limits } from '../../settings/settings.ts';

const MAX_ITEMS = 10_000;

export type ItemList = { items: unknown[] } | { error: string };

type Prompted = Pick<Phase, 'work' | 'panel'>;

/** `fields` are the placeholders, such as `{{item.name}}`, that each item needs a value for. */
export function parseItemList(
  file: { path: string; text: string },
  fields: readonly string[],
  limits: Limits,
): ItemList {
  const list = readItems(file, limits);
  const error = 'items' in list && whyUnusable(list.items, fields, limits);
  return error ? { error: `${file.path} ${error}` } : list;
}

/** Completes "The list …". Null if a phase can be run for each of its items. */
export function whyUnusable(
  items: readonly unknown[],
  fields: readonly string[],
  limits: Limits,
): string | null {
  const max = Math.min(MAX_ITEMS, limits.phases);
  if (items.length > max) {
    return `has ${plural(items.length, 'item')}, and the limit is ${max}. Put several into one item.`;
  }
  const placeholders = fields.flatMap(placeholdersIn);
  for (const [index, value] of items.entries()) {
    const unfit = whyNoVariable(value);
    if (unfit) return `has an item, number ${index + 1}, that ${unfit}.`;
    const lacking = placeholders.find((it) => placeholderValue(it, {}, { value }) === undefined);
    if (lacking) return `has an item, number ${index + 1}, with no value for ${lacking.text}.`;
  }
  return null;
}

/** The fields of an item that the phase's prompt asks for. */
export function itemFieldsOf(phase: Prompted): string[] {
  const placeholders = placeholdersIn(agentWorkOf(phase)?.instructions ?? '');
  const fields = placeholders.filter(({ root, path }) => root === 'item' && path.length > 0);
  return [...new Set(fields.map(({ text }) => text))];
}

/** A list that is cut off must not pass for lines of text, so all that starts like JSON is JSON. */
function readItems({ path, text }: { path: string; text: string }, limits: Limits): ItemList {
  const lines = (): string[] => text.split(/\r\n?|\n/).map((line) => line.trim());
  const isJsonLines = /\.(jsonl|ndjson)$/i.test(path);
  if (!isJsonLines && !/\.json$/i.test(path) && !/^\s*[[{]/.test(text)) {
    return { items: lines().filter(Boolean) };
  }
  if (!isJsonLines) {
    const parsed = parseJson(text, path, 0, limits);
    if ('error' in parsed) return parsed;
    if (Array.isArray(parsed.value)) return { items: parsed.value };
    return { error: `${path} must be a JSON list, such as ["uart", "spi"].` };
  }
  const items: unknown[] = [];
  for (const [index, line] of lines().entries()) {
    const parsed = line === '' ? null : parseJson(line, path, index, limits);
    if (parsed && 'error' in parsed) return parsed;
    if (parsed) items.push(parsed.value);
  }
  return { items };
}

function parseJson(
  text: string,
  file: string,
  linesBefore: number,
  limits: Limits,
): { value: unknown } | { error: string } {
  if (text.trim() === '') return { error: `${file} is empty. Write [] for a list with no items.` };
  const fault = explainJson(text);
  if (fault)
    return { error: `${file}:${fault.line + linesBefore} is not valid JSON: ${fault.message}` };
  // `JSON.parse` would round a long id, and has no limit on depth.
  const { value, problems } = parseDocument(text, file, limits, { keepSpelling: true });
  const [problem] = problems;
  if (!problem) return { value: withExactIntegers(value) };
  return { error: formatProblem({ ...problem, line: problem.line + linesBefore }) };
}
