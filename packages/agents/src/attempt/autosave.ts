import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Checkpoint,
  digest,
  type Draft,
  EMPTY_TREE,
  type SavedConversation,
} from '@helix/model';
import { messageOf } from '@helix/text';
import { isDiskFull, type Secrets, StoreUnreachableError } from '@helix/workspace';
import type { Attempt } from './work.ts';

const SHORTEST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 20_000;
/** Between those two, the pause keeps saving to this share of the time, and to this rate. */
const SHARE_OF_TIME = 0.03;
const BYTES_PER_MS = 20;

/** What is saved besides the workspace. */
export interface AgentState {
  conversation(): Promise<SavedConversation | null>;
  questions(): string[];
  secrets(): Secrets;
}

/** Saves an agent's work while it runs, and once more when it has ended. */
export class Autosave {
  readonly #attempt: Attempt;
  readonly #agent: AgentState;
  readonly #ended = new AbortController();
  readonly #saving: Promise<void>;
  #reported: string;
  #hasDraft: boolean;
  #hasComplained = false;

  constructor(attempt: Attempt, agent: AgentState) {
    const { draft, conversation = null } = attempt.task;
    this.#attempt = attempt;
    this.#agent = agent;
    this.#reported = digest({ draft, conversation });
    this.#hasDraft = draft !== undefined;
    this.#saving = this.#keepSaving();
  }

  async finish(): Promise<void> {
    this.#ended.abort();
    await this.#saving;
    await this.#attempt.context.keepWork(() =>
      this.#saveOnce(true).catch((error: unknown) => {
        if (isDiskFull(error) || error instanceof StoreUnreachableError) throw error;
        this.#complain(error);
      }),
    );
  }

  async #keepSaving(): Promise<void> {
    const { signal } = this.#ended;
    for (
      let pauseMs = SHORTEST_PAUSE_MS;
      await sleep(pauseMs, true, { signal }).catch(() => false);
    ) {
      const startedAt = performance.now();
      const bytes = await this.#saveOnce(false).catch((error: unknown) => this.#complain(error));
      const tookMs = performance.now() - startedAt;
      const wanted = Math.max(tookMs / SHARE_OF_TIME, (bytes ?? 0) / BYTES_PER_MS);
      pauseMs = Math.max(Math.min(wanted, LONGEST_PAUSE_MS - tookMs), SHORTEST_PAUSE_MS);
    }
  }

  /** Returns how many bytes of files it stored. */
  async #saveOnce(isLast: boolean): Promise<number> {
    const { context, workspace } = this.#attempt;
    // In this order, the agent never remembers a step whose files are missing.
    const conversation = await this.#agent.conversation();
    const questions = this.#agent.questions();
    const { draft, bytesStored } = await workspace.saveDraft({
      secrets: this.#agent.secrets(),
      isLast,
    });
    this.#hasDraft ||= questions.length > 0 || !this.#isAsHandedOver(draft);
    const checkpoint: Checkpoint = {
      ...(this.#hasDraft && { draft: questions.length > 0 ? { ...draft, questions } : draft }),
      conversation,
    };
    if (digest(checkpoint) !== this.#reported) context.reportCheckpoint(checkpoint);
    this.#reported = digest(checkpoint);
    return bytesStored;
  }

  #isAsHandedOver({ output, code }: Draft): boolean {
    const isSameOutput = output === (this.#attempt.task.previous?.tree ?? EMPTY_TREE);
    return isSameOutput && Object.values(code ?? {}).every((hash) => hash === EMPTY_TREE);
  }

  #complain(error: unknown): undefined {
    const { log, signal } = this.#attempt.context;
    if (this.#hasComplained || signal.aborted) return;
    this.#hasComplained = true;
    log.write(`The work so far could not be saved: ${messageOf(error)}\n`);
  }
}
