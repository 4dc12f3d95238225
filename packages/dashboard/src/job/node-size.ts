// How much room a phase needs in the graph, so that its whole name shows in the reader's own font.
import type { Size } from './layout.ts';

const LEAST_WIDTH = 196;
/** What a node has beside and around its name: the icon, the summary and the padding. */
const AROUND = { width: 50, height: 36 };
const FOLD_BUTTON = { width: 52, perDigit: 14 };

const measured = new Map<string, Size>();

/** Lays out all the names that are new at once, since a layout for each is slow in a large graph. */
export function measureNames(names: string[]): void {
  const ruler = Object.assign(document.createElement('div'), { className: 'ruler' });
  const samples = [...new Set(names)]
    .filter((name) => !measured.has(name))
    .map((name) => Object.assign(document.createElement('strong'), { textContent: name }));
  ruler.append(...samples);
  document.body.append(ruler);
  for (const { textContent, offsetWidth, offsetHeight } of samples) {
    measured.set(textContent, { width: offsetWidth, height: offsetHeight });
  }
  ruler.remove();
}

/** For a name that has been measured. */
export function nodeSize(name: string, children: number): Size {
  const { width = 0, height = 0 } = measured.get(name) ?? {};
  const fold = children && FOLD_BUTTON.width + FOLD_BUTTON.perDigit * String(children).length;
  return {
    width: Math.max(width + AROUND.width + fold, LEAST_WIDTH),
    height: height + AROUND.height,
  };
}
