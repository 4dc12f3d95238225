// The board's ports, which drivers and scripts use in turn. A driver's stream stays open when a script
// starts: a tap takes the device's place beneath it, so no byte is lost and the log goes on.
import { randomBytes } from 'node:crypto';
import type { LineSettings } from '@helix/project';
import type { Endpoint } from './buffered-stream.ts';
import { BenchFault, missingPort } from './errors.ts';
import type { ByteStream, LabHost, Port, StreamListener } from './lab-host.ts';
import { PortTap } from './port-tap.ts';
import type { Shell } from './shell.ts';

const MAX_UNREAD = 1024 * 1024;

interface Line {
  /** Set while a driver has it open. */
  listener?: StreamListener;
  direct?: ByteStream;
  tap?: PortTap;
  /** What came directly, and no step has read. */
  unread: Buffer;
}

export function addressOf({ path, host, port }: Pick<Endpoint, 'path' | 'host' | 'port'>): string {
  return path ?? `${host}:${port}`;
}

export class SharedPorts {
  readonly #lines = new Map<string, Line>();
  /** The scripts that are running, less the steps that they are waiting for. */
  #scriptTurns = 0;
  #scripts = 0;

  constructor(
    private readonly host: LabHost,
    private readonly shell: Shell,
  ) {}

  openPort(path: string, settings: LineSettings, listener: StreamListener): Promise<Port> {
    return this.#open(path, listener, (own) => this.host.openPort(path, settings, own));
  }

  dial(host: string, port: number, listener: StreamListener): Promise<ByteStream> {
    return this.#open(addressOf({ host, port }), listener, (own) =>
      this.host.dial(host, port, own),
    );
  }

  /** Null if the host has no Python, or the device is absent and not `mayAppear`. */
  async tap(endpoint: Endpoint, mayAppear: boolean): Promise<PortTap | null> {
    const address = addressOf(endpoint);
    const line = this.#line(address);
    if (line.tap && !line.tap.hasEnded) return line.tap;
    // A serial server takes one client at a time.
    if (endpoint.path === undefined) await this.#closeDirect(line);
    const link = `${this.host.folder}/port-${randomBytes(4).toString('hex')}`;
    const tap: PortTap = new PortTap(this.shell, endpoint, link, {
      fromBoard: (chunk) => line.listener?.data(chunk),
      fromScript: (chunk) => line.listener?.sentByScript?.(chunk),
      lost: () =>
        void (line.tap === tap && this.#scriptTurns === 0 && line.listener?.lost(gone(address))),
    });
    const isUsable = (await tap.isPresent()) || (mayAppear && !tap.hasEnded);
    if (!isUsable) return tap.stop().then(() => null);
    await this.#closeDirect(line);
    tap.addUnread(line.unread);
    [line.tap, line.unread] = [tap, Buffer.alloc(0)];
    return tap;
  }

  /** While `script` runs, HELIX reads no tapped device, and the taps outlast the drivers' streams. */
  async lend<Value>(script: () => Promise<Value>): Promise<Value> {
    this.#scripts++;
    try {
      return await this.#withTurns(1, script);
    } finally {
      this.#scripts--;
      await Promise.all([...this.#lines.values()].map((line) => this.#stopIfUnused(line)));
    }
  }

  /** Takes the ports back for a step of a script. */
  borrow<Value>(step: () => Promise<Value>): Promise<Value> {
    return this.#withTurns(-1, step);
  }

  async #withTurns<Value>(change: number, action: () => Promise<Value>): Promise<Value> {
    const turn = (by: number): Promise<unknown> => {
      this.#scriptTurns += by;
      return Promise.all([...this.#lines.values()].map((line) => this.#updateTap(line)));
    };
    await turn(change);
    return action().finally(() => turn(-change));
  }

  async #updateTap({ tap, listener }: Line): Promise<boolean> {
    tap?.listen(listener !== undefined && this.#scriptTurns <= 0);
    return (await tap?.isPresent()) ?? false;
  }

  async #open(
    address: string,
    listener: StreamListener,
    connect: (listener: StreamListener) => Promise<ByteStream & { virtual?: boolean }>,
  ): Promise<Port> {
    const line = this.#line(address);
    let virtual = false;
    line.unread = Buffer.alloc(0);
    if (line.tap) {
      line.tap.dropInput();
      const mustBeThere = this.#scriptTurns <= 0;
      if (!(await line.tap.isPresent()) && mustBeThere) {
        throw address.startsWith('/') ? missingPort(address) : new BenchFault(gone(address));
      }
      line.listener = listener;
      await this.#updateTap(line);
    } else {
      const direct = await connect({
        data(chunk) {
          line.unread = Buffer.concat([line.unread, chunk]).subarray(-MAX_UNREAD);
          listener.data(chunk);
        },
        lost: (reason) => listener.lost(reason),
      });
      [line.direct, line.listener, virtual] = [direct, listener, direct.virtual ?? false];
    }
    return { virtual, ...this.#streamOf(address, line) };
  }

  #streamOf(address: string, line: Line): ByteStream {
    return {
      write: (bytes) => (line.tap ?? line.direct)?.write(bytes),
      async whyLost() {
        if (line.direct) return line.direct.whyLost();
        return (await line.tap?.isPresent()) ? null : gone(address);
      },
      keepUnread(bytes) {
        line.unread = line.unread.subarray(Math.max(0, line.unread.length - bytes));
        line.tap?.keepUnread(bytes);
      },
      close: async () => {
        line.listener = undefined;
        await Promise.all([this.#closeDirect(line), this.#updateTap(line)]);
        await this.#stopIfUnused(line);
      },
    };
  }

  async #closeDirect(line: Line): Promise<void> {
    const { direct } = line;
    line.direct = undefined;
    await direct?.close();
  }

  async #stopIfUnused(line: Line): Promise<void> {
    const { tap, listener } = line;
    if (listener || this.#scripts > 0) return;
    line.tap = undefined;
    await tap?.stop();
  }

  #line(address: string): Line {
    const line = this.#lines.get(address) ?? { unread: Buffer.alloc(0) };
    this.#lines.set(address, line);
    return line;
  }
}

function gone(address: string): string {
  return `The serial port ${address} has vanished.`;
}
