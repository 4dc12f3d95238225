// An open serial port, read as text.
import { BufferedStream, type Endpoint } from '../../host/buffered-stream.ts';
import { LineSplitter } from '../../host/line-splitter.ts';
import type { BenchDevices } from '../../bench/bench-devices.ts';
import type { Recorder } from '../../recording/recorder.ts';

const MAX_UNREAD = 1024 * 1024;

export function openConsole(devices: BenchDevices, wanted?: string): Promise<SerialConsole> {
  const [name, port] = devices.pick(devices.bench.serial, wanted, {
    kind: 'serial port',
    key: 'serial',
    usual: 'console',
  });
  return devices.open(`serial:${name}`, () => SerialConsole.open(devices, name, port));
}

/** A board's text port. What it sends is kept until a step reads past it. */
class SerialConsole {
  /** As it came, with its carriage returns. */
  #unread = '';
  #stream!: BufferedStream;
  readonly #received: LineSplitter;
  readonly #sent: LineSplitter;

  private constructor(
    readonly name: string,
    private readonly recorder: Recorder,
  ) {
    this.#received = new LineSplitter((line) => recorder.line(`serial-${name}`, `< ${line}`));
    this.#sent = new LineSplitter(
      (line) => recorder.line(`serial-${name}`, `> ${line}`),
      /\r\n?|\n/,
    );
  }

  static async open(
    { ports, recorder }: Pick<BenchDevices, 'ports' | 'recorder'>,
    name: string,
    endpoint: Endpoint,
  ): Promise<SerialConsole> {
    const port = new SerialConsole(name, recorder);
    const onData = (chunk: Buffer): void => {
      port.#unread += port.#received.push(chunk);
      if (port.#unread.length > 2 * MAX_UNREAD) port.#unread = port.#unread.slice(-MAX_UNREAD);
      recorder.monitor.hear(name, chunk);
      recorder.onSerial(name, chunk);
    };
    port.#stream = await BufferedStream.connect(ports, endpoint, onData, (it) =>
      port.#sent.push(it),
    );
    return port;
  }

  /** What came before a line is no answer to it. */
  send(text: string, newline: string): void {
    this.discard();
    this.#stream.write(text + newline);
    this.recorder.line(`serial-${this.name}`, `> ${text}`);
    this.recorder.monitor.lastSentAt = Date.now();
  }

  /** Sends what a person types. */
  type(bytes: Buffer): void {
    this.#stream.write(bytes);
    this.#sent.push(bytes);
  }

  /**
   * Waits until `find` gives the end of what it looks for, and takes the text up to there. If time
   * runs out, `find` has a last look, and without a find all text is taken.
   */
  async read(
    find: (unread: string, last: boolean) => number | undefined,
    seconds: number,
  ): Promise<{ found: boolean; text: string }> {
    const unread = (): string => this.#unread.replaceAll('\r\n', '\n');
    const end = (await this.until(() => find(unread(), false), seconds)) ?? find(unread(), true);
    const text = unread().slice(0, end);
    let taken = 0;
    for (let n = 0; n < text.length; n++) taken += this.#unread.startsWith('\r\n', taken) ? 2 : 1;
    this.#keep(this.#unread.slice(taken));
    return { found: end !== undefined, text };
  }

  /** Tries `look` now and after each chunk, and takes no text. */
  until<Found>(look: () => Found | undefined, seconds: number): Promise<Found | undefined> {
    return this.#stream.until(look, seconds);
  }

  discard(): void {
    this.flush();
    this.#keep('');
    this.recorder.monitor.skip(this.name);
  }

  /** Puts the lines that have not ended yet into the log. */
  flush(): void {
    this.#sent.flush();
    this.#received.flush();
  }

  assertConnected(): Promise<void> {
    return this.#stream.assertConnected();
  }

  async close(): Promise<void> {
    await this.#stream.close();
    this.flush();
  }

  #keep(unread: string): void {
    this.#unread = unread;
    this.#stream.keepUnread(Buffer.byteLength(unread));
  }
}
