import path from 'node:path';
import type { Conversation } from '../session/adapter.ts';
import { estimateTokens, type Tokens } from '../session/meter.ts';
import { WorkspaceRecords } from '../session/record-sources.ts';
import { RecordedUsage } from '../session/recorded-usage.ts';
import { UsageFile } from '../session/usage-file.ts';

/**
 * What an agent of kind `command` has used. HELIX sees none of its requests, so this takes what it reports,
 * and what the programs that it calls record. With neither, there is only its prompt and its answer to go by.
 */
export class CommandUsage {
  readonly file: UsageFile;
  readonly #conversation: Conversation;
  readonly #recorded: RecordedUsage;
  #replies = 0;

  constructor(conversation: Conversation) {
    const { workdir } = conversation;
    this.#conversation = conversation;
    this.file = new UsageFile(path.join(workdir.scratch, 'usage.jsonl'));
    this.#recorded = new RecordedUsage(new WorkspaceRecords(workdir));
  }

  /** Returns whether there was a new reply. */
  readRepliesOnce(): boolean {
    const isNew = [this.file.readOnce(false), this.#recorded.readOnce()].includes(true);
    if (!isNew) return false;
    const tokens = this.#counted();
    // Nothing shows whether the reply that spent the cap was its last. Another one shows that it was not.
    if (tokens.length > this.#replies) this.#conversation.stopIfCapped();
    this.#replies = tokens.length;
    this.#conversation.meter.read({ tokens, final: false });
    return true;
  }

  /** Books the estimate, unless there is a count. */
  estimate(answerCharacters: number): void {
    if (this.#replies === 0) this.#read(answerCharacters, false);
  }

  /** A program that was ended may have left half a line, and a reply that it had not noted. */
  finish(answerCharacters: number, hasExited: boolean): void {
    this.#recorded.searchAgain();
    this.#recorded.readOnce();
    this.file.readOnce(hasExited);
    this.#read(answerCharacters, hasExited && this.file.problem === null);
  }

  #read(answerCharacters: number, final: boolean): void {
    const { prompt, meter } = this.#conversation;
    const counted = this.#counted();
    const estimate = { ...estimateTokens(prompt.length, answerCharacters), isEstimated: true };
    meter.read({ tokens: counted.length > 0 ? counted : [estimate], final });
  }

  #counted(): Tokens[] {
    return [...this.file.tokens, ...this.#recorded.tokens];
  }
}
