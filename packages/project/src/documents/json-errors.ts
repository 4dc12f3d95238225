// Says in words why a text is not JSON. `JSON.parse` names a token at best, and in other words in
// each version of Node. This builds no values, so it costs no memory however long the text is.
import { truncate } from '@helix/text';

export interface JsonError {
  line: number;
  message: string;
}

type Expected = 'value' | 'key' | 'colon' | 'separator';
type Fault = { at: number; message: string };

const SPACE = /[ \t\r\n]*/y;
const WORD = /[^\s"'[\]{},:/]+/y;
const LITERAL = /^(?:true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)$/;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\dA-Fa-f]{4})/y;
const CLOSING: Record<string, string> = { '[': ']', '{': '}' };
const SPELLINGS: Record<string, string> = {
  True: 'true',
  False: 'false',
  None: 'null',
  undefined: 'null',
};

/** Null if the text is JSON. */
export function explainJson(text: string): JsonError | null {
  const fault = findFault(text);
  if (!fault) return null;
  let line = 1;
  const end = Math.min(fault.at, text.trimEnd().length);
  for (let at = text.indexOf('\n'); at !== -1 && at < end; at = text.indexOf('\n', at + 1))
    line += 1;
  return { line, message: fault.message };
}

function findFault(text: string): Fault | null {
  const open: string[] = [];
  let expected: Expected = 'value';
  let before = { mark: '', at: 0 };
  for (let at = skip(SPACE, text, 0); at < text.length; at = skip(SPACE, text, at)) {
    const mark = text[at] as string;
    const inner = open.at(-1);
    const foreign = foreignSyntax(text, at);
    if (foreign) return { at, message: foreign };
    if (expected === 'separator' && inner === undefined) {
      return { at, message: 'There is more text after the end of the value.' };
    }

    let end: number | Fault = at + 1;
    if ((mark === ']' || mark === '}') && inner !== undefined) {
      if (before.mark === ',')
        return { at: before.at, message: `A comma is not allowed before ${mark}.` };
      if (before.mark === ':' || expected === 'colon')
        return { at, message: 'The key has no value.' };
      if (mark !== CLOSING[inner])
        return { at, message: `${inner} must be closed by ${CLOSING[inner]}, not by ${mark}.` };
      open.pop();
      expected = 'separator';
    } else if (expected === 'separator') {
      if (mark !== ',') return { at, message: `A comma is missing before ${shown(text, at)}.` };
      expected = inner === '{' ? 'key' : 'value';
    } else if (expected === 'colon') {
      if (mark !== ':') return { at, message: 'A colon is missing after the key.' };
      expected = 'value';
    } else if (mark === '"') {
      end = endOfString(text, at);
      expected = expected === 'key' ? 'colon' : 'separator';
    } else if (expected === 'key') {
      return {
        at,
        message: `A key must be text in double quotes, but here is ${shown(text, at)}.`,
      };
    } else if (mark in CLOSING) {
      open.push(mark);
      expected = mark === '{' ? 'key' : 'value';
    } else {
      end = endOfLiteral(text, at);
      expected = 'separator';
    }
    if (typeof end !== 'number') return end;
    before = { mark, at };
    at = end;
  }
  const inner = open.at(-1);
  if (inner !== undefined) {
    return { at: text.length, message: `The file ends too early. A ${CLOSING[inner]} is missing.` };
  }
  return expected === 'separator' ? null : { at: 0, message: 'The file is empty.' };
}

/** What other languages, and models that write JSON, put there. */
function foreignSyntax(text: string, at: number): string | null {
  if (text[at] === '#' || text.startsWith('//', at) || text.startsWith('/*', at)) {
    return 'JSON has no comments.';
  }
  if (text.startsWith('```', at)) return 'A Markdown code fence is not JSON. Remove it.';
  return `'‘’“”`.includes(text[at] as string)
    ? `Text must be in straight double quotes, not in ${text[at]}.`
    : null;
}

function endOfString(text: string, start: number): number | Fault {
  for (let at = start + 1; at < text.length; at += 1) {
    const character = text[at] as string;
    if (character === '"') return at + 1;
    if (character === '\n') {
      return {
        at,
        message: 'The text has no closing quote on its line. Write a line break as \\n.',
      };
    }
    if (character < ' ')
      return { at, message: 'The text has a control character. Write a tab as \\t.' };
    if (character !== '\\') continue;
    const end = skip(ESCAPE, text, at);
    if (end === at) {
      return {
        at,
        message: `${text.slice(at, at + 2).trim()} is no escape. Write a backslash as \\\\.`,
      };
    }
    at = end - 1;
  }
  return { at: text.length, message: 'The file ends too early. A closing quote is missing.' };
}

function endOfLiteral(text: string, at: number): number | Fault {
  const end = skip(WORD, text, at);
  const word = text.slice(at, end);
  if (LITERAL.test(word)) return end;
  if (word === '') return { at, message: `A value is missing before ${shown(text, at)}.` };
  if (Object.hasOwn(SPELLINGS, word))
    return { at, message: `Write ${SPELLINGS[word]} in place of ${word}.` };
  const isNumeric = /^[-+.\d]|^(NaN|Infinity)$/.test(word);
  const cause = isNumeric
    ? 'is not a number that JSON allows.'
    : 'is no value. Put text in double quotes.';
  return { at, message: `${shown(text, at)} ${cause}` };
}

function shown(text: string, at: number): string {
  return `\`${truncate(text.slice(at, Math.max(skip(WORD, text, at), at + 1)), 30)}\``;
}

function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}
