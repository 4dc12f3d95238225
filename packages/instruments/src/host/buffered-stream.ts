// The connection that every driver talks through: a serial port or a TCP socket on the lab host.
import { setTimeout as sleep } from 'node:timers/promises';
import type { LineSettings } from '@helix/project';
import { BenchFault } from './errors.ts';
import type { ByteStream, LabHost, StreamListener } from './lab-host.ts';

/** QEMU looks only once a second whether its pty was opened, and drops output until then. */
const PTY_SETTLE_SECONDS = 1.2;

export type Endpoint = LineSettings & { path?: string; host?: string; port?: number };

/** A byte stream that one can wait on, and that tells a silent peer from a vanished one. */
export class BufferedStream {
  readonly #waiters = new Set<() => void>();
  #source: ByteStream | undefined;
  #loss: string | null = null;
  #closing: Promise<void> | undefined;

  static async open(
    connect: (listener: StreamListener) => Promise<ByteStream>,
    onData: (chunk: Buffer) => void,
    sentByScript?: (chunk: Buffer) => void,
  ): Promise<BufferedStream> {
    const buffered = new BufferedStream();
    buffered.#source = await connect({
      data(chunk) {
        onData(chunk);
        buffered.#wake();
      },
      sentByScript,
      lost: (reason) => void buffered.#end(reason),
    });
    return buffered;
  }

  static connect(
    host: Pick<LabHost, 'openPort' | 'dial'>,
    endpoint: Endpoint,
    onData: (chunk: Buffer) => void,
    sentByScript?: (chunk: Buffer) => void,
  ): Promise<BufferedStream> {
    return BufferedStream.open(
      async (listener) => {
        if (endpoint.path === undefined) {
          return host.dial(endpoint.host ?? '', endpoint.port ?? 0, listener);
        }
        const port = await host.openPort(endpoint.path, endpoint, listener);
        await sleep(1000 * (endpoint.settle ?? (port.virtual ? PTY_SETTLE_SECONDS : 0)));
        return port;
      },
      onData,
      sentByScript,
    );
  }

  write(bytes: Uint8Array | string): void {
    this.#throwIfLost();
    this.#source?.write(bytes);
  }

  keepUnread(bytes: number): void {
    this.#source?.keepUnread?.(bytes);
  }

  /** Tries `look` now and after each chunk. Undefined: time ran out, and the stream is sound. */
  async until<Found>(look: () => Found | undefined, seconds: number): Promise<Found | undefined> {
    const deadline = Date.now() + seconds * 1000;
    for (;;) {
      const found = look();
      if (found !== undefined) return found;
      this.#throwIfLost();
      if (Date.now() >= deadline) break;
      await this.#nextChunk(deadline - Date.now());
    }
    await this.assertConnected();
    // If this process was held up, the answer may have been waiting behind the timer.
    return look();
  }

  async assertConnected(): Promise<void> {
    const loss = this.#loss ?? (await this.#source?.whyLost());
    if (loss) await this.#end(loss);
    this.#throwIfLost();
  }

  close(): Promise<void> {
    return this.#end('The port was closed while a step was using it.');
  }

  async #end(reason: string): Promise<void> {
    this.#loss ??= reason;
    this.#wake();
    await (this.#closing ??= this.#source?.close());
  }

  #throwIfLost(): void {
    if (this.#loss !== null) throw new BenchFault(this.#loss);
  }

  #nextChunk(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#waiters.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, ms);
      this.#waiters.add(wake);
    });
  }

  #wake(): void {
    this.#waiters.forEach((wake) => wake());
  }
}
