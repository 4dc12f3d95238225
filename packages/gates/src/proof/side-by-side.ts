import type { TestEdit } from '@helix/model';
import { truncate } from '@helix/text';
import { structuredPatch } from 'diff';
import { type SubmittedFile, textOf } from '../file-set.ts';
import { graftFor } from './mixed-files.ts';
import type { TestChanges } from './test-changes.ts';

const MAX_EDITS = 20;
const MAX_LINES = 12;
const LINE_CHARACTERS = 160;
const DIFF_TIMEOUT_MS = 1000;

/** What the change did to these files' tests and settings. What it took away or replaced comes first. */
export async function testEditsIn(
  files: readonly string[],
  { start, tree }: TestChanges,
): Promise<TestEdit[]> {
  const edits: TestEdit[] = [];
  for (const file of files) {
    const [before = '', after = ''] = await Promise.all(
      [start, tree].map((it) => textIn(it.get(file))),
    );
    if ((before + after).includes('\0')) {
      edits.push({
        file,
        line: 1,
        before: before && '(binary)',
        after: after && '(binary, changed)',
      });
      continue;
    }
    // Of a file of Rust, only the tests matter here.
    const older = (file.endsWith('.rs') && after && graftFor(file)?.(after, before)) || before;
    const patch = structuredPatch(file, file, older, after, '', '', {
      context: 0,
      timeout: DIFF_TIMEOUT_MS,
    });
    const whole = {
      newStart: 1,
      lines: [
        ...older.split('\n').map((it) => `-${it}`),
        ...after.split('\n').map((it) => `+${it}`),
      ],
    };
    for (const { newStart, lines } of patch?.hunks ?? [whole]) {
      edits.push({
        file,
        line: Math.max(newStart, 1),
        before: side('-', lines),
        after: side('+', lines),
      });
    }
  }
  const shown = edits.filter(({ before, after }) => (before + after).trim() !== '');
  return shown.sort((a, b) => Number(!a.before) - Number(!b.before)).slice(0, MAX_EDITS);
}

function textIn(file: SubmittedFile | undefined): Promise<string> {
  return file?.regular ? textOf(file) : Promise.resolve('');
}

function side(sign: string, hunk: readonly string[]): string {
  const lines = hunk
    .filter((it) => it.startsWith(sign))
    .map((it) => truncate(it.slice(1).trimEnd(), LINE_CHARACTERS));
  const rest = lines.length - MAX_LINES;
  return [...lines.slice(0, MAX_LINES), ...(rest > 0 ? [`… and ${rest} more lines`] : [])].join(
    '\n',
  );
}
