// Keeps a bench's devices open between steps, and records the board's ports from its start. It
// opens no device itself: the drivers do, through `open`.
import { setTimeout as sleep } from 'node:timers/promises';
import type { BenchConfig } from '@helix/project';
import type { ProcessRunner } from '@helix/workspace';
import pLimit, { type LimitFunction } from 'p-limit';
import { BenchFault, BoardFailure, BrokenStep, MissingPort } from '../host/errors.ts';
import type { Endpoint } from '../host/buffered-stream.ts';
import type { LabHost } from '../host/lab-host.ts';
import { SharedPorts } from '../host/shared-ports.ts';
import { Shell } from '../host/shell.ts';
import type { Recorder } from '../recording/recorder.ts';

/** Where and how a phase's commands run on the bench's host. */
export interface ScriptContext {
  processes: ProcessRunner;
  cwd: string;
  env: Record<string, string>;
  /** For HELIX's own files. The commands can see it. */
  folder: string;
  /** In place of `processes`, for commands that need more device files in their sandbox. */
  withDevices?(paths: string[]): ProcessRunner;
  /** The same for the test's other benches, by role. */
  others?: Map<string, ScriptContext>;
}

export interface BenchDevicesOptions {
  bench: BenchConfig;
  host: LabHost;
  drivers: readonly DeviceHooks[];
  /** For the bench's own tools. */
  env: Record<string, string>;
  scripts: ScriptContext;
  /** The phase's `tools`, and the steps that it is known to take. */
  requested: { tools: string[]; actions: string[] };
  recorder: Recorder;
  log: (text: string | Uint8Array) => void;
  /** Once it fires, nothing more is done to the bench. */
  signal: AbortSignal;
}

/** What a driver adds to a bench besides steps. Each is called on benches without its device too. */
export interface DeviceHooks {
  /** Tells scripts where its devices are. One without a value is left out. */
  variables?(bench: BenchConfig): Record<string, string | number | undefined>;
  /** The ports on which the board may speak unasked. */
  boardPorts?(devices: BenchDevices): BoardPort[];
  /** Its part of the default health check, after the board's ports have opened. */
  ping?(devices: BenchDevices): Promise<void>;
}

interface BoardPort {
  /** The key under which `open` keeps the device. */
  key: string;
  /** Undefined if it is no serial line. */
  endpoint: Endpoint | undefined;
  /** The variables that give scripts its path. */
  variables: string[];
  /** Whether it exists only while the firmware runs, as a port on the board's own USB does. */
  needsFirmware: boolean;
  /** Whether to record it from the board's start. */
  recordsBoot: boolean;
  open(): Promise<unknown>;
  /** Opens it only to record what a script does with it. */
  watch(): Promise<unknown>;
}

/** An open connection to a device. */
interface Device {
  /** Throws `BenchFault` if it has vanished. */
  assertConnected(): Promise<void>;
  close(): Promise<void>;
  /** Forgets what it has received so far. */
  discard?(): void;
  /** Puts what it still holds back into the log. */
  flush?(): void;
}

/** How long a port on the board's own USB may take to appear. */
const ENUMERATION_TIMEOUT_MS = 10_000;
/** How long bytes may be under way from the board, through a USB adapter. */
export const IN_FLIGHT_SECONDS = 0.05;

/** A bench's devices during one lease. Each is opened when a step first needs it. */
export class BenchDevices {
  readonly bench: BenchConfig;
  readonly recorder: Recorder;
  /** Runs the bench's own tools, such as the probe's. */
  readonly tools: Shell;
  /** Runs the phase's commands. */
  readonly scripts: Shell;
  /** Opens the ports that scripts may use too. */
  readonly ports: SharedPorts;
  /** All benches of the test, by their roles. Empty if it has only this one. */
  roles = new Map<string, BenchDevices>();
  /** False after a step has switched the board off. */
  powered = true;
  readonly #devices = new Map<string, Promise<Device>>();
  readonly #locks = new Map<string, LimitFunction>();
  #closed: Promise<unknown> = Promise.resolve();

  constructor(readonly options: BenchDevicesOptions) {
    const { bench, host, signal } = options;
    const variables = benchVariables(options);
    this.bench = bench;
    this.recorder = options.recorder;
    const env = { ...options.env, ...variables };
    this.tools = new Shell(host.processes, { cwd: host.folder, env, signal });
    this.scripts = this.scriptsWith([]);
    this.ports = new SharedPorts(host, this.tools);
    signal.addEventListener('abort', () => void this.closeDevices(), { once: true });
  }

  /** Like `scripts`, for commands that may also open these device files. */
  scriptsWith(paths: string[]): Shell {
    const { scripts, signal } = this.options;
    const processes = (paths.length > 0 && scripts.withDevices?.(paths)) || scripts.processes;
    const env = { ...scripts.env, ...benchVariables(this.options) };
    return new Shell(processes, { cwd: scripts.cwd, env, signal });
  }

  /** This bench first, and then the others of the test. */
  all(): BenchDevices[] {
    return [...new Set([this, ...this.roles.values()])];
  }

