import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import type { SshTarget } from '@helix/model';
import type { ProcessRunner, ProcessSpec, RunningProcess } from '../process/process-runner.ts';
import { clientArguments, clientEnvironment, explainFailure } from './client-options.ts';
import { startRemoteProcess } from './remote-process.ts';
import { BOOTSTRAP, guardScript, HEARTBEAT_MS, wrapperScript } from './remote-scripts.ts';

export class SshError extends Error {}

export interface SshOptions {
  target: SshTarget;
  /** Runs the local clients. */
  processes: ProcessRunner;
  environment: Readonly<Record<string, string | undefined>>;
  /** Letters, digits and hyphens. An earlier connection with the same claim is ended first. */
  claim?: string;
  signal?: AbortSignal;
}

/** Local files that stand in for a command's standard input or output. */
export interface Redirection {
  from?: string;
  to?: string;
}

const CLOSE_MS = 5000;

/**
 * One multiplexed OpenSSH connection to a host that needs only sshd and a POSIX shell. Unlike a
 * local process, a remote one starts from its login's environment, with `env` laid over it.
 */
export class SshConnection implements ProcessRunner {
  /** A private folder on the host, which is removed when the connection ends. */
  folder = '';
  /** Resolves with the reason once the connection is gone. */
  readonly ended: Promise<string>;

  readonly #options: SshOptions;
  readonly #socket: string;
  readonly #guard: RunningProcess;
  readonly #ready: Promise<string>;
  readonly #nonce = randomBytes(6).toString('hex');
  #loss: string | null = null;
  #commands = 0;

  static async open(options: SshOptions): Promise<SshConnection> {
    // A socket's path holds about 100 bytes, which a deep TMPDIR would use up.
    const connection = new SshConnection(options, await mkdtemp('/tmp/helix-ssh-'));
    const failed = connection.ended.then((reason) => new SshError(reason));
    const folder = await Promise.race([connection.#ready, failed]);
    if (folder instanceof SshError) throw folder;
    connection.folder = folder;
    return connection;
  }

  private constructor(options: SshOptions, controlFolder: string) {
    this.#options = options;
    this.#socket = path.join(controlFolder, 'control');
    const said = { stdout: '', stderr: '' };
    let announce: (folder: string) => void;
    this.#ready = new Promise((resolve) => (announce = resolve));
    this.#guard = this.#startClient({
      argv: this.#argv([...AS_MASTER, '-o', 'LogLevel=ERROR'], BOOTSTRAP),
      input: guardScript(options.claim ?? this.#nonce, this.#nonce),
      signal: options.signal,
      onOutput: (chunk, stream) => {
        said[stream] += chunk.toString();
        const folder = /^helix-session (.+)\n/m.exec(said.stdout)?.[1];
        if (folder) announce(folder);
      },
    });
    const heartbeat = setInterval(() => this.#guard.write('beat\n'), HEARTBEAT_MS);
    this.ended = this.#guard.exit.then(async (exit) => {
      clearInterval(heartbeat);
      const complaint = exit.kind === 'not-started' ? exit.reason : said.stderr;
      this.#loss = this.folder
        ? `The SSH connection to ${options.target.host} was lost.`
        : explainFailure(options.target, complaint);
      await rm(controlFolder, { recursive: true, force: true });
      return this.#loss;
    });
  }

  start(spec: ProcessSpec, redirection: Redirection = {}): RunningProcess {
    if (this.#loss !== null) return neverStarted(this.#loss);
    const id = ++this.#commands;
    const marker = `\x1e${this.#nonce}:`;
    return startRemoteProcess(
      {
        marker,
        open: (onOutput) =>
          this.#startClient({
            argv: redirected(this.#argv(['-q', ...AS_GUEST], BOOTSTRAP), redirection),
            input: wrapperScript({ folder: this.folder, id, marker }, spec),
            onOutput,
          }),
        signal: (name) => this.#guard.write(`${name} ${id}\n`),
        loss: () => this.probe(),
      },
      spec,
    );
  }

  /** A TCP connection from the host, as a process's standard input and output. */
  dial(host: string, port: number, onOutput: ProcessSpec['onOutput']): RunningProcess {
    return this.#startClient({
      argv: this.#argv([...AS_GUEST, '-W', `[${host}]:${port}`]),
      onOutput,
    });
  }

  /** Makes a unix socket on the host lead to a local one, or to a local `host:port`. */
  async forward(remoteSocket: string, local: string): Promise<void> {
    let complaint = '';
    const { exit } = this.#startClient({
      argv: this.#argv(['-O', 'forward', '-R', `${remoteSocket}:${local.replaceAll('%', '%%')}`]),
      onOutput: (chunk) => (complaint += chunk.toString()),
    });
    const ended = await exit;
    if (ended.kind === 'exited' && ended.code === 0) return;
    throw new SshError(
      `${this.#options.target.host} refused a tunnel (${complaint.trim()}). ` +
        'Its sshd needs AllowStreamLocalForwarding and AllowTcpForwarding.',
    );
  }

  /** Null if a round trip to the host works, and otherwise why not. */
  async probe(): Promise<string | null> {
    if (this.#loss !== null) return this.#loss;
    // With its master gone a client would connect anew, and hide the loss.
    const guest = ['-q', ...AS_GUEST];
    const there = await this.#startClient({ argv: this.#argv(guest, 'true') }).exit;
    const master = await this.#startClient({ argv: this.#argv(['-O', 'check']) }).exit;
    if ([there, master].every((exit) => exit.kind === 'exited' && exit.code === 0)) return null;
    this.#guard.stop();
    return this.ended;
  }

  /** Ends every process that was started through the connection, and removes its folder. */
  async close(): Promise<void> {
    this.#guard.closeInput();
    const deadline = setTimeout(() => this.#guard.stop(), CLOSE_MS);
    await this.ended;
    clearTimeout(deadline);
  }

  #argv(options: string[], ...command: string[]): string[] {
    const { target, environment } = this.#options;
    const client = clientArguments(target, environment);
    return [...client, '-S', this.#socket, ...options, '--', target.host, ...command];
  }

  #startClient(spec: Pick<ProcessSpec, 'argv' | 'input' | 'onOutput' | 'signal'>): RunningProcess {
    const env = clientEnvironment(this.#options.environment);
    return this.#options.processes.start({ ...spec, cwd: '/', env, interactive: true });
  }
}

/** A person's own forwards would be opened for every lease, and clash with their shell's. */
const NO_FORWARDS = ['-o', 'ClearAllForwardings=yes'];
const AS_MASTER = ['-o', 'ControlMaster=yes', ...NO_FORWARDS];
const AS_GUEST = ['-o', 'ControlMaster=no', ...NO_FORWARDS];

function redirected(argv: string[], { from, to }: Redirection): string[] {
  if (from) return ['/bin/sh', '-c', 'cat - "$0" | "$@"', from, ...argv];
  if (to) return ['/bin/sh', '-c', 'exec "$@" > "$0"', to, ...argv];
  return argv;
}

function neverStarted(reason: string): RunningProcess {
  const ignore = (): void => undefined;
  const exit = Promise.resolve({ kind: 'lost', reason } as const);
  return { write: ignore, closeInput: ignore, stop: ignore, exit };
}
