import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readPlainFile } from '@helix/workspace';
import { DatabaseLog } from '../sqlite/database-log.ts';
import { assistantMessagesIn, type RecordedReply } from './assistant-messages.ts';
import { statsOf } from './folder-search.ts';
import { DATABASE_LOG, MAX_HISTORY_BYTES } from './history.ts';
import { parseJson } from './json.ts';
import { isAmount, type Tokens, tokensIn } from './meter.ts';
import type { RecordSource } from './record-sources.ts';
import { replyIn } from './recorded-replies.ts';

export const READ_USAGE_EVERY_MS = 500;
const FILE_CLOCK_MS = 100;
/** The machine's clock may be set back a little while an agent works. */
const CLOCK_SLACK_MS = 2000;
/** A longer line or document is passed over, since it is parsed on the worker's only thread. */
const MAX_JSON_BYTES = 32 * 1024 * 1024;

interface ReplyOnDisk extends RecordedReply {
  /** The extension of its file. */
  format: string;
  /** See `RecordSource.groupOf`. */
  group: string;
}

/** For a program that prints its usage only at the end, but records it in its conversation at each reply. */
export class RecordedUsage {
  readonly #source: RecordSource;
  readonly #stamps = new Map<string, string>();
  readonly #offsets = new Map<string, number>();
  readonly #logs = new Map<string, DatabaseLog>();
  /** A reply may be written several times. */
  readonly #replies = new Map<string, ReplyOnDisk>();
  /** Those of earlier attempts, which are paid for. */
  readonly #earlier: Set<string>;
  readonly #createdAt = Date.now();

  /** Make it before the program gets its prompt. `paid` has the ids of replies that may not show until later. */
  constructor(source: RecordSource, paid: string[] = []) {
    this.#source = source;
    this.#earlier = new Set([...paid, ...this.#newReplies().map(({ id }) => id)]);
  }

  /**
   * A forked session has copies of replies, which count once. A program may also keep its replies in
   * two formats under different ids, and then the larger record counts.
   */
  get tokens(): Tokens[] {
    const groups = new Map<string, Record<string, Tokens[]>>();
    const counted = new Set<string>();
    for (const { id, group, format, tokens, time } of this.#replies.values()) {
      const original = [group, format, time ?? id, tokens.input, tokens.output].join();
      if (counted.has(original)) continue;
      counted.add(original);
      const formats = groups.get(group) ?? {};
      (formats[format] ??= []).push(tokens);
      groups.set(group, formats);
    }
    return [...groups.values()].flatMap(
      (formats) => Object.values(formats).sort((a, b) => tokensIn(b) - tokensIn(a))[0] ?? [],
    );
  }

  get ids(): string[] {
    return [...this.#replies.keys()];
  }

  /** For the last reading, which must not miss a file that is new in a large folder. */
  searchAgain(): void {
    this.#source.searchAgain();
  }

  /** Returns whether there was anything new. */
  readOnce(): boolean {
    let hasNew = false;
    for (const reply of this.#newReplies()) {
      const { id, tokens, time = Infinity } = reply;
      const known = this.#replies.get(id)?.tokens;
      const isEarlier = this.#earlier.has(id) || time < this.#createdAt - CLOCK_SLACK_MS;
      if (isEarlier || !isAmount(tokens.input) || !isAmount(tokens.output)) continue;
      if (known && (tokensIn([tokens]) < tokensIn([known]) || isDeepStrictEqual(tokens, known)))
        continue;
      this.#replies.set(id, reply);
      hasNew = true;
    }
    return hasNew;
  }

  #newReplies(): ReplyOnDisk[] {
    // A log that is gone still leads to its last reply.
    return [...new Set([...this.#source.files(), ...this.#logs.keys()])].flatMap((file) => {
      const place = { format: path.extname(file), group: this.#source.groupOf(file) };
      return this.#newIn(file).map((reply) => ({ ...reply, ...place }));
    });
  }

  #newIn(file: string): RecordedReply[] {
    if (file.endsWith(DATABASE_LOG)) return this.#inNewRows(file);
    if (!this.#hasChanged(file)) return [];
    if (file.endsWith('.jsonl')) return this.#inNewLines(file);
    if ((statsOf(file)?.size ?? 0) > MAX_JSON_BYTES) return [];
    return assistantMessagesIn(parseIfCounted(String(readPlainFile(file, MAX_JSON_BYTES))), file);
  }

  #inNewLines(file: string): RecordedReply[] {
    const offset = this.#offsets.get(file) ?? 0;
    if (offset >= MAX_HISTORY_BYTES) return [];
    const bytes = readPlainFile(file, MAX_JSON_BYTES, offset) ?? Buffer.alloc(0);
    const hasMore = bytes.length === MAX_JSON_BYTES;
    const whole = bytes.lastIndexOf('\n') + 1;
    this.#offsets.set(file, offset + (whole || (hasMore ? bytes.length : 0)));
    const lines = bytes.toString('utf8', 0, whole).split(/\n+/);
    const replies = lines.flatMap((text, at) => {
      const line = parseIfCounted(text);
      if (line === undefined) return [];
      return replyIn(line) ?? assistantMessagesIn(line, `${file}:${offset}:${at}`);
    });
    return hasMore ? replies.concat(this.#inNewLines(file)) : replies;
  }

  #inNewRows(file: string): RecordedReply[] {
    const log = this.#logs.get(file) ?? new DatabaseLog(file);
    this.#logs.set(file, log);
    return log
      .newRows()
      .filter((texts) => this.#source.ownsRow(texts, file))
      .flatMap(([key = '', ...texts]) => {
        // The speaker may have a column of its own.
        const speaker = texts.includes('assistant') && { role: 'assistant' };
        return texts
          .map(parseIfCounted)
          .flatMap((it) => assistantMessagesIn(speaker ? { ...speaker, ...Object(it) } : it, key));
      });
  }

  #hasChanged(file: string): boolean {
    const stats = statsOf(file);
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
