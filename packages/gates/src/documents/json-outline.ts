// The shape of a JSON text, found without building its values: those can take 30 times its size.
import type { Limits } from '@helix/project';
import { lineAt } from '../format.ts';
import { fail, type Failure } from '../gate.ts';

export interface Span {
  start: number;
  end: number;
}

/** An object or a list takes about 60 bytes of memory, however short its text. */
const BYTES_PER_COLLECTION = 8;
const MIN_COLLECTIONS = 100_000;

/** The limit that the text is past, if any. It need not be valid. */
export function pastLimit(path: string, text: string, limits: Limits): Failure | null {
  const { documentBytes, documentDepth } = limits;
  let room = Math.max(documentBytes / BYTES_PER_COLLECTION, MIN_COLLECTIONS);
  let depth = 0;
  for (let at = nextMark(text, 0); at < text.length; at = nextMark(text, at + 1)) {
    const step = stepOf(text[at]);
    depth += step;
    if (depth > documentDepth) {
      return fail(
        `${path}:${lineAt(text, at)} nesting is deeper than the limit of ${documentDepth} levels. ` +
          'Flatten it, or raise limits.document_depth in helix.yaml.',
      );
    }
    if (step > 0 && --room < 0) return tooMany(path, 'objects and lists', limits);
  }
  return null;
}

export function tooMany(path: string, what: string, { documentBytes }: Limits): Failure {
  return fail(
    `${path} holds more ${what} than the limit of ${documentBytes} bytes allows for. ` +
      'Split it, or raise limits.document_bytes in helix.yaml.',
  );
}

/** Of valid JSON: the items of the list that opens at `start`, or an object's keys and values. */
export function* partsOf(text: string, start: number): Generator<Span> {
  let from = start + 1;
  for (let at = from, depth = 1; depth > 0; at++) {
    at = nextMark(text, at);
    const step = stepOf(text[at]);
    depth += step;
    if (depth > 1 || (depth === 1 && step !== 0)) continue;
    const written = text.slice(from, at);
    const end = from + written.trimEnd().length;
    if (end > from) yield { start: at - written.trimStart().length, end };
    from = at + 1;
  }
}

/** Of valid JSON: the values of the object that opens at `start`. A repeated key has its last. */
export function membersOf(text: string, start: number): Map<string, Span> {
  const members = new Map<string, Span>();
  let key: string | null = null;
  for (const part of partsOf(text, start)) {
    if (key !== null) members.set(key, part);
    key = key === null ? (JSON.parse(text.slice(part.start, part.end)) as string) : null;
  }
  return members;
}

function stepOf(mark: string | undefined): number {
  if (mark === '[' || mark === '{') return 1;
  return mark === ',' || mark === ':' ? 0 : -1;
}

/** The offset of the next bracket, comma or colon outside a string, or else the text's length. */
function nextMark(text: string, from: number): number {
  let isInString = false;
  for (let at = from; at < text.length; at++) {
    const character = text[at] as string;
    if (character === '"') isInString = !isInString;
    else if (isInString) at += Number(character === '\\');
    else if ('[]{},:'.includes(character)) return at;
  }
  return text.length;
}
