export interface ProcessSpec {
  /** A program and its arguments. A shell line is `['/bin/sh', '-c', line]`. */
  argv: readonly string[];
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Record<string, string>;
  /** Written to standard input, which is then closed unless `interactive` is set. */
  input?: string | Uint8Array;
  interactive?: boolean;
  timeoutMs?: number;
  /** For a caller that doesn't tell the streams apart. On Linux one pipe then serves both, which keeps their order. */
  joinsOutput?: boolean;
  signal?: AbortSignal;
  onOutput?: (chunk: Buffer, stream: 'stdout' | 'stderr') => void;
}

export type Exit =
  | { kind: 'exited'; code: number }
  | { kind: 'signalled'; signal: string }
  | { kind: 'timed-out' }
  /** By `stop()` or the abort signal. */
  | { kind: 'stopped' }
  | { kind: 'not-started'; reason: string }
  /** Contact with whatever ran it was lost, so nothing is known. */
  | { kind: 'lost'; reason: string };

export interface RunningProcess {
  write(chunk: string | Uint8Array): void;
  closeInput(): void;
  /** Asks the process to end, then ends it and all its descendants. */
  stop(): void;
  /** Resolves once all output was delivered and no descendant is left. It never rejects. */
  exit: Promise<Exit>;
}

/** Runs process trees: here, in a sandbox, or over SSH. */
export interface ProcessRunner {
  start(spec: ProcessSpec): RunningProcess;
}
