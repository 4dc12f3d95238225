import { readPlainFile } from '@helix/workspace';
import { type History, MAX_HISTORY_BYTES } from './history.ts';
import { parseJson } from './json.ts';
import type { Tokens } from './meter.ts';
import { type RecordedReply, replyIn } from './recorded-replies.ts';

export const READ_USAGE_EVERY_MS = 500;

/** For a program that prints its usage only at the end, but records it in its conversation at each reply. */
export class RecordedUsage {
  readonly #history: History;
  readonly #offsets = new Map<string, number>();
  /** A reply may be written several times. */
  readonly #replies = new Map<string, Tokens>();
  /** Those of earlier attempts, which are paid for. */
  readonly #earlier: Set<string>;

  /** Make it before the program starts. */
  constructor(history: History) {
    this.#history = history;
    this.#earlier = new Set(this.#newReplies().map(({ id }) => id));
  }

  get tokens(): Tokens[] {
    return [...this.#replies.values()];
  }

  /** Returns whether there was anything new. */
  readOnce(): boolean {
    const replies = this.#newReplies().filter(({ id }) => !this.#earlier.has(id));
    for (const { id, tokens } of replies) this.#replies.set(id, tokens);
    return replies.length > 0;
  }

  #newReplies(): RecordedReply[] {
    return this.#history.files().flatMap(({ path }) => {
      const offset = this.#offsets.get(path) ?? 0;
      const bytes = readPlainFile(path, MAX_HISTORY_BYTES, offset) ?? Buffer.alloc(0);
      const whole = bytes.lastIndexOf('\n') + 1;
      this.#offsets.set(path, offset + whole);
      const lines = bytes.toString('utf8', 0, whole).split('\n');
      return lines.flatMap((line) =>
        line.includes('token') ? (replyIn(parseJson(line)) ?? []) : [],
      );
    });
  }
}
