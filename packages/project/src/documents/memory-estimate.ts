// A parser's memory goes by what a file holds, not by its size: YAML takes 50 bytes of heap for each
// byte of an ordinary file, and 700 for each of `[[[]]]`. These measures need no memory themselves,
// and with the default `documentBytes` keep the loading of any file within a heap of 512 MiB.
import { Lexer } from 'yaml';
import type { DocumentLimits } from './errors.ts';

/** In units of about 100 bytes of heap. Any other token is one unit. */
const WEIGHTS = new Map([
  ...[...',:-?'].map((mark) => [mark, 8] as const),
  ...['[', '{', '---', '...'].map((mark) => [mark, 16] as const),
]);
/** The library joins a quoted text character by character, and a block line by line. */
const UNITS_PER_QUOTED_CHARACTER = 0.35;
const UNITS_PER_LINE = 2;

/** However low the limit is set, this much is no burden. */
const MIN_BUDGET = 250_000;

/** How many keys, items and collections JSON may have: 20 for each of 50,000 phases. */
export function maxJsonValues({ documentBytes }: DocumentLimits): number {
  return Math.max(documentBytes / 8, MIN_BUDGET);
}

/** Whether YAML holds more than the library has room for. It reads no further than the limit. */
export function isTooHeavy(text: string, { documentBytes }: DocumentLimits): boolean {
  let room = Math.max(documentBytes * 0.4, MIN_BUDGET);
  for (const token of new Lexer().lex(text)) {
    room -= WEIGHTS.get(token) ?? 1 + weightOfText(token);
    if (room < 0) return true;
  }
  return false;
}

function weightOfText(token: string): number {
  if (token.startsWith('"')) return token.length * UNITS_PER_QUOTED_CHARACTER;
  let lines = 0;
  for (let at = token.indexOf('\n', 1); at !== -1; at = token.indexOf('\n', at + 1)) lines++;
  return lines * UNITS_PER_LINE;
}
