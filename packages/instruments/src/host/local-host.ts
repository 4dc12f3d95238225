// A lab host that is this machine: ports through serialport, and plain TCP sockets.
import { once } from 'node:events';
import { realpath, stat } from 'node:fs/promises';
import net from 'node:net';
import { promisify } from 'node:util';
import type { LineSettings } from '@helix/project';
import type { ProcessRunner } from '@helix/workspace';
import { BenchFault, portFault } from './errors.ts';
import {
  type ByteStream,
  isPty,
  type LabHost,
  type Port,
  type StreamListener,
} from './lab-host.ts';

const WATCH_MS = 250;
const CONNECT_TIMEOUT_MS = 5000;

export function localHost(processes: ProcessRunner, folder: string): LabHost {
  return { processes, folder, openPort, dial };
}

async function openPort(path: string, line: LineSettings, listener: StreamListener): Promise<Port> {
  // Bundled, a CommonJS module that is loaded lazily has only a default export.
  const { SerialPort } = (await import('serialport')).default;
  const port = new SerialPort({
    path,
    baudRate: line.baud,
    dataBits: line.data_bits as 5 | 6 | 7 | 8,
    parity: line.parity,
    stopBits: line.stop_bits as 1 | 2,
    autoOpen: false,
  });
  let device: string;
  let identity: string | null;
  try {
    device = await realpath(path);
    identity = await identify(device);
    await promisify(port.open.bind(port))();
    await promisify(port.flush.bind(port))();
  } catch (error) {
    if (port.isOpen) port.close();
    throw portFault(path, (error as Error).message);
  }

  let closed = false;
  const vanished = `The serial port ${path} has vanished.`;
  const lose = (): void => void (closed || listener.lost(vanished));
  const whyLost = async (): Promise<string | null> =>
    (await identify(device)) === identity ? null : vanished;
  // A peer that dies while sending often raises no event, and the read spins until it is closed.
  const watch = setInterval(() => void whyLost().then((gone) => gone && lose()), WATCH_MS);
  port.on('data', (chunk: Buffer) => listener.data(chunk));
  port.on('error', lose).on('close', lose);

  return {
    virtual: isPty(device),
    write: (bytes) => void (port.isOpen && port.write(bytes)),
    whyLost,
    async close() {
      closed = true;
      clearInterval(watch);
      if (!port.isOpen) return;
      const sent = new Promise((resolve) => port.write('', resolve));
      await Promise.race([sent, new Promise((resolve) => setTimeout(resolve, 1000).unref())]);
      await new Promise((resolve) => port.close(resolve));
    },
  };
}

async function identify(device: string): Promise<string | null> {
  const found = await stat(device).catch(() => null);
  return found && `${found.rdev}:${found.ino}`;
}

async function dial(host: string, port: number, listener: StreamListener): Promise<ByteStream> {
  const socket = net.connect({ host, port, noDelay: true });
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
  } catch (error) {
    socket.destroy();
    const { code = 'no answer' } = error as NodeJS.ErrnoException;
    throw new BenchFault(`No connection to ${host}:${port} (${code}). Is the device switched on?`);
  }
  const dropped = `The connection to ${host}:${port} was dropped.`;
  const lose = (): void => listener.lost(dropped);
  socket.on('data', (chunk: Buffer) => listener.data(chunk));
  socket.on('error', () => socket.destroy()).on('close', lose);
  return {
    write: (bytes) => void socket.write(bytes),
    whyLost: () => Promise.resolve(socket.destroyed ? dropped : null),
    close() {
      socket.off('close', lose).destroySoon();
      return Promise.resolve();
    },
  };
}
