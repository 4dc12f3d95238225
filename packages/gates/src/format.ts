const MAX_ITEMS = 10;

/** A list for a prompt, where nothing may be left out. */
export function inBackticks(names: readonly string[]): string {
  return names.map((name) => `\`${name}\``).join(', ');
}

/** A heading, and below it one line for each of the first few items. */
export function itemized(heading: string, items: readonly string[]): string {
  const rest = items.length - MAX_ITEMS;
  const lines = items.slice(0, MAX_ITEMS).map((item) => `- ${item.replaceAll('\n', '\n  ')}`);
  return [heading, ...lines, ...(rest > 0 ? [`- and ${rest} more`] : [])].join('\n');
}

/** The line, from 1, that holds the character at `offset`. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) {
    line += 1;
  }
  return line;
}
