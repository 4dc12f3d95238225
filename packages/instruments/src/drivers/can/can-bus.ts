// An open CAN bus, over either backend.
import type { CanConfig } from '@helix/project';
import pLimit from 'p-limit';
import { type CanAdapter, type CanBackend, type CanFrame, formatFrame } from './adapter.ts';
import { slcan } from './slcan.ts';
import { socketcan } from './socketcan.ts';

const BACKENDS: Record<CanConfig['driver'], CanBackend> = { slcan, socketcan };
const MAX_UNREAD = 10_000;

/** Sends frames, and keeps those that arrive until a step reads them. */
export class CanBus {
  /** Held for an exchange of several frames. Parallel ones would get one another's answers. */
  readonly lock = pLimit(1);

  private constructor(
    private readonly adapter: CanAdapter,
    private readonly unread: CanFrame[],
    private readonly record: (line: string) => void,
  ) {}

  static async open(
    config: CanConfig,
    access: Parameters<CanBackend>[1],
    record: (line: string) => void,
  ): Promise<CanBus> {
    const unread: CanFrame[] = [];
    const adapter = await BACKENDS[config.driver](config, access, (frame) => {
      record(`< ${formatFrame(frame)}`);
      if (unread.push(frame) > MAX_UNREAD) unread.splice(0, MAX_UNREAD / 2);
    });
    return new CanBus(adapter, unread, record);
  }

  /** What came before a frame is no answer to it. */
  send(frame: CanFrame): Promise<void> {
    this.discard();
    this.record(`> ${formatFrame(frame)}`);
    return this.adapter.send(frame);
  }

  /** Takes the first unread frame that fits. */
  receive(fits: (frame: CanFrame) => boolean, seconds: number): Promise<CanFrame | undefined> {
    return this.adapter.stream.until(() => {
      const index = this.unread.findIndex(fits);
      return index < 0 ? undefined : this.unread.splice(index, 1)[0];
    }, seconds);
  }

  /** The last frames that no step took. */
  others(): string[] {
    return this.unread.slice(-5).map(formatFrame);
  }

  discard(): void {
    this.unread.length = 0;
  }

  assertConnected(): Promise<void> {
    return this.adapter.stream.assertConnected();
  }

  close(): Promise<void> {
    return this.adapter.close();
  }
}
