import type { Progress, Report } from '@helix/engine';

type Facts = Pick<Progress, 'usage' | 'prompt' | 'checkpoint' | 'lackedSpace'>;

/** What a running task has to tell the scheduler. Of each fact only the latest counts. */
export class TaskNews {
  readonly #facts: Facts = {};
  #unsent: Facts & Pick<Progress, 'notices'> = {};
  #isSending = false;

  add(facts: Facts): void {
    // A checkpoint without a draft leaves the last one standing.
    const checkpoint = facts.checkpoint && { ...this.#facts.checkpoint, ...facts.checkpoint };
    for (const to of [this.#facts, this.#unsent])
      Object.assign(to, facts, checkpoint && { checkpoint });
  }

  notice(message: string): void {
    this.#unsent.notices = [...(this.#unsent.notices ?? []), message];
  }

  /** One message at a time, so that an older checkpoint never overtakes a newer. Lost output is still in the log. */
  send(
    output: string | undefined,
    post: (news: Omit<Progress, 'kind' | 'jobId' | 'token'>) => Promise<void>,
  ): void {
    const news = this.#isSending ? {} : this.#unsent;
    if (Object.keys(news).length === 0) {
      if (output !== undefined) post({ output }).catch(() => {});
      return;
    }
    this.#unsent = {};
    this.#isSending = true;
    post({ output, ...news })
      .catch(() => void (this.#unsent = { ...news, ...this.#unsent }))
      .finally(() => (this.#isSending = false));
  }

  /** For the report, which is sure to arrive. */
  get all(): Partial<Report> {
    return { ...this.#facts, notices: this.#unsent.notices };
  }
}