  /** The device that is kept under `key`, which `connect` opens if there is none. */
  async open<Kind extends Device>(key: string, connect: () => Promise<Kind>): Promise<Kind> {
    const { signal } = this.options;
    signal.throwIfAborted();
    let opening = this.#devices.get(key);
    if (!opening) {
      this.#devices.set(key, (opening = connect()));
      opening.catch(() => this.#devices.delete(key));
    }
    const device = await opening;
    // Opening can take seconds, and the lease may have ended in them.
    signal.throwIfAborted();
    return device as Kind;
  }

  /** Runs one `use` at a time for each key, for a device that is not kept open. */
  withLock<Value>(key: string, use: () => Promise<Value>): Promise<Value> {
    const lock = this.#locks.get(key) ?? pLimit(1);
    this.#locks.set(key, lock);
    return lock(use);
  }

  /** The device that a step names, or else the `usual` one, or else the only one. */
  pick<Config>(
    all: Record<string, Config>,
    wanted: string | undefined,
    { kind, key, usual }: { kind: string; key: string; usual?: string },
  ): [string, Config] {
    const entries = Object.entries(all);
    if (entries.length === 0) this.throwMissing(kind, key);
    const named = entries.find(([name]) => name === (wanted ?? usual));
    const found = named ?? (wanted === undefined && entries.length === 1 ? entries[0] : undefined);
    if (found) return found;
    const names = Object.keys(all).join(', ');
    const problem = wanted === undefined ? `Say which ${kind}` : `There is no ${kind} "${wanted}"`;
    throw new BrokenStep(`${problem}: the bench ${this.bench.name} has ${names}.`);
  }

  /** `kind` is what people call the device, and `key` its key in lab.yaml. */
  throwMissing(kind: string, key: string): never {
    throw new BrokenStep(
      `The bench ${this.bench.name} has no ${kind}. Ask for one in the phase's "tools", ` +
        `or describe it under "${key}" in lab.yaml.`,
    );
  }

  /** Waits, unless the lease ends first. */
  pause(seconds: number): Promise<void> {
    return sleep(seconds * 1000, undefined, { signal: this.options.signal });
  }

  boardPorts(): BoardPort[] {
    return this.options.drivers.flatMap((driver) => driver.boardPorts?.(this) ?? []);
  }

  /**
   * Starts the board with `start`, listening from its first byte and to nothing older. Before the
   * `power` is on, any port may be missing. While a `flasher` runs, the old image may be speaking.
   */
  async boot(start: () => Promise<void>, by: 'reset' | 'power' | 'flasher'): Promise<void> {
    const late: (() => Promise<unknown>)[] = [];
    const ports = this.boardPorts().filter(({ recordsBoot }) => recordsBoot);
    await Promise.all(
      ports.map(async ({ key, needsFirmware, open }) => {
        if (needsFirmware) {
          await this.closeDevices((it) => it === key);
          late.push(() => this.#awaitFirmwarePort(open));
        } else if (by === 'power') await open().catch(() => late.push(() => this.#retryOpen(open)));
        else await open();
      }),
    );
    const { monitor, emergencies } = this.recorder;
    await this.discard();
    monitor.restart();
    for (const message of emergencies.pending) message.isOld = true;
    monitor.source = by === 'flasher' ? 'old image' : 'reset';
    try {
      await start();
      if (by === 'flasher') {
        await this.pause(IN_FLIGHT_SECONDS);
        await this.assertConnected();
        await this.discard();
      }
    } finally {
      monitor.source = 'firmware';
    }
    await Promise.all(late.map((open) => open()));
  }

  /** No later step sees what has been received so far. */
  async discard(): Promise<void> {
    for (const device of await this.#openDevices()) device.discard?.();
  }

  isOpen(prefix: string): boolean {
    return [...this.#devices.keys()].some((key) => key.startsWith(prefix));
  }

  /** Throws if a device that is open has vanished, and completes the logs. */
  async assertConnected(): Promise<void> {
    for (const device of await this.#openDevices()) {
      device.flush?.();
      await device.assertConnected();
    }
  }

  /** Closes the devices whose keys fit. */
  async closeDevices(fits: (key: string) => boolean = () => true): Promise<void> {
    const closing = [...this.#devices].filter(([key]) => fits(key));
    closing.forEach(([key]) => this.#devices.delete(key));
    const closed = closing.map(async ([, device]) => (await device).close());
    // What an earlier call is still closing is locked until then.
    await (this.#closed = Promise.allSettled([this.#closed, ...closed]));
  }

  /** On every bench of the test. */
  async closeAll(): Promise<void> {
    await Promise.all(this.all().map((devices) => devices.closeDevices()));
  }

  async #openDevices(): Promise<Device[]> {
    const devices = await Promise.allSettled(this.#devices.values());
    return devices.flatMap((device) => (device.status === 'fulfilled' ? [device.value] : []));
  }

  /** A port that the firmware should bring up, and does not, is a board that stays silent. */
  async #awaitFirmwarePort(open: () => Promise<unknown>): Promise<void> {
    await this.#retryOpen(open).catch((error: unknown) => {
      if (!(error instanceof MissingPort)) throw error;
      throw new BoardFailure(`The board started, but its port never came up. ${error.message}`);
    });
  }

  async #retryOpen(open: () => Promise<unknown>): Promise<void> {
    for (const deadline = Date.now() + ENUMERATION_TIMEOUT_MS; ; await sleep(100)) {
      try {
        return void (await open());
      } catch (error) {
        if (!(error instanceof BenchFault) || Date.now() > deadline) throw error;
      }
    }
  }
}

function benchVariables({ bench, drivers }: BenchDevicesOptions): Record<string, string> {
  const ofDrivers = drivers
    .flatMap((driver) => Object.entries(driver.variables?.(bench) ?? {}))
    .flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)] as const]));
  return { HELIX_BENCH: bench.name, ...Object.fromEntries(ofDrivers), ...bench.env };
}
