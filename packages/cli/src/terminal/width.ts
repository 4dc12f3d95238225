import stringWidth from 'fast-string-width';

export function pad(text: string, columns: number): string {
  return text + ' '.repeat(Math.max(0, columns - stringWidth(text)));
}

/** As much of the text as fits so many columns, with an ellipsis if that is not all. */
export function fit(text: string, columns: number): string {
  if (stringWidth(text) <= columns) return text;
  return columns > 1 ? `${wrap(text, columns - 1)[0]}…` : '…'.slice(0, Math.max(columns, 0));
}

/** Breaks one line wherever it has filled so many columns. */
export function wrap(text: string, columns: number): string[] {
  const lines = [''];
  let room = columns;
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    const width = stringWidth(segment);
    if (width > room) {
      lines.push('');
      room = columns;
    }
    lines[lines.length - 1] += segment;
    room -= width;
  }
  return lines;
}
