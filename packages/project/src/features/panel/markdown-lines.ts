export interface MarkdownLine {
  /** From 1. */
  number: number;
  /** Without its HTML comments. */
  text: string;
  /** Whether it is a fence, or lies between two. */
  fenced: boolean;
}

export interface MarkdownLines {
  lines: MarkdownLine[];
  /** False if the text ends inside a fence or a comment. */
  complete: boolean;
}

/** A fence may open a list's item, and one of backticks has no further backtick on its line. */
const OPENING = /^\s*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})/;

/** Splits Markdown into lines, and tells code from prose. */
export function markdownLines(markdown: string): MarkdownLines {
  const lines: MarkdownLine[] = [];
  let fence: string | undefined;
  let inComment = false;
  for (const [index, line] of markdown.split('\n').entries()) {
    const number = index + 1;
    if (fence !== undefined) {
      lines.push({ number, text: line, fenced: true });
      if (closes(fence, line.trim())) fence = undefined;
    } else if (inComment || /^\s*<!--/.test(line)) {
      const end = line.indexOf('-->');
      inComment = end === -1;
      lines.push({ number, text: inComment ? '' : line.slice(end + 3), fenced: false });
    } else {
      fence = OPENING.exec(line)?.[1];
      lines.push({ number, text: line, fenced: fence !== undefined });
    }
  }
  return { lines, complete: fence === undefined && !inComment };
}

function closes(fence: string, line: string): boolean {
  return line.startsWith(fence) && /^(?:`+|~+)$/.test(line);
}
