// CAN frames, their notation, and what the backends (SLCAN, SocketCAN) have in common.
import type { CanConfig } from '@helix/project';
import type { LabHost } from '../../host/lab-host.ts';
import type { Shell } from '../../host/shell.ts';
import type { BufferedStream } from '../../host/buffered-stream.ts';

export interface CanFrame {
  id: number;
  extended: boolean;
  data: Buffer;
}

/** Reads the notation of can-utils: `123#DEADBEEF`, with 8 digits for an extended id. */
export function parseFrame(text: string): CanFrame | null {
  const [, id, data] = /^([\da-f]{3}|[\da-f]{8})#((?:[\da-f]{2}){0,8})$/i.exec(text) ?? [];
  if (id === undefined || data === undefined) return null;
  return { id: parseInt(id, 16), extended: id.length === 8, data: Buffer.from(data, 'hex') };
}

export function formatFrame({ id, extended, data }: CanFrame): string {
  return `${id.toString(16).padStart(extended ? 8 : 3, '0')}#${data.toString('hex')}`.toUpperCase();
}

/** A filter is an id, or the start of a frame in which `?` stands for any digit. */
export function frameFilter(filter: string): (frame: CanFrame) => boolean {
  const start = filter.includes('#') ? filter : `${filter}#`;
  const shape = new RegExp(`^${start.replaceAll('?', '.')}`, 'i');
  return (frame) => shape.test(formatFrame(frame));
}

export interface CanAdapter {
  /** What frames arrive on. */
  stream: BufferedStream;
  /** Goes on the bus, unless it is on it. A script may have taken it off. */
  join?(): void;
  /** Why the bus may be silent through the adapter's own fault. */
  refusal?(): string | null;
  send(frame: CanFrame): Promise<void>;
  close(): Promise<void>;
}

export type CanBackend = (
  config: CanConfig,
  access: { host: Pick<LabHost, 'openPort' | 'dial'>; shell: Shell },
  onFrame: (frame: CanFrame) => void,
  onScriptFrame: (frame: CanFrame) => void,
) => Promise<CanAdapter>;
