import { setTimeout as sleep } from 'node:timers/promises';
import { RefusedError, UnreachableError } from '@helix/client';
import { failureClocks } from '@helix/model';
import type { Session } from '../session.ts';

const RETRY_MS = 250;

/** Sees a command that follows a job through a restart of the API. */
export class Reconnection {
  readonly timeoutMs: number;
  private lostAt: number | null = null;

  constructor(
    private readonly session: Session,
    private readonly say: (line: string) => void,
  ) {
    this.timeoutMs = failureClocks(session.settings.clockScale).reconnectMs;
  }

  heard(): void {
    this.lostAt = null;
  }

  async lost(): Promise<void> {
    const { url } = this.session.client;
    if (this.lostAt === null) this.say(`Lost HELIX at ${url}; trying again for a minute.`);
    this.lostAt ??= Date.now();
    await this.session.revive();
  }

  /** Repeats a request, which must be safe to repeat, for as long as the API may come back. */
  async persist<T>(request: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    for (;;) {
      try {
        const answer = await request();
        this.heard();
        return answer;
      } catch (error) {
        const mayPass =
          error instanceof UnreachableError ||
          (error instanceof RefusedError && error.status >= 500);
        if (!mayPass || Date.now() - (this.lostAt ?? Infinity) > this.timeoutMs) throw error;
        await this.lost();
        await sleep(RETRY_MS, null, { signal });
      }
    }
  }
}
