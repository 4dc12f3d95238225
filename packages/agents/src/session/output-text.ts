import { StringDecoder } from 'node:string_decoder';

/** A program that never ends its line must not fill the worker's memory. */
const LINE_CHARACTERS = 32 * 1024 * 1024;
const TAIL_CHARACTERS = 2000;

/** Cuts a program's output into lines. A chunk may end inside a line or a character. */
export class LineReader {
  readonly #decoder = new StringDecoder('utf8');
  readonly #take: (line: string) => void;
  #unfinished = '';

  constructor(take: (line: string) => void) {
    this.#take = take;
  }

  push(chunk: Uint8Array): void {
    const lines = this.#decoder.write(chunk).split('\n');
    lines[0] = this.#unfinished + (lines[0] ?? '');
    this.#unfinished = lines.pop() ?? '';
    for (const line of lines) this.#take(line);
    if (this.#unfinished.length > LINE_CHARACTERS) this.flush();
  }

  /** Takes what has come of the last line for all of it. */
  flush(): void {
    const line = this.#unfinished;
    this.#unfinished = '';
    this.#take(line);
  }
}

/** The end of a program's output, where it says why it failed. */
export class Tail {
  readonly #decoder = new StringDecoder('utf8');
  #text = '';

  push(chunk: Uint8Array): void {
    this.#text = (this.#text + this.#decoder.write(chunk)).slice(-TAIL_CHARACTERS);
  }

  get text(): string {
    return this.#text.trim();
  }
}
