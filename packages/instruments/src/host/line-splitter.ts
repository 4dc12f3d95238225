// Cuts a byte stream into lines of text, wherever its chunks end.
import { StringDecoder } from 'node:string_decoder';

/** A peer that never ends its line must not fill our memory. */
const MAX_LINE = 64 * 1024;

export class LineSplitter {
  readonly #decoder = new StringDecoder();
  #rest = '';

  constructor(
    private readonly onLine: (line: string) => void,
    private readonly separator: RegExp = /\r?\n/,
  ) {}

  /** Returns the chunk as text. */
  push(chunk: Buffer): string {
    const text = this.#decoder.write(chunk);
    const lines = (this.#rest + text).split(this.separator);
    this.#rest = lines.pop() ?? '';
    lines.forEach((line) => this.onLine(line));
    if (this.#rest.length > MAX_LINE) this.flush();
    return text;
  }

  flush(): void {
    if (this.#rest) this.onLine(this.#rest);
    this.#rest = '';
  }
}
