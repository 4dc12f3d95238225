import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, existsSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { AwakeTimer } from './awake-timer.ts';
import type { Launch } from './launcher-protocol.ts';
import type { Exit } from './process-runner.ts';
import { askToEnd, ProcessTree } from './process-tree.ts';
import { openInput, openPipe } from './standard-streams.ts';

/** How long a process may take to end its children itself. */
const HEAD_START_MS = 1000;
const PIPE_TIMEOUT_MS = 200;

export interface CommandListener {
  started(pid: number): void;
  /** No more is read from that stream until `delivered` is called. */
  output(stream: 'stdout' | 'stderr', chunk: Buffer, delivered: () => void): void;
}

/** One command inside the launcher, from its start until nothing is left of it. */
export class Command {
  readonly exit: Promise<Exit>;
  readonly #outputs: Readable[] = [];
  #child: ChildProcess | undefined;
  #exited = false;
  #requestStop: (reason: Exit) => void = () => undefined;

  constructor(launch: Launch, listener: CommandListener) {
    this.exit = this.#run(launch, listener).catch((error: unknown): Exit => {
      if (this.#child?.pid) return { kind: 'lost', reason: (error as Error).message };
      return { kind: 'not-started', reason: explain(error as NodeJS.ErrnoException, launch) };
    });
  }

  write(chunk: string | Uint8Array): void {
    this.#child?.stdin?.write(chunk);
  }

  closeInput(): void {
    this.#child?.stdin?.end();
  }

  stop(reason: Exit): void {
    this.#requestStop(reason);
  }

  async #run(launch: Launch, listener: CommandListener): Promise<Exit> {
    const child = (this.#child = this.#spawn(launch, listener));
    const { pid } = child;
    if (pid === undefined) return new Promise((_, reject) => child.once('error', reject));
    const tree = new ProcessTree(launch.marker, pid);
    listener.started(pid);

    const drained = Promise.all(this.#outputs.map(closed));
    const exited = new Promise<Exit>((resolve) => {
      child.once('exit', (code, signal) => {
        this.#exited = true;
        resolve(signal ? { kind: 'signalled', signal } : { kind: 'exited', code: code ?? 0 });
      });
    });
    const stopped = new Promise<Exit>((resolve) => (this.#requestStop = resolve));
    const timer = new AwakeTimer(launch.timeoutMs ?? Infinity, () =>
      this.stop({ kind: 'timed-out' }),
    );
    const exit = await Promise.race([exited, stopped]);
    timer.clear();

    if (this.#exited) {
      await tree.endLeftovers();
    } else {
      tree.survey();
      askToEnd(pid);
      await within(HEAD_START_MS, exited);
      await tree.end();
    }
    await this.#drain(drained, tree);
    return exit;
  }

  #spawn(launch: Launch, listener: CommandListener): ChildProcess {
    const { argv, cwd, env, input, interactive, joinsOutput } = launch;
    const stdout = openPipe();
    const shared = joinsOutput ? stdout : null;
    const stderr = shared ? null : openPipe();
    const file = input !== undefined && !interactive ? openInput(input) : null;
    const stdin = file ?? (interactive || input !== undefined ? 'pipe' : 'ignore');
    let child: ChildProcess | undefined;
    try {
      child = spawn(argv[0] ?? '', argv.slice(1), {
        cwd,
        env,
        detached: true,
        stdio: [stdin, stdout?.writer ?? 'pipe', (shared ?? stderr)?.writer ?? 'pipe'],
      });
      // A command is free not to read its input.
      child.stdin?.on('error', () => undefined);
      if (input !== undefined) child.stdin?.write(input);
      if (!interactive) child.stdin?.end();
      return child;
    } finally {
      for (const fd of [file, stdout?.writer, stderr?.writer]) if (fd) closeSync(fd);
      this.#forward('stdout', stdout?.reader ?? child?.stdout, listener);
      this.#forward('stderr', stderr?.reader ?? child?.stderr, listener);
    }
  }

  #forward(
    name: 'stdout' | 'stderr',
    stream: Readable | null | undefined,
    listener: CommandListener,
  ): void {
    if (!stream) return;
    this.#outputs.push(stream);
    stream.on('error', () => stream.destroy());
    stream.on('data', (chunk: Buffer) => {
      if (!this.#exited) stream.pause();
      listener.output(name, chunk, () => stream.resume());
    });
  }

  async #drain(drained: Promise<unknown>, tree: ProcessTree): Promise<void> {
    this.#child?.stdin?.destroy();
    for (const stream of this.#outputs) stream.resume();
    if (await within(PIPE_TIMEOUT_MS, drained)) return;
    await tree.end();
    // What holds the pipes now is no descendant that can be traced. It must not hang the task.
    await within(PIPE_TIMEOUT_MS, drained);
    for (const stream of this.#outputs) stream.destroy();
  }
}

function closed(stream: Readable): Promise<void> {
  return new Promise((resolve) => stream.once('close', resolve));
}

function within(ms: number, event: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    // On a busy machine timers can fire one after another with no read between them. An immediate
    // comes after the next read, so what is in a pipe already is never given up.
    const timer = setTimeout(() => setImmediate(resolve, false), ms);
    void event.then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}

function explain(error: NodeJS.ErrnoException, { argv: [program], cwd }: Launch): string {
  if (!existsSync(cwd)) return `the folder ${cwd} does not exist`;
  if (error.code === 'ENOENT') return `${program} was not found`;
  if (error.code === 'EACCES') return `${program} is not executable`;
  if (error.code === 'E2BIG') return `the arguments and variables for ${program} are too long`;
  return error.message;
}
