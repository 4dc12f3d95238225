import { type MarkdownLine, markdownLines } from './markdown-lines.ts';

/** A whole prompt, or what lies under one heading, its subsections included. */
export interface Passage {
  /** Where it starts. */
  line: number;
  lines: MarkdownLine[];
  /** The line of the heading that it lies under. */
  heading?: MarkdownLine;
}

/** A paragraph, an item of a list, a row of a table or a heading, on one line. */
export interface Block {
  line: number;
  text: string;
}

const STARTS_BLOCK = /^\s*(?:[-*+]\s|\d+[.)]\s|\||#)/;

export function wholePrompt(text: string): Passage {
  return { line: 1, lines: markdownLines(text).lines };
}

/** The section whose heading starts with `title`. `A > B` is the section B inside A. */
export function findSection(prompt: Passage, title: string): Passage | null {
  return title
    .split('>')
    .reduce<Passage | null>((outer, part) => outer && sectionOf(outer, plain(part)), prompt);
}

export function hasContent({ lines }: Passage): boolean {
  return lines.some((line) => line.text.trim() !== '' && !headingOf(line));
}

/** How a paragraph is wrapped must not decide whether a rule finds a statement in it. */
export function blocksOf({ lines }: Passage): Block[] {
  const blocks: Block[] = [];
  let open: Block | null = null;
  for (const line of lines) {
    const text = line.text.trim();
    if (text === '') open = null;
    else if (open && !line.fenced && !STARTS_BLOCK.test(text)) open.text += ` ${text}`;
    else blocks.push((open = { line: line.number, text }));
    if (line.fenced || headingOf(line)) open = null;
  }
  return blocks;
}

/** What a passage says: its blocks, its lines, and each heading read together with the block that follows it. */
export function statementsOf(passage: Passage): string[] {
  const lines = [...(passage.heading ? [passage.heading] : []), ...passage.lines];
  const titles = new Map(
    lines.filter(headingOf).map((it) => [it.number, it.text.replace(/^[ #]+/, '')]),
  );
  const blocks = blocksOf({ ...passage, lines });
  const joined = blocks.flatMap(({ line }, at) => {
    const [title, next] = [titles.get(line), blocks[at + 1]];
    return title !== undefined && next && !titles.has(next.line) ? `${title} ${next.text}` : [];
  });
  return [...blocksOf(passage), ...passage.lines].map(({ text }) => text.trim()).concat(joined);
}

function sectionOf({ lines }: Passage, title: string): Passage | null {
  const headings = lines.map(headingOf);
  const start = headings.findIndex((it) => it && `${it.title} `.startsWith(`${title} `));
  const [heading, first] = [headings[start], lines[start]];
  if (!heading || !first) return null;
  const end = headings.findIndex((it, at) => at > start && it && it.level <= heading.level);
  return {
    line: first.number,
    heading: first,
    lines: lines.slice(start + 1, end === -1 ? undefined : end),
  };
}

function headingOf({ text, fenced }: MarkdownLine): { level: number; title: string } | null {
  const [, marks, title = ''] = (!fenced && /^ {0,3}(#{1,6})\s(.*)/.exec(text)) || [];
  return marks ? { level: marks.length, title: plain(title) } : null;
}

/** Without its number, emphasis and letter case. */
function plain(title: string): string {
  return title
    .replace(/^[*`\s]*\d+[.)][*`\s]/, '')
    .replace(/[*`#:()[\]\s]+/g, ' ')
    .trim()
    .toLowerCase();
}
