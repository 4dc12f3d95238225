import { messageOf } from '@helix/text';
import type { Exit, ProcessRunner, ProcessSpec, RunningProcess } from './process-runner.ts';

/** Ends all that was started through it, once it is closed or its signal fires. */
export class ProcessScope implements ProcessRunner {
  readonly #runner: ProcessRunner;
  readonly #signal: AbortSignal | undefined;
  readonly #running = new Set<RunningProcess>();
  readonly #onAbort = (): void => void this.close();
  #closed = false;

  constructor(runner: ProcessRunner, signal?: AbortSignal) {
    this.#runner = runner;
    this.#signal = signal;
    signal?.addEventListener('abort', this.#onAbort);
  }

  start(spec: ProcessSpec): RunningProcess {
    if (this.#closed || this.#signal?.aborted) return endedProcess({ kind: 'stopped' });
    const started = this.#runner.start(spec);
    this.#running.add(started);
    void started.exit.then(() => this.#running.delete(started));
    return started;
  }

  /** Resolves once no process is left. */
  async close(): Promise<void> {
    this.#closed = true;
    this.#signal?.removeEventListener('abort', this.#onAbort);
    for (const started of this.#running) started.stop();
    await Promise.all([...this.#running].map((started) => started.exit));
  }
}

/** Stands for a process that was never started. */
export function endedProcess(exit: Exit): RunningProcess {
  const ignore = (): void => undefined;
  return { write: ignore, closeInput: ignore, stop: ignore, exit: Promise.resolve(exit) };
}

/** A process that something has to be awaited for. What is done to it meanwhile is done once it is there. */
export function startedLater(start: () => Promise<RunningProcess>): RunningProcess {
  const started = start().catch((error: unknown) =>
    endedProcess({ kind: 'lost', reason: messageOf(error) }),
  );
  return {
    write: (chunk) => void started.then((it) => it.write(chunk)),
    closeInput: () => void started.then((it) => it.closeInput()),
    stop: () => void started.then((it) => it.stop()),
    exit: started.then((it) => it.exit),
  };
}
