/** A section, or nothing if it has no content. */
export function section(title: string, ...paragraphs: (string | false)[]): string {
  const body = join(paragraphs);
  return body === '' ? '' : `## ${title}\n\n${body}`;
}

export function join(paragraphs: (string | false)[]): string {
  return paragraphs
    .map((paragraph) => (paragraph || '').trim())
    .filter(Boolean)
    .join('\n\n');
}

export function list(items: string[], most = 50): string {
  const shown = items.slice(0, most);
  if (items.length > most) shown.push(`and ${items.length - most} more`);
  return shown.map((item) => `- ${item}`).join('\n');
}
