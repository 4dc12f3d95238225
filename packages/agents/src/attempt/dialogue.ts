import type { SavedConversation } from '@helix/model';
import { MissingBlobError, type TaskContext } from '@helix/workspace';
import { buildPrompt, type PromptParts } from '../prompt/prompt.ts';
import type { Outcome } from '../session/adapter.ts';
import { isContextFull } from '../session/api-failure.ts';
import type { History } from '../session/history.ts';
import type { Transcript } from '../session/transcript.ts';
import type { ConversationStore } from './saved-conversation.ts';

/** Which conversation an attempt holds, and what there is to say in it. */
export class Dialogue {
  readonly history: History;
  readonly #store: ConversationStore;
  readonly #parts: PromptParts;
  readonly #context: TaskContext;
  /** It stands until the agent has replied, since only that shows that it has had the new prompt. */
  #saved: SavedConversation | null = null;
  #held: { told: string[]; transcript: Transcript } | null = null;

  constructor(
    history: History,
    store: ConversationStore,
    parts: PromptParts,
    context: TaskContext,
  ) {
    this.history = history;
    this.#store = store;
    this.#parts = parts;
    this.#context = context;
  }

  async resume(saved: SavedConversation): Promise<void> {
    try {
      if (await this.#store.restore(saved)) this.#saved = saved;
    } catch (error) {
      if (!(error instanceof MissingBlobError)) throw error;
      this.#startAnew('A file of it is missing.');
    }
  }

  /** The next prompt. The agent's reply will show in `transcript`. */
  async prompt(transcript: Transcript): Promise<string> {
    const { files, log } = this.#context;
    const { text, told } = buildPrompt(this.#parts, this.#saved?.told ?? null);
    this.#held = { told, transcript };
    this.#context.reportPrompt(await files.putBytes(Buffer.from(log.mask(text))));
    return text;
  }

  /** Drops a resumed conversation that could not go on, and returns whether it did. */
  dropIfStuck(outcome: Outcome): boolean {
    if (!this.#saved || (outcome.kind !== 'failed' && outcome.kind !== 'interrupted')) return false;
    const hasNotBegun = outcome.kind === 'failed' && this.#held?.transcript.isEmpty === true;
    if (!hasNotBegun && !isContextFull(outcome.reason)) return false;
    this.#startAnew(outcome.reason);
    return true;
  }

  async save(): Promise<SavedConversation | null> {
    const held = this.#held;
    if (!held || held.transcript.isEmpty || this.#parts.work.chat) return this.#saved;
    return this.#store.save(held.told);
  }

  #startAnew(reason: string): void {
    const notice = `The conversation could not go on, so a new one starts from its files. ${reason}`;
    this.#context.log.write(`${notice}\n`);
    this.#context.reportNotice(notice);
    this.#saved = this.#held = null;
    this.history.clear();
  }
}
