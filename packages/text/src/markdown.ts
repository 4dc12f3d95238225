// What a project or an agent wrote must stay text in Markdown: no link, mention or row of its own.

export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|#~&@$]/g, '\\$&');
}

/** Shows the same, but a forge finds no mention in it, no issue to close and no order to skip its checks. */
export function withoutReferences(text: string): string {
  const joiner = '\u2060';
  return text
    .replace(/(?<!\w)@(?=\w)|[#!](?=\d)|\bGH(?=-\d)|\/(?:issues|pulls?)(?=\/\d)/gi, `$&${joiner}`)
    .replace(
      /\[(?=(?:skip|no) (?:ci|actions)\]|(?:ci|actions) skip\])|\bskip(?=-checks:)/gi,
      `$&${joiner}`,
    );
}

export function inlineCode(text: string): string {
  const ticks = fenceFor(text, '`');
  const padding = text.includes('`') ? ' ' : '';
  return ticks + padding + text.replace(/\s/g, ' ') + padding + ticks;
}

/** A code block that no fence inside the text can close. */
export function fenced(text: string, language = ''): string {
  const fence = fenceFor(text, '```');
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** Reviewers' prompts are hashed into cache keys, so another length would void stored reviews. */
function fenceFor(text: string, shortest: string): string {
  let fence = shortest;
  while (text.includes(fence)) fence += fence;
  return fence;
}
