import { stripVTControlCharacters } from 'node:util';
import { type FileSet, matching, textsOf } from '../file-set.ts';
import type { GateInput } from '../gate-input.ts';

const WITHHELD = '[from a hidden file]';

const TAIL_LENGTH = 6000;
/** A run of this many characters, with some punctuation of code in it, is a quotation. */
const WINDOW = 16;
const CODE = /[()[\]{}=;]/;
/** What tracebacks, code frames and diffs put before a line that they quote. */
const MARGIN = /^(?:[\s<>+|-]|E\s|\d+ *\|)*/;
const GREP_MARGIN = /^\S+?:(?:\d+:)?/;

/** The end of a command's output, fit for an agent to read. */
export async function feedbackTail(
  output: string,
  input: Pick<GateInput, 'hidden'>,
): Promise<string> {
  const start = output.length > TAIL_LENGTH ? output.indexOf('\n', output.length - TAIL_LENGTH) : 0;
  const tail = output.slice(start === -1 || start === output.length - 1 ? -TAIL_LENGTH : start);
  const [text = ''] = await redactHidden([stripVTControlCharacters(tail)], await input.hidden());
  return text.trim();
}

/** Replaces each line that quotes a hidden file. A message that such a file prints is kept. */
export async function redactHidden(texts: readonly string[], hidden: FileSet): Promise<string[]> {
  if (hidden.size === 0) return [...texts];
  // The texts are short and the files may be long, so it is the texts that are indexed.
  const pieces = new Set(texts.flatMap((text) => text.split('\n')).flatMap(piecesOf));
  const quoted = new Set<string>();
  for await (const { text } of textsOf(matching(hidden, []))) {
    if (text.includes('\0')) continue;
    for (const line of text.split('\n')) {
      for (const piece of [squeezed(line), ...windowsOf(line)]) {
        if (pieces.has(piece)) quoted.add(piece);
      }
    }
  }
  const isQuote = (line: string): boolean => piecesOf(line).some((piece) => quoted.has(piece));
  return texts.map((text) =>
    text
      .split('\n')
      .map((line) => (isQuote(line) ? WITHHELD : line))
      .filter((line, index, lines) => line !== WITHHELD || lines[index - 1] !== WITHHELD)
      .join('\n'),
  );
}

function piecesOf(line: string): string[] {
  const whole = [line, line.replace(MARGIN, ''), line.replace(GREP_MARGIN, '')].map(squeezed);
  return [...whole.filter((piece) => /[\p{L}\p{N}]/u.test(piece)), ...windowsOf(line)];
}

function windowsOf(line: string): string[] {
  const text = squeezed(line);
  if (!CODE.test(text)) return [];
  const count = Math.max(0, text.length - WINDOW + 1);
  const windows = Array.from({ length: count }, (_, at) => text.slice(at, at + WINDOW));
  return windows.filter((window) => CODE.test(window));
}

function squeezed(line: string): string {
  return line.trim().replace(/\s+/g, ' ');
}
