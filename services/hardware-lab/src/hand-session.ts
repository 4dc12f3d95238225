// The lab's side of a person's commands on the bench that they have reserved. Its ports stay open
// between commands, so that a step sees what the board said after the one before.
import { EventEmitter, once } from 'node:events';
import {
  type BenchConnection,
  type BenchDevices,
  BenchFault,
  BrokenStep,
  type CommandReply,
  openConsole,
  performStep,
  tearDown,
  toCommandReply,
  withSentFile,
} from '@helix/instruments';
import type { Step } from '@helix/model';
import { fileOf, type ServiceSettings } from '@helix/project';
import type { BenchSession } from '@helix/worker';
import { type LocalContext, localContext } from '@helix/workspace';
import { connect } from './connect.ts';
import type { Lab } from './lab.ts';

const SCROLLBACK_BYTES = 64 * 1024;
const LISTEN_MS = 1000;

/** Bytes are in base64. */
type HandCall =
  | { kind: 'step'; step: Step; file?: string }
  | { kind: 'console'; port?: string; input?: string; after?: number };

interface ConsoleReply {
  output: string;
  end: number;
}

export class HandSession implements BenchSession {
  readonly #context: Promise<LocalContext>;
  #opened: Promise<{ connection: BenchConnection; devices: BenchDevices }> | null = null;
  /** The last bytes of each port, and how many there have been. */
  readonly #heard = new Map<string, { bytes: Buffer; end: number }>();
  readonly #news = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly lab: Lab,
    { limits }: ServiceSettings,
    private readonly bench: string,
    private readonly lease: AbortSignal,
  ) {
    // The teardown comes after the lease's end, so the context does not end with it.
    this.#context = localContext({ limits, environment: process.env });
  }

  async answer(message: unknown): Promise<CommandReply | ConsoleReply> {
    const call = message as HandCall;
    try {
      const { devices } = await (this.#opened ??= this.#open());
      return await (call.kind === 'step'
        ? this.#step(devices, call)
        : this.#console(devices, call));
    } catch (error) {
      // The next command connects anew, since the cable may be back by then.
      if (error instanceof BenchFault) await this.#disconnect(false);
      const { message: stderr } = (this.lease.aborted ? this.lease.reason : error) as Error;
      return { code: error instanceof BrokenStep ? 2 : 4, stdout: '', stderr };
    }
  }

  async close(): Promise<void> {
    await this.#disconnect(true);
    await (await this.#context).close();
  }

  async #open(): Promise<{ connection: BenchConnection; devices: BenchDevices }> {
    const connection = await connect(this.lab, this.bench, await this.#context);
    const devices = connection.devices({ signal: this.lease });
    devices.recorder.onSerial = (port, chunk) => {
      const { bytes, end } = this.#heardOn(port);
      const kept = Buffer.concat([bytes, chunk]).subarray(-SCROLLBACK_BYTES);
      this.#heard.set(port, { bytes: kept, end: end + chunk.length });
      this.#news.emit(`on ${port}`);
    };
    return { connection, devices };
  }

  async #disconnect(tearsDown: boolean): Promise<void> {
    const opening = this.#opened;
    this.#opened = null;
    const opened = await opening?.catch(() => null);
    await opened?.devices.closeAll();
    // A bench that can't be torn down fails its next holder, who then has it checked.
    if (opened && tearsDown) await tearDown(opened.connection.devices()).catch(() => undefined);
    await opened?.connection.close();
  }

  async #step(
    devices: BenchDevices,
    { step, file }: HandCall & { kind: 'step' },
  ): Promise<CommandReply> {
    // An operator may not read the lab machine's files.
    const namesFile = fileOf(step) !== undefined;
    if (namesFile && file === undefined)
      throw new BrokenStep('Send the content of its file as "file".');
    const sent = namesFile
      ? await withSentFile(devices, step, Buffer.from(file ?? '', 'base64'))
      : step;
    const reply = toCommandReply(await performStep(devices, sent));
    const asNamed = (text: string): string =>
      text.replaceAll(fileOf(sent) ?? '', () => fileOf(step) ?? '');
    return { ...reply, stdout: asNamed(reply.stdout), stderr: asNamed(reply.stderr) };
  }

  async #console(
    devices: BenchDevices,
    call: HandCall & { kind: 'console' },
  ): Promise<ConsoleReply> {
    // A flasher may be using the port.
    const port = await devices.withLock('probe', () => openConsole(devices, call.port));
    const { input, after } = call;
    if (input !== undefined) port.type(Buffer.from(input, 'base64'));
    else if (after === this.#heardOn(port.name).end) {
      const signal = AbortSignal.timeout(LISTEN_MS);
      await once(this.#news, `on ${port.name}`, { signal }).catch(() =>
        devices.withLock('probe', () => devices.assertConnected()),
      );
    }
    const { bytes, end } = this.#heardOn(port.name);
    // A position beyond the end is from an earlier session.
    const count = after === undefined ? 0 : after > end ? end : end - after;
    return { output: bytes.subarray(Math.max(0, bytes.length - count)).toString('base64'), end };
  }

  #heardOn(port: string): { bytes: Buffer; end: number } {
    return this.#heard.get(port) ?? { bytes: Buffer.alloc(0), end: 0 };
  }
}
