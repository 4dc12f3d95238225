/** Colours and cursor moves, and window titles and links. */
const ESCAPES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))/g;

/** Splits bytes into lines as they arrive. A chunk may end inside a line or a character. */
export class LineBuffer {
  bytes = 0;
  readonly #decoder = new TextDecoder();
  readonly #whole: string[] = [];
  #rest = '';

  add(chunk: Uint8Array): void {
    this.bytes += chunk.length;
    const [first = '', ...others] = this.#decoder.decode(chunk, { stream: true }).split('\n');
    this.#rest += first;
    for (const piece of others) {
      this.#whole.push(this.#rest);
      this.#rest = piece;
    }
  }

  lines(): string[] {
    return this.#whole.concat(this.#rest === '' ? [] : this.#rest);
  }
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

/** What a terminal would leave of a line: no escapes, and a progress bar's last state. */
export function plain(line: string): string {
  return line.replace(ESCAPES, '').split('\r').findLast(Boolean) ?? '';
}
