import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { failureClocks } from '@helix/model';
import { installedPath } from '@helix/project';
import {
  BEATS_PER_SILENCE,
  type FromLauncher,
  MARKER_VARIABLE,
  type ToLauncher,
} from './launcher-protocol.ts';
import type { Exit, ProcessRunner, ProcessSpec, RunningProcess } from './process-runner.ts';
import { endedProcess, ProcessScope } from './process-scope.ts';
import { ProcessTree } from './process-tree.ts';

/** The launcher computes next to nothing, and the smaller it stays, the faster it forks. */
const STAY_SMALL = ['--optimize-for-size', '--no-opt'];

interface Launched {
  child: ChildProcess;
  marker: string;
  pid: number | null;
  onOutput: ProcessSpec['onOutput'];
  finish(exit: Exit): void;
}

/** Runs commands on this machine, through a small process that ends them if this one dies. */
export class Launcher implements ProcessRunner {
  readonly #name = randomUUID().slice(0, 13);
  readonly #silenceMs: number;
  readonly #running = new Map<number, Launched>();
  readonly #all = new ProcessScope({ start: (spec) => this.#launch(spec) });
  #child: ChildProcess | null = null;
  #lastId = 0;

  /** Commands are ended once this process has been frozen for `silenceMs`. */
  constructor({ silenceMs = failureClocks().workerCutOffMs }: { silenceMs?: number } = {}) {
    this.#silenceMs = silenceMs;
  }

  start(spec: ProcessSpec): RunningProcess {
    return this.#all.start(spec);
  }

  /** Starts the launcher process now, so that the first command need not wait for it. */
  warmUp(): void {
    this.#child ??= this.#spawn();
    this.#holdWhileBusy();
  }

  /** A runner for one task. Its commands end when the signal fires or it is closed. */
  scope(signal: AbortSignal): ProcessScope {
    return new ProcessScope(this, signal);
  }

  /** Ends all commands, and then the launcher process. */
  async close(): Promise<void> {
    await this.#all.close();
    const child = this.#child;
    if (!child?.connected) return;
    child.ref();
    await new Promise((resolve) => child.once('exit', resolve).disconnect());
  }

  #launch({ signal, onOutput, ...spec }: ProcessSpec): RunningProcess {
    if (signal?.aborted) return endedProcess({ kind: 'stopped' });
    const child = (this.#child ??= this.#spawn());
    const id = ++this.#lastId;
    const marker = `${this.#name}.${id}.`;
    // Inside an attempt, the attempt's own marker has to stay on all that is started.
    const env = { ...spec.env, [MARKER_VARIABLE]: (process.env[MARKER_VARIABLE] ?? '') + marker };
    const stop = (): void => send(child, { kind: 'stop', id });
    const exit = new Promise<Exit>((resolve) => {
      const finish = (ending: Exit): void => {
        signal?.removeEventListener('abort', stop);
        this.#running.delete(id);
        this.#holdWhileBusy();
        resolve(ending);
      };
      this.#running.set(id, { child, marker, pid: null, onOutput, finish });
    });
    this.#holdWhileBusy();
    send(child, { kind: 'start', id, launch: { ...spec, env, marker } });
    signal?.addEventListener('abort', stop);
    return {
      write: (chunk) => send(child, { kind: 'write', id, chunk }),
      closeInput: () => send(child, { kind: 'close-input', id }),
      stop,
      exit,
    };
  }

  #spawn(): ChildProcess {
    const program = installedPath('dist', 'launcher.js');
    const child = spawn(process.execPath, [...STAY_SMALL, program, String(this.#silenceMs)], {
      // In a session of its own, it outlives a signal to this process's group, and cleans up.
      detached: true,
      cwd: '/',
      env: { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR },
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
      serialization: 'advanced',
    });
    const beatMs = this.#silenceMs / BEATS_PER_SILENCE;
    const beat = setInterval(() => send(child, { kind: 'alive' }), beatMs).unref();
    const onGone = (): void => {
      clearInterval(beat);
      this.#abandon(child);
    };
    child.on('message', (message: FromLauncher) => this.#receive(message));
    return child.on('error', onGone).on('exit', onGone);
  }

  #receive(message: FromLauncher): void {
    const launched = this.#running.get(message.id);
    if (!launched) return;
    if (message.kind === 'started') {
      launched.pid = message.pid;
    } else if (message.kind === 'exit') {
      launched.finish(message.exit);
    } else {
      const { buffer, byteOffset, length } = message.chunk;
      launched.onOutput?.(Buffer.from(buffer, byteOffset, length), message.stream);
    }
  }

  /** The launcher process has died, so its commands are ended from here. */
  #abandon(child: ChildProcess): void {
    if (this.#child === child) this.#child = null;
    for (const launched of this.#running.values()) {
      if (launched.child !== child) continue;
      const finish = (): void => launched.finish({ kind: 'lost', reason: 'the launcher died' });
      new ProcessTree(launched.marker, launched.pid).end().then(finish, finish);
    }
  }

  /** An idle launcher must not keep this process from exiting. */
  #holdWhileBusy(): void {
    const hold = this.#running.size > 0 ? 'ref' : 'unref';
    this.#child?.[hold]();
    this.#child?.channel?.[hold]();
  }
}

function send(child: ChildProcess, message: ToLauncher): void {
  // A failure means that the launcher has died, which its `exit` event deals with.
  if (child.connected) child.send(message, () => undefined);
}
