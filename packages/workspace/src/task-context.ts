import type { FileStore, TrackedFolder } from '@helix/files';
import type { Checkpoint, Hash, Usage } from '@helix/model';
import type { Limits } from '@helix/project';
import type { ProcessRunner } from './process/process-runner.ts';

/** What a worker lends to the handler of one task. */
export interface TaskContext {
  files: FileStore;
  /** Whatever is started through this is ended with the task. */
  processes: ProcessRunner;
  /** Fires when the task is revoked, the worker stops, or Redis is out of reach. */
  signal: AbortSignal;
  log: TaskLog;
  /** The worker's variables, overlaid with those handed over for the job. Never pass it on whole. */
  environment: Readonly<Record<string, string | undefined>>;
  limits: Limits;
  /** A path of this task's own, not yet created. It is removed once the task has ended. */
  scratch: string;
  /** Only a worker has them. */
  spares?: Spares;
  /** A folder that this worker keeps between tasks. */
  cache: string;
  /** A folder that this user's workers on this machine all share. */
  workRoot: string;
  /** Folders and sockets of HELIX that a sandbox must hide. */
  privatePaths: string[];
  /** The setting `sandbox_read`. */
  sandboxRead: string[];
  /** Records what the sandbox may have to do with a command's failure, for the task's message. */
  reportConfinedFailure(note: string): void;
  /** Reports the task's total so far. The last figure counts, however the task ends. */
  reportUsage(usage: Usage): void;
  /** Records the blob with the prompt that the agent was given. */
  reportPrompt(prompt: Hash): void;
  /** Records what the next attempt starts from, should this one end without a result. */
  reportCheckpoint(checkpoint: Checkpoint): void;
  /** Adds a line to the job's events. */
  reportNotice(message: string): void;
  /**
   * Stores what has been paid for. `store` may start processes although `signal` has fired, and is
   * called again for as long as a disk is full or the file store is away.
   */
  keepWork<T>(store: () => Promise<T>): Promise<T>;
  /** Records that the task's bench was torn down and can be handed on. */
  reportTeardown(): void;
}

/** A task's copy of its project, from which the next task of the job may make its own. */
export interface Spare {
  project: TrackedFolder;
  input: TrackedFolder;
}

export interface Spares {
  /** It takes effect when this task has ended, and only if it is done. */
  offer(spare: Spare): void;
  /** Null if there is none. What `use` leaves in the spare's `scratch` is removed. */
  borrow<T>(use: (spare: Spare) => Promise<T>): Promise<T | null>;
}

export interface TaskLog {
  /** Never blocks. Secrets are masked even when one is split over two writes. */
  write(chunk: string | Uint8Array): void;
  /** Appends to a further log of the task, such as `transcript`. It is named `<token>.<name>`. */
  writeTo(name: string, chunk: string | Uint8Array): void;
  /** Masks these values from now on. */
  hide(secrets: Iterable<string>): void;
  mask(text: string): string;
  /** The last few kilobytes, masked. */
  tail(): string;
}
