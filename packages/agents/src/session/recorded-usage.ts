import { lstatSync } from 'node:fs';
import path from 'node:path';
import { readPlainFile } from '@helix/workspace';
import { assistantMessagesIn, type RecordedReply } from './assistant-messages.ts';
import { DatabaseLog } from './database-rows.ts';
import { DATABASE_LOG, DISTINCT_ID, type History, MAX_HISTORY_BYTES } from './history.ts';
import { parseJson } from './json.ts';
import type { Tokens } from './meter.ts';
import { replyIn } from './recorded-replies.ts';

export const READ_USAGE_EVERY_MS = 500;
const FILE_CLOCK_MS = 100;

interface ReplyOnDisk extends RecordedReply {
  /** The extension of its file. */
  format: string;
}

/** For a program that prints its usage only at the end, but records it in its conversation at each reply. */
export class RecordedUsage {
  readonly #history: History;
  readonly #stamps = new Map<string, string>();
  readonly #offsets = new Map<string, number>();
  readonly #logs = new Map<string, DatabaseLog>();
  /** A database has other sessions too. These are the keys of rows that lead to this one, as a subagent's do. */
  readonly #keys = new Set<string>();
  /** A reply may be written several times. */
  readonly #replies = new Map<string, ReplyOnDisk>();
  /** Those of earlier attempts, which are paid for. */
  readonly #earlier: Set<string>;

  /** Make it before the program gets its prompt. `paid` has the ids of replies that may not show until later. */
  constructor(history: History, paid: string[] = []) {
    this.#history = history;
    this.#earlier = new Set([...paid, ...this.#newReplies().map(({ id }) => id)]);
  }

  /** A program may keep its replies in two formats under different ids. The fuller record counts. */
  get tokens(): Tokens[] {
    const replies = [...this.#replies.values()];
    const records = [...new Set(replies.map(({ format }) => format))].map((format) =>
      replies.filter((reply) => reply.format === format).map((reply) => reply.tokens),
    );
    return records.sort((a, b) => b.length - a.length)[0] ?? [];
  }

  get ids(): string[] {
    return [...this.#replies.keys()];
  }

  /** Returns whether there was anything new. */
  readOnce(): boolean {
    const replies = this.#newReplies().filter(({ id }) => !this.#earlier.has(id));
    for (const reply of replies) this.#replies.set(reply.id, reply);
    return replies.length > 0;
  }

  #newReplies(): ReplyOnDisk[] {
    return this.#history
      .records()
      .flatMap((file) =>
        this.#newIn(file).map((reply) => ({ ...reply, format: path.extname(file) })),
      );
  }

  #newIn(file: string): RecordedReply[] {
    if (file.endsWith('.jsonl')) return this.#inNewLines(file);
    if (!this.#hasChanged(file)) return [];
    if (file.endsWith(DATABASE_LOG)) return this.#inNewRows(file);
    return assistantMessagesIn(parseJson(String(readPlainFile(file, MAX_HISTORY_BYTES))), file);
  }

  #inNewLines(file: string): RecordedReply[] {
    const offset = this.#offsets.get(file) ?? 0;
    const bytes = readPlainFile(file, MAX_HISTORY_BYTES, offset) ?? Buffer.alloc(0);
    const whole = bytes.lastIndexOf('\n') + 1;
    this.#offsets.set(file, offset + whole);
    const lines = bytes.toString('utf8', 0, whole).split('\n');
    return lines.flatMap((text, at) => {
      const line = parseIfCounted(text);
      if (line === undefined) return [];
      return replyIn(line) ?? assistantMessagesIn(line, `${file}:${offset}:${at}`);
    });
  }

  #inNewRows(file: string): RecordedReply[] {
    const log = this.#logs.get(file) ?? new DatabaseLog(file);
    this.#logs.set(file, log);
    const isOurs = (text: string): boolean => text === this.#history.id || this.#keys.has(text);
    return log.newRows().flatMap((texts) => {
      const [key = ''] = texts;
      if (!DISTINCT_ID.test(key) || key === this.#history.id || !texts.some(isOurs)) return [];
      this.#keys.add(key);
      return texts.flatMap((text) => assistantMessagesIn(parseIfCounted(text), key));
    });
  }

  #hasChanged(file: string): boolean {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    const stamp = [stats?.ino, stats?.size, stats?.mtimeMs].join();
    if (stamp === this.#stamps.get(file)) return false;
    // A second write may get the same time as the first.
    if (stats && Date.now() - stats.mtimeMs > FILE_CLOCK_MS) this.#stamps.set(file, stamp);
    return true;
  }
}

function parseIfCounted(text: string): unknown {
  return /token|usage/i.test(text) ? parseJson(text) : undefined;
}
