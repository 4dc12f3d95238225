import { readPlainFile } from '@helix/workspace';
import type { Conversation } from './adapter.ts';
import { MAX_HISTORY_BYTES } from './history.ts';
import { parseJson } from './json.ts';
import type { Tokens } from './meter.ts';

/** What one reply has used, if that is what this line of a conversation's file records. */
export type ReadReply = (line: unknown) => { id: string; tokens: Tokens } | null;

/** For a program that prints its usage only at the end, but records it in its conversation at each reply. */
export class RecordedUsage {
  readonly #conversation: Conversation;
  readonly #readReply: ReadReply;
  readonly #offsets = new Map<string, number>();
  /** A reply may be written several times. */
  readonly #replies = new Map<string, Tokens>();
  /** Those of earlier attempts, which are paid for. */
  readonly #earlier: Set<string>;

  /** Make it before the program starts. */
  constructor(conversation: Conversation, readReply: ReadReply) {
    this.#conversation = conversation;
    this.#readReply = readReply;
    this.#earlier = new Set(this.#newReplies().map(({ id }) => id));
  }

  get tokens(): Tokens[] {
    return [...this.#replies.values()];
  }

  readOnce(): void {
    const replies = this.#newReplies().filter(({ id }) => !this.#earlier.has(id));
    for (const { id, tokens } of replies) this.#replies.set(id, tokens);
    if (replies.length > 0) this.#conversation.meter.read({ tokens: this.tokens, final: false });
  }

  #newReplies(): NonNullable<ReturnType<ReadReply>>[] {
    return this.#conversation.history.files().flatMap(({ path }) => {
      const offset = this.#offsets.get(path) ?? 0;
      const bytes = readPlainFile(path, MAX_HISTORY_BYTES, offset) ?? Buffer.alloc(0);
      const whole = bytes.lastIndexOf('\n') + 1;
      this.#offsets.set(path, offset + whole);
      const lines = bytes.toString('utf8', 0, whole).split('\n');
      return lines.flatMap((line) =>
        line.includes('token') ? (this.#readReply(parseJson(line)) ?? []) : [],
      );
    });
  }
}
