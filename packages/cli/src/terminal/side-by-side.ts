import type { TestEdit } from '@helix/client';
import stringWidth from 'fast-string-width';
import { oneLine, printable } from './printable.ts';
import { pad, wrap } from './width.ts';

const DIVIDER = ' | ';
const MIN_COLUMNS = 20;

/** Each edit under its place, with the old lines on the left and the new ones on the right. */
export function sideBySide(edits: readonly TestEdit[], columns: number): string[] {
  const width = Math.max(Math.floor((columns - DIVIDER.length) / 2), MIN_COLUMNS);
  return edits.flatMap(({ file, line, before, after }) => {
    const [left = [], right = []] = [`Before\n${before}`, `After\n${after}`].map((text) =>
      printable(text)
        .replaceAll('\t', '  ')
        .split('\n')
        .flatMap((it) => wrap(it, width)),
    );
    const used = Math.max(...left.map((it) => stringWidth(it)));
    const rows = Array.from({ length: Math.max(left.length, right.length) }, (_, at) =>
      (pad(left[at] ?? '', used) + DIVIDER + (right[at] ?? '')).trimEnd(),
    );
    return ['', `${oneLine(file)}:${line}`, ...rows];
  });
}
