// The file in which an agent of kind `command` says what it has used, with one line for each reply:
//
//   {"model": "qwen3", "input_tokens": 9000, "cached_input_tokens": 8000, "output_tokens": 300, "usd": 0.01}
import { writeFileSync } from 'node:fs';
import * as z from 'zod';
import { explainJson } from '@helix/project';
import { readPlainFile } from '@helix/workspace';
import { parseJson } from './json.ts';
import { isAmount, type Tokens } from './meter.ts';
import { claudeFamily } from './recorded-replies.ts';

export const USAGE_FILE_VARIABLE = 'HELIX_USAGE_FILE';
const MAX_BYTES = 16 * 1024 * 1024;
const COMPARED_BYTES = 1024;

const amount = z
  .number({ error: ({ input }) => (input === undefined ? 'is missing' : 'must be a number') })
  .refine(isAmount, 'is negative or too large');

/** Other keys are left alone. */
const reply = z.object(
  {
    model: z.string('must be a string').max(200, 'is too long').nullish(),
    input_tokens: amount,
    cached_input_tokens: amount.nullish(),
    // Anthropic's servers count these apart from the input.
    cache_read_input_tokens: amount.nullish(),
    cache_creation_input_tokens: amount.nullish(),
    output_tokens: amount,
    usd: amount.nullish(),
  },
  'is no JSON object',
);

export class UsageFile {
  readonly path: string;
  readonly tokens: Tokens[] = [];
  /** Why its first bad line could not be counted. */
  problem: string | null = null;
  #offset = 0;
  #lastBytes: Buffer = Buffer.alloc(0);
  #lineNumber = 0;

  constructor(path: string) {
    this.path = path;
    writeFileSync(path, '');
  }

  /** Returns whether there was a new reply. A line with no end waits, unless the program `hasExited`. */
  readOnce(hasExited: boolean): boolean {
    const bytes = this.#newBytes();
    const lines = hasExited ? bytes : bytes.subarray(0, bytes.lastIndexOf('\n') + 1);
    if (lines.length === 0) return false;
    this.#offset += lines.length;
    this.#lastBytes = Buffer.from(lines.subarray(-COMPARED_BYTES));
    const before = this.tokens.length;
    const text = new TextDecoder().decode(lines);
    for (const line of text.replace(/\n$/, '').split('\n')) this.#take(line);
    return this.tokens.length > before;
  }

  /** What was read last is read again, to notice a ">" where ">>" was meant. */
  #newBytes(): Buffer {
    const known = this.#lastBytes;
    const from = this.#offset - known.length;
    const bytes = readPlainFile(this.path, MAX_BYTES + 1 - from, from);
    if (!bytes?.subarray(0, known.length).equals(known))
      this.problem ??= 'The file was removed or written over.';
    else if (from + bytes.length > MAX_BYTES) this.problem ??= 'The file is over 16 MB.';
    else return bytes.subarray(known.length);
    return Buffer.alloc(0);
  }

  #take(line: string): void {
    this.#lineNumber++;
    if (line.trim() === '') return;
    const value = parseJson(line);
    if (value === undefined) {
      this.problem ??= `Line ${this.#lineNumber} is no JSON. ${explainJson(line)?.message}`;
      return;
    }
    const { data, error } = reply.safeParse(value);
    if (data) return void this.tokens.push(tokensOf(data));
    const [{ path: [key] = [], message = '' } = {}] = error.issues;
    const subject = key === undefined ? 'Line' : `"${String(key)}" in line`;
    this.problem ??= `${subject} ${this.#lineNumber} ${message}.`;
  }
}

function tokensOf({ model = null, usd, ...counts }: z.infer<typeof reply>): Tokens {
  const cacheRead = counts.cache_read_input_tokens ?? 0;
  return {
    model,
    family: claudeFamily(model),
    input: counts.input_tokens + cacheRead + (counts.cache_creation_input_tokens ?? 0),
    cachedInput: counts.cached_input_tokens ?? cacheRead,
    output: counts.output_tokens,
    usd,
  };
}
