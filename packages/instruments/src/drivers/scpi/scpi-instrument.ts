// SCPI's commands, queries and binary blocks.
import pLimit from 'p-limit';
import { BenchFault, BrokenStep } from '../../host/errors.ts';
import type { LabHost } from '../../host/lab-host.ts';
import { type Endpoint, BufferedStream } from '../../host/buffered-stream.ts';

/** An instrument that speaks SCPI, on a raw TCP socket or a serial line. */
export class ScpiInstrument {
  /** Held for an exchange of several messages. Parallel ones would get one another's answers. */
  readonly lock = pLimit(1);
  #unread: Buffer = Buffer.alloc(0);
  #stream!: BufferedStream;

  private constructor(readonly name: string) {}

  static async open(host: LabHost, name: string, endpoint: Endpoint): Promise<ScpiInstrument> {
    const instrument = new ScpiInstrument(name);
    instrument.#stream = await BufferedStream.connect(host, endpoint, (chunk) => {
      instrument.#unread = Buffer.concat([instrument.#unread, chunk]);
    });
    // Errors of an earlier holder would be blamed on our commands.
    instrument.#stream.write('*CLS\n');
    return instrument;
  }

  /** An instrument says nothing about a wrong command until it is asked. */
  async command(message: string, seconds: number): Promise<void> {
    this.#stream.write(`${message}\n`);
    await this.#throwIfRefused(message, seconds);
  }

  async query(message: string, seconds: number): Promise<Buffer> {
    const answer = await this.#ask(message, seconds);
    if (answer) return answer;
    await this.#throwIfRefused(message, seconds);
    throw new BrokenStep(`${this.name} gave no answer to "${message}" in ${seconds} s.`);
  }

  assertConnected(): Promise<void> {
    return this.#stream.assertConnected();
  }

  close(): Promise<void> {
    return this.#stream.close();
  }

  async #throwIfRefused(message: string, seconds: number): Promise<void> {
    const error = (await this.#ask('SYST:ERR?', seconds))?.toString();
    if (error === undefined) throw new BenchFault(`The instrument ${this.name} does not answer.`);
    if (!/^[+-]?0\b/.test(error))
      throw new BrokenStep(`${this.name} refused "${message}": ${error}`);
  }

  #ask(message: string, seconds: number): Promise<Buffer | undefined> {
    this.#unread = Buffer.alloc(0);
    this.#stream.write(`${message}\n`);
    return this.#stream.until(() => firstAnswer(this.#unread), seconds);
  }
}

/** A binary block is `#`, one digit, that many digits of length, and bytes that may be newlines. */
function firstAnswer(unread: Buffer): Buffer | undefined {
  // The newline after a block can come late, and then stands before the next answer.
  const bytes = unread.subarray(/^[\r\n]*/.exec(unread.toString('latin1', 0, 4))?.[0].length);
  const digits = Number(/^#([1-9])/.exec(bytes.toString('latin1', 0, 2))?.[1]);
  if (digits) {
    const start = 2 + digits;
    const end = start + Number(bytes.toString('latin1', 2, start));
    return bytes.length >= end ? bytes.subarray(start, end) : undefined;
  }
  const end = bytes.indexOf('\n');
  return end < 0 ? undefined : Buffer.from(bytes.toString('utf8', 0, end).trim());
}
