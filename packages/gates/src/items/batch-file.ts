import { explainJson, isMapping, type Limits, type Mapping } from '@helix/project';
import { membersOf, partsOf, pastLimit, tooMany } from '../documents/json-outline.ts';
import { type FileSet, matching, textOf } from '../file-set.ts';
import { lineAt } from '../format.ts';
import { fail, type Failure } from '../gate.ts';
import { checkJson } from '../syntax/json.ts';

const SHAPES = 'a JSON list of objects, an object with that list under "items", or JSON Lines';
/** With its entry in the ledger an item takes a kilobyte of memory, however short its text. */
const BYTES_PER_ITEM = 64;
const MIN_ITEMS = 10_000;

export interface Item {
  fields: Mapping;
  /** Its JSON as written, and where that starts in the file. */
  source: string;
  offset: number;
}

export interface Batch {
  kind: 'batch';
  path: string;
  text: string;
  items: Item[];
}

export async function readBatch(
  files: FileSet,
  name: string,
  limits: Limits,
): Promise<Batch | Failure> {
  const { documentBytes } = limits;
  const [file, second] = matching(files, [name]);
  if (!file) return fail(`output/${name} is missing. Write the items there, as ${SHAPES}.`);
  if (second) return fail(`More than one file matches ${name}. Keep only one.`);
  if (file.size > documentBytes) {
    const remedy = 'Split the batch, or raise limits.document_bytes in helix.yaml.';
    return fail(`${file.path} is larger than the limit of ${documentBytes} bytes. ${remedy}`);
  }
  return parseBatch(file.path, await textOf(file), limits);
}

export async function parseBatch(
  path: string,
  text: string,
  limits: Limits,
): Promise<Batch | Failure> {
  const excess = pastLimit(path, text, limits);
  if (excess) return excess;
  const error = await checkJson(text, 'json');
  const [firstLine = ''] = text.trimStart().split('\n', 1);
  const isNamedSo = /\.(jsonl|ndjson)$/i.test(path) && !firstLine.startsWith('[');
  const inLines = isNamedSo || (error !== null && objectIn(firstLine) !== null);
  if (error && !inLines) return fail(`${path}:${error.line} is not valid JSON: ${error.message}`);
  const most = Math.max(limits.documentBytes / BYTES_PER_ITEM, MIN_ITEMS);
  const items: Item[] = [];
  for (const item of inLines ? itemsInLines(path, text) : itemsInDocument(path, text)) {
    if ('kind' in item) return item;
    if (items.push(item) > most) return tooMany(path, 'items', limits);
  }
  if (items.length === 0) return fail(`${path} has no items.`);
  return { kind: 'batch', path, text, items };
}

/** Changes the text of that one value. Written anew, 1.0 would become 1 and a long id be rounded. */
export function withField(batch: Batch, item: Item, field: string, value: string | number): Batch {
  const old = membersOf(item.source, 0).get(field);
  const last = [...partsOf(item.source, 0)].at(-1)?.end;
  const json = JSON.stringify(value);
  const [from, to] = old ? [old.start, old.end] : [last ?? 1, last ?? 1];
  const inserted = old ? json : `${last ? ', ' : ''}${JSON.stringify(field)}: ${json}`;
  const source = item.source.slice(0, from) + inserted + item.source.slice(to);
  const shift = source.length - item.source.length;
  const { text } = batch;
  return {
    ...batch,
    text: text.slice(0, item.offset) + source + text.slice(item.offset + item.source.length),
    items: batch.items.map((other) => {
      if (other === item) return { ...item, source, fields: JSON.parse(source) as Mapping };
      return other.offset > item.offset ? { ...other, offset: other.offset + shift } : other;
    }),
  };
}

function* itemsInLines(path: string, text: string): Generator<Item | Failure> {
  let start = 0;
  for (const [index, line] of text.split('\n').entries()) {
    const source = line.trim();
    const fields = source === '' ? null : objectIn(source);
    if (fields) yield { fields, source, offset: start + line.indexOf('{') };
    else if (source !== '')
      yield fail(`${path}:${index + 1} is not one JSON object: ${whyNoObject(source)}`);
    start += line.length + 1;
  }
}

function whyNoObject(line: string): string {
  const message = explainJson(line)?.message ?? 'Each line must be an object, in { and }.';
  return message.replace('The file ends', 'The line ends');
}

function* itemsInDocument(path: string, text: string): Generator<Item | Failure> {
  const list = listIn(text);
  if (list === undefined || text[list] !== '[') return yield fail(`${path} must be ${SHAPES}.`);
  for (const { start, end } of partsOf(text, list)) {
    const source = text.slice(start, end);
    const fields = objectIn(source);
    if (fields) yield { fields, source, offset: start };
    else yield fail(`${path}:${lineAt(text, start)} has an item that is not an object.`);
  }
}

/** Where the list should start. Of an object it is its `items`, or else its only list of objects. */
function listIn(text: string): number | undefined {
  const root = text.search(/\S/);
  if (text[root] !== '{') return root;
  const members = membersOf(text, root);
  const lists = [...members.values()].filter(({ start, end }) =>
    /^\[\s*\{/.test(text.slice(start, end)),
  );
  return (members.get('items') ?? (lists.length === 1 ? lists[0] : undefined))?.start;
}

function objectIn(json: string): Mapping | null {
  try {
    const value: unknown = JSON.parse(json);
    return isMapping(value) ? value : null;
  } catch {
    return null;
  }
}
