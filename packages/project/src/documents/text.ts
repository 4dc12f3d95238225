// The text of a file that a user wrote, and the lines and columns in it.
import { decodeText } from '@helix/text';
import type { Position, Problem } from './problem.ts';

const REMEDY = 'Save the file as UTF-8.';

/** Null if the bytes are not text, which is then reported. A guess could change a command. */
export function decodeFile(bytes: Uint8Array, file: string, problems: Problem[]): string | null {
  const refuse = (text: string, character: string, message: string): null => {
    const position = positionsIn(text)(text.indexOf(character));
    problems.push({ severity: 'error', file, ...position, message: `${message} ${REMEDY}` });
    return null;
  };
  let text: string;
  try {
    text = decodeText(bytes, { fatal: true });
  } catch {
    return refuse(decodeText(bytes), '\uFFFD', 'this character is not valid UTF-8.');
  }
  if (!text.includes('\0')) return text;
  return refuse(text, '\0', 'there is a NUL character here, as in UTF-16 with no byte-order mark.');
}

/** Turns offsets into positions. The lines are counted at the first call. */
export function positionsIn(text: string): (offset: number) => Position {
  let starts: number[] | undefined;
  return (offset) => {
    starts ??= lineStartsOf(text);
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return { line: low + 1, column: offset - (starts[low] as number) + 1 };
  };
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}
