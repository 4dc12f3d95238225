// Runs programs on a lab host, and words their failures.
import { StringDecoder } from 'node:string_decoder';
import type { Exit, ProcessRunner, ProcessSpec, RunningProcess } from '@helix/workspace';
import { BenchFault } from './errors.ts';

export interface CommandResult {
  exit: Exit;
  ok: boolean;
  /** The end of standard output and error together. */
  text: string;
}

export type ShellOptions = Partial<Omit<ProcessSpec, 'argv'>>;

const KEPT_CHARACTERS = 256 * 1024;
const TOOL_TIMEOUT_MS = 60_000;

/** Runs programs on a bench's host, from one folder and with one environment. */
export class Shell {
  constructor(
    private readonly processes: ProcessRunner,
    private readonly defaults: Pick<ProcessSpec, 'cwd' | 'env' | 'signal'>,
  ) {}

  start(argv: readonly string[], options: ShellOptions = {}): RunningProcess {
    const env = { ...this.defaults.env, ...options.env };
    return this.processes.start({ ...this.defaults, ...options, env, argv });
  }

  async run(argv: readonly string[], options: ShellOptions = {}): Promise<CommandResult> {
    this.defaults.signal?.throwIfAborted();
    const decoders = { stdout: new StringDecoder(), stderr: new StringDecoder() };
    let text = '';
    const exit = await this.start(argv, {
      timeoutMs: TOOL_TIMEOUT_MS,
      ...options,
      onOutput(chunk, stream) {
        text = (text + decoders[stream].write(chunk)).slice(-KEPT_CHARACTERS);
        options.onOutput?.(chunk, stream);
      },
    }).exit;
    this.defaults.signal?.throwIfAborted();
    if (exit.kind === 'lost') throw new BenchFault(exit.reason);
    if (exit.kind === 'not-started') text = exit.reason;
    return { exit, ok: exit.kind === 'exited' && exit.code === 0, text };
  }

  /** Runs a command line with `/bin/sh`. */
  runLine(command: string, options: ShellOptions = {}): Promise<CommandResult> {
    return this.run(['/bin/sh', '-c', command], options);
  }

  /** Null if the file can't be read. */
  async read(file: string): Promise<Buffer | null> {
    const chunks: Buffer[] = [];
    const { ok } = await this.run(['/bin/sh', '-c', '[ -f "$0" ] && exec cat < "$0"', file], {
      onOutput: (chunk, stream) => void (stream === 'stdout' && chunks.push(chunk)),
    });
    return ok ? Buffer.concat(chunks) : null;
  }

  async write(file: string, input: Uint8Array | string): Promise<void> {
    const ran = await this.run(['/bin/sh', '-c', 'exec cat > "$0"', file], { input });
    if (!ran.ok) throw toolFault(`Writing ${file}`, ran);
  }
}

export function describeExit(exit: Exit): string {
  if (exit.kind === 'exited') return `exited with ${exit.code}`;
  if (exit.kind === 'signalled') return `was ended by ${exit.signal}`;
  if (exit.kind === 'timed-out') return 'ran out of time';
  return exit.kind === 'not-started' ? 'could not start' : 'was stopped';
}

export function lastLines(text: string, count = 6): string {
  return text.trim().split(/\r?\n/).slice(-count).join('\n').slice(-1000);
}

export function toolFault(what: string, { exit, ok, text }: CommandResult): BenchFault {
  return new BenchFault(`${what} ${ok ? 'failed' : describeExit(exit)}: ${lastLines(text)}`);
}
