import { formatProblem, isMapping, parseDocument, type Limits, type Mapping } from '@helix/project';
import type { Token } from 'marked';
import { matching, type FileSet, type SubmittedFile } from '../file-set.ts';
import { lineAt } from '../format.ts';

/** An architecture decision record. */
export interface Adr {
  /** Null if it has none, or it can't be read. */
  frontMatter: Mapping | null;
  problems: string[];
  lineOf(key: string): number;
  /** In lower case, without numbering or emphasis. */
  headings: string[];
  hasCheckbox: boolean;
  /** What looks like a heading but lies in a fenced code block, with a sentence about that fence. */
  fencedHeadings: { title: string; cause: string }[];
}

const FRONT_MATTER = /^(\s*)---[ \t]*\n([^]*?)^(?:---|\.\.\.)[ \t]*$/my;

const OPENING_FENCE = /^ {0,3}(`{3,}|~{3,})/;

export function adrFiles(files: FileSet): SubmittedFile[] {
  return matching(files, ['**/ADR*.md']);
}

export async function readAdr(text: string, path: string, limits: Limits): Promise<Adr> {
  const [whole = '', before = '', yaml] = new RegExp(FRONT_MATTER).exec(text) ?? [];
  // The blank lines keep the file's line numbers.
  const document = parseDocument(`${before}\n${yaml ?? ''}`, path, limits);
  const { Marked } = await import('marked');
  const markdown = new Marked();
  const tokens = markdown.lexer(text.slice(whole.length));
  let hasCheckbox = false;
  void markdown.walkTokens(tokens, (token) => {
    if (token.type === 'list_item' && token.task) hasCheckbox = true;
  });
  return {
    frontMatter: isMapping(document.value) ? document.value : null,
    problems: document.problems.map(formatProblem),
    lineOf: (key) => document.locate([key]).line,
    headings: tokens.flatMap(titleOf),
    hasCheckbox,
    fencedHeadings: fencedHeadingsIn(tokens, text),
  };
}

function titleOf(token: Token): string[] {
  return token.type === 'heading' ? [plainTitle(String(token.text))] : [];
}

function plainTitle(heading: string): string {
  const words = heading.toLowerCase().replace(/\s+/g, ' ');
  return words.replace(/^\P{L}+|[\s*_`:]+$/gu, '');
}

function fencedHeadingsIn(tokens: Token[], text: string): Adr['fencedHeadings'] {
  const found: Adr['fencedHeadings'] = [];
  let nesting = '';
  let [from, line] = [0, 1];
  for (const { type, raw } of tokens) {
    const [, fence] = (type === 'code' && OPENING_FENCE.exec(raw)) || [];
    if (fence === undefined) continue;
    const at = Math.max(text.indexOf(raw, from), from);
    line += lineAt(text.slice(from), at - from) - 1;
    from = at;
    const inside = raw.trimEnd().split('\n').slice(1);
    const isClosed = inside.at(-1)?.trim().startsWith(fence) ?? false;
    const inner = inside.slice(0, -1).findIndex((it) => it.trimStart().startsWith(fence));
    const state = isClosed ? `is closed only on line ${line + inside.length}` : 'is never closed';
    const cause = `the code fence of line ${line}, which ${state}.${nesting}`;
    for (const it of inside.filter((it) => /^ {0,3}#{1,6}\s/.test(it))) {
      found.push({ title: plainTitle(it), cause });
    }
    // The inner block's end closes the outer one, whose own end then opens a block.
    if (inner !== -1) {
      nesting = ` The fence of line ${line} has another inside it, on line ${line + inner + 1}: make the outer one longer.`;
    }
  }
  return found;
}
