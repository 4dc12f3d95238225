// An open CAN bus, over either backend.
import type { CanConfig } from '@helix/project';
import pLimit from 'p-limit';
import type { BenchDevices } from '../../bench/bench-devices.ts';
import { BenchFault } from '../../host/errors.ts';
import type { Recorder } from '../../recording/recorder.ts';
import { type CanAdapter, type CanBackend, type CanFrame, formatFrame } from './adapter.ts';
import { noteEmergency } from './canopen/emergency.ts';
import { slcan } from './slcan.ts';
import { socketcan } from './socketcan.ts';

const BACKENDS: Record<CanConfig['driver'], CanBackend> = { slcan, socketcan };
const MAX_UNREAD = 10_000;

export async function openBus(devices: BenchDevices): Promise<CanBus> {
  const bus = await watchBus(devices);
  bus.join();
  return bus;
}

/** Leaves the adapter as it is. */
export function watchBus(devices: BenchDevices): Promise<CanBus> {
  const config = devices.bench.can ?? devices.throwMissing('CAN adapter', 'can');
  const access = { host: devices.ports, shell: devices.tools };
  return devices.open('can', () => CanBus.open(config, access, devices.recorder));
}

/** Sends frames, and keeps those that arrive until a step reads them. */
export class CanBus {
  /** Held for an exchange of several frames. Parallel ones would get one another's answers. */
  readonly lock = pLimit(1);

  private constructor(
    private readonly adapter: CanAdapter,
    private readonly unread: CanFrame[],
    private readonly recorder: Recorder,
  ) {}

  static async open(
    config: CanConfig,
    access: Parameters<CanBackend>[1],
    recorder: Recorder,
  ): Promise<CanBus> {
    const unread: CanFrame[] = [];
    const onFrame = (frame: CanFrame): void => {
      recorder.line('can', `< ${formatFrame(frame)}`);
      if (recorder.monitor.source === 'old image') recorder.monitor.ignoredOldOutput = true;
      else {
        recorder.monitor.lastHeardAt = Date.now();
        noteEmergency(recorder, frame);
      }
      if (unread.push(frame) > MAX_UNREAD) unread.splice(0, MAX_UNREAD / 2);
    };
    const adapter = await BACKENDS[config.driver](config, access, onFrame, (frame) =>
      recorder.line('can', `> ${formatFrame(frame)}`),
    );
    return new CanBus(adapter, unread, recorder);
  }

  join(): void {
    this.adapter.join?.();
  }

  /** What came before a frame is no answer to it. Only the unread frames that `keeps` fits are kept. */
  send(frame: CanFrame, keeps: (unread: CanFrame) => boolean = () => false): Promise<void> {
    const kept = this.unread.filter(keeps);
    this.discard();
    this.unread.push(...kept);
    this.recorder.line('can', `> ${formatFrame(frame)}`);
    this.recorder.monitor.lastSentAt = Date.now();
    return this.adapter.send(frame);
  }

  /** Takes the first unread frame that fits. */
  receive(fits: (frame: CanFrame) => boolean, seconds: number): Promise<CanFrame | undefined> {
    return this.until(() => {
      const index = this.unread.findIndex(fits);
      return index < 0 ? undefined : this.unread.splice(index, 1)[0];
    }, seconds);
  }

  /** Tries `look` now and after each frame. */
  async until<Found>(look: () => Found | undefined, seconds: number): Promise<Found | undefined> {
    const found = await this.adapter.stream.until(look, seconds);
    const refusal = found === undefined && this.adapter.refusal?.();
    if (refusal) throw new BenchFault(refusal);
    this.adapter.stream.keepUnread(0);
    return found;
  }

  /** The last frames that no step took, for a message. */
  describeTraffic(): string {
    const frames = this.unread.slice(-5).map(formatFrame);
    return frames.length > 0 ? `the last frames were ${frames.join(', ')}` : 'the bus was silent';
  }

  discard(): void {
    this.unread.length = 0;
    this.adapter.stream.keepUnread(0);
  }

  assertConnected(): Promise<void> {
    return this.adapter.stream.assertConnected();
  }

  close(): Promise<void> {
    return this.adapter.close();
  }
}
