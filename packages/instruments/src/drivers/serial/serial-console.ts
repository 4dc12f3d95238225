// An open serial port, read as text.
import type { LabHost } from '../../host/lab-host.ts';
import { LineSplitter } from '../../host/line-splitter.ts';
import { type Endpoint, BufferedStream } from '../../host/buffered-stream.ts';

const MAX_UNREAD = 1024 * 1024;

/** A board's text port. What it sends is kept until a step reads past it. */
export class SerialConsole {
  #unread = '';
  #stream!: BufferedStream;
  readonly #lines: LineSplitter;

  private constructor(private readonly record: (direction: '<' | '>', line: string) => void) {
    this.#lines = new LineSplitter((line) => record('<', line));
  }

  static async open(
    host: LabHost,
    endpoint: Endpoint,
    record: (direction: '<' | '>', line: string) => void,
  ): Promise<SerialConsole> {
    const port = new SerialConsole(record);
    port.#stream = await BufferedStream.connect(host, endpoint, (chunk) => {
      port.#unread += port.#lines.push(chunk).replaceAll('\r\n', '\n');
      if (port.#unread.length > 2 * MAX_UNREAD) port.#unread = port.#unread.slice(-MAX_UNREAD);
    });
    return port;
  }

  /** What came before a line is no answer to it. */
  send(text: string, newline: string): void {
    this.discard();
    this.#stream.write(text + newline);
    this.record('>', text);
  }

  /**
   * Waits until `find` gives the end of what it looks for, and takes the text up to there. If time
   * runs out, `find` has a last look, and without a find all text is taken.
   */
  async read(
    find: (unread: string, last: boolean) => number | undefined,
    seconds: number,
  ): Promise<{ found: boolean; text: string }> {
    const end =
      (await this.#stream.until(() => find(this.#unread, false), seconds)) ??
      find(this.#unread, true);
    const text = this.#unread.slice(0, end);
    this.#unread = this.#unread.slice(text.length);
    return { found: end !== undefined, text };
  }

  discard(): void {
    this.#lines.flush();
    this.#unread = '';
  }

  /** Puts a line that has not ended yet into the log. */
  flush(): void {
    this.#lines.flush();
  }

  assertConnected(): Promise<void> {
    return this.#stream.assertConnected();
  }

  async close(): Promise<void> {
    await this.#stream.close();
    this.#lines.flush();
  }
}
