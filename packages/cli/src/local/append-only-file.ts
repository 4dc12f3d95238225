// Reads Redis's append-only file, to find where its damage begins. Redis itself drops a cut-off end
// without a word, and loads a record whose bytes have changed.
import { isUtf8 } from 'node:buffer';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

const CHUNK_BYTES = 1024 * 1024;
/** Of the line that gives a count or a length. */
const MAX_HEADER_BYTES = 24;
const HOLDS_JSON = /^helix:(job:|events:|memos:|issues:|shared$|triggers$)/;

/** How many of the file's first bytes are whole commands and transactions. */
export function soundLength(file: string): number {
  const descriptor = openSync(file, 'r');
  try {
    const reader = new CommandReader(descriptor);
    let [sound, inTransaction] = [0, false];
    for (let command; (command = reader.next()) && hasSoundValues(command);) {
      const name = String(command[0]).toUpperCase();
      if (name === 'MULTI' || name === 'EXEC') inTransaction = name === 'MULTI';
      if (!inTransaction) sound = reader.position;
    }
    return sound;
  } finally {
    closeSync(descriptor);
  }
}

function hasSoundValues([name, key, ...rest]: Buffer[]): boolean {
  if (!name || !/^[a-z]+$/i.test(name.toString('latin1'))) return false;
  if (!HOLDS_JSON.test(String(key))) return true;
  const command = name.toString().toUpperCase();
  if (command === 'HSET' || command === 'HSETNX') {
    return rest.every((value, at) => at % 2 === 0 || isJson(value));
  }
  return (command !== 'RPUSH' && command !== 'SET') || rest.every(isJson);
}

function isJson(value: Buffer): boolean {
  try {
    JSON.parse(value.toString());
    return isUtf8(value);
  } catch {
    return false;
  }
}

/** A command is `*COUNT`, and then `$LENGTH` and the bytes of each argument, each on a line. */
class CommandReader {
  position = 0;
  readonly #descriptor: number;
  readonly #size: number;
  #chunk = Buffer.alloc(0);
  #chunkStart = 0;

  constructor(descriptor: number) {
    this.#descriptor = descriptor;
    this.#size = fstatSync(descriptor).size;
  }

  /** Null at the file's end, and at anything that is not a whole command. */
  next(): Buffer[] | null {
    const count = this.#header('*');
    if (count === null) return null;
    const command: Buffer[] = [];
    while (command.length < count) {
      const length = this.#header('$');
      if (length === null) return null;
      const line = this.#peek(length + 2);
      if (line.toString('latin1', length) !== '\r\n') return null;
      command.push(line.subarray(0, length));
      this.position += line.length;
    }
    return command;
  }

  #header(mark: string): number | null {
    const [line, found, digits] =
      /^(.)(\d+)\r\n/.exec(this.#peek(MAX_HEADER_BYTES).toString('latin1')) ?? [];
    if (!line || found !== mark || Number(digits) > this.#size - this.position) return null;
    this.position += line.length;
    return Number(digits);
  }

  #peek(wanted: number): Buffer {
    const length = Math.min(wanted, this.#size - this.position);
    if (this.position + length > this.#chunkStart + this.#chunk.length) {
      const chunk = Buffer.allocUnsafe(Math.max(length, CHUNK_BYTES));
      const count = readSync(this.#descriptor, chunk, 0, chunk.length, this.position);
      [this.#chunk, this.#chunkStart] = [chunk.subarray(0, count), this.position];
    }
    const start = this.position - this.#chunkStart;
    return this.#chunk.subarray(start, start + length);
  }
}
