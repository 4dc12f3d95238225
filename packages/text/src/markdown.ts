// What a project or an agent wrote must stay text in Markdown: no link, mention or row of its own.

export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|#~&@$]/g, '\\$&');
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
