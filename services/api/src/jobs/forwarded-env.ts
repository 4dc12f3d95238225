import { AGENT_PROGRAMS, INSTALLABLE_AGENTS } from '@helix/model';
import type { ApiStore } from '@helix/store';
import { findProgram } from '@helix/workspace';

type Variables = Record<string, string>;

const SWEEP_EVERY_MS = 1000;

/** Keeps the variables that a local command handed over, for as long as their job needs them. */
export class ForwardedEnv {
  readonly #store: ApiStore;
  readonly #values: Map<string, Variables>;
  /** Jobs whose command is on its way, and which may have no record yet. */
  readonly #pending: string[] = [];
  readonly #timer: NodeJS.Timeout;

  constructor(store: ApiStore, values: Map<string, Variables>) {
    this.#store = store;
    this.#values = values;
    // If Redis is away, the values stay until the next pass.
    const sweep = (): void => void this.sweepOnce().catch(() => undefined);
    this.#timer = setInterval(sweep, SWEEP_EVERY_MS).unref();
  }

  /** The values are in place before `send`, since a task may start before its reply arrives. */
  async during<T>(
    jobId: string,
    variables: Variables | null | undefined,
    send: () => Promise<T>,
  ): Promise<T> {
    if (!variables) return send();
    this.#values.set(jobId, { ...this.#values.get(jobId), ...variables });
    this.#pending.push(jobId);
    try {
      return await send();
    } finally {
      this.#pending.splice(this.#pending.indexOf(jobId), 1);
    }
  }

  async sweepOnce(): Promise<void> {
    for (const jobId of [...this.#values.keys()]) {
      if (this.#pending.includes(jobId)) continue;
      if (await this.#isOver(jobId)) this.#values.delete(jobId);
    }
  }

  close(): void {
    clearInterval(this.#timer);
  }

  /** A notification goes out after the job's end, and may need a secret for its signature. */
  async #isOver(jobId: string): Promise<boolean> {
    if ((await this.#store.readRecord(jobId))?.completedAt === null) return false;
    const stored = await this.#store.readJob(jobId);
    if (!stored) return true;
    return stored.job.publication.untold.length === 0 && stored.runs.every(({ end }) => end);
  }
}

/** The installable agents whose program is on this PATH. Nothing is run to find out. */
export function agentsOnPath(searchPath: string): string[] {
  return INSTALLABLE_AGENTS.filter((agent) => findProgram(AGENT_PROGRAMS[agent], searchPath, '/'));
}
