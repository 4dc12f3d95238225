// The machine that a bench's devices are attached to, as drivers see it, be it this one or another.
import type { LineSettings } from '@helix/project';
import type { ProcessRunner } from '@helix/workspace';

export interface StreamListener {
  data(chunk: Buffer): void;
  /** What a script wrote to the port. */
  sentByScript?(chunk: Buffer): void;
  /** Never called after `close()`. */
  lost(reason: string): void;
}

/** A serial port or a TCP connection. */
export interface ByteStream {
  write(bytes: Uint8Array | string): void;
  /** Why it is gone, or null if it is still there. Not every loss announces itself. */
  whyLost(): Promise<string | null>;
  /** Says that steps have read all but this many bytes, which are then all that a script gets. */
  keepUnread?(bytes: number): void;
  close(): Promise<void>;
}

export interface Port extends ByteStream {
  /** Whether it is a pty. */
  virtual: boolean;
}

/** Its calls throw `BenchFault`. */
export interface LabHost {
  processes: ProcessRunner;
  /** An existing folder on it, private to one lease. */
  folder: string;
  /** Input that was waiting in the port is dropped. */
  openPort(path: string, line: LineSettings, listener: StreamListener): Promise<Port>;
  dial(host: string, port: number, listener: StreamListener): Promise<ByteStream>;
}

export function isPty(device: string): boolean {
  return /^\/dev\/(pts\/|ttys\d)/.test(device);
}
