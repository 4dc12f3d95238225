// Connects to a bench's host, and moves a phase's files there and back.
import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import path from 'node:path';
import { digest, type Phase } from '@helix/model';
import type { BenchConfig, StepResult } from '@helix/project';
import {
  devicePathsOf,
  fetchFolder,
  inheritedVariables,
  sendFolder,
  SshConnection,
  SshError,
  type TaskContext,
  type Workspace,
} from '@helix/workspace';
import {
  BenchDevices,
  type BenchDevicesOptions,
  type ScriptContext,
} from '../bench/bench-devices.ts';
import { DRIVERS } from '../drivers/registry.ts';
import { BenchFault } from '../host/errors.ts';
import type { LabHost } from '../host/lab-host.ts';
import { localHost } from '../host/local-host.ts';
import { Shell } from '../host/shell.ts';
import { sshHost } from '../host/ssh-host.ts';
import type { CrashRules } from '../recording/board-monitor.ts';
import { Recorder } from '../recording/recorder.ts';

/** A probe gets a new device file whenever it is reset, so it takes the whole bus. */
const USB_BUS = '/dev/bus/usb';

interface DevicesOptions extends Partial<
  Pick<BenchDevicesOptions, 'scripts' | 'requested' | 'signal'>
> {
  rules?: CrashRules;
  /** Earlier devices, whose records these go on with. */
  continues?: BenchDevices;
}

/** A bench that has been reached, on this machine or through SSH, for the time of one lease. */
export class BenchConnection {
  /** All benches of the lease, this one included, by role. Empty if it has only this one. */
  private readonly roles = new Map<string, BenchConnection>();

  private isOneOfSeveral = false;

  private constructor(
    readonly bench: BenchConfig,
    readonly context: TaskContext,
    private readonly host: LabHost,
    private readonly ssh: SshConnection | null,
    /** Local; all workspaces of the lease lie below it. */
    private readonly root: string,
  ) {}

  static async open(bench: BenchConfig, context: TaskContext): Promise<BenchConnection> {
    const { processes, environment, scratch } = context;
    await mkdir(path.join(scratch, 'bench'), { recursive: true, mode: 0o700 });
    const root = await realpath(scratch);
    if (!bench.ssh) {
      // The tools run outside any sandbox, so their files lie where a script in one can't get at them.
      const folder = await mkdtemp(`${root}-tools-`);
      return new BenchConnection(bench, context, localHost(processes, folder), null, root);
    }
    // The claim ends whatever an earlier holder, cut off from its worker, still runs there.
    const claim = digest([bench.ssh.host, bench.name]).slice(0, 12);
    const options = { target: bench.ssh, processes, environment, claim };
    const ssh = await overSsh(bench, SshConnection.open(options));
    return new BenchConnection(bench, context, sshHost(ssh), ssh, root);
  }

  /** Makes `connection` a bench of this lease, which is closed with it. */
  addRole(role: string, connection: BenchConnection): void {
    this.roles.set(role, connection);
    connection.isOneOfSeveral = true;
  }

  /** For HELIX's own commands on the host. */
  shell(): Shell {
    const { processes, folder } = this.host;
    return new Shell(processes, { cwd: folder, env: this.#env(), signal: this.context.signal });
  }

  /** Without `scripts`, they serve only for teardown and health checks. */
  devices(options: DevicesOptions = {}): BenchDevices {
    const steps = options.continues?.recorder.steps ?? [];
    const first = this.#ownDevices(options, steps);
    for (const [role, connection] of this.roles) {
      const own = {
        ...options,
        scripts: options.scripts?.others?.get(role),
        continues: options.continues?.roles.get(role),
      };
      const devices = connection === this ? first : connection.#ownDevices(own, steps);
      first.roles.set(role, devices);
      devices.roles = first.roles;
    }
    return first;
  }

  #ownDevices(
    { scripts, requested, signal, rules, continues }: DevicesOptions,
    steps: StepResult[],
  ): BenchDevices {
    const { bench, host, context } = this;
    const env = this.#env();
    const prefix = this.isOneOfSeveral ? `${bench.name}: ` : '';
    const live = (text: string): void => context.log.writeTo('serial', prefix + text);
    return new BenchDevices({
      bench,
      host,
      drivers: Object.values(DRIVERS),
      env,
      scripts: scripts ?? { processes: host.processes, cwd: host.folder, env, folder: host.folder },
      requested: requested ?? { tools: [], actions: [] },
      recorder: continues?.recorder ?? new Recorder(live, { rules, steps }),
      log: (text) => context.log.write(text),
      signal: signal ?? context.signal,
    });
  }

  /** Makes a workspace available on each bench's host. A bench on this machine uses it where it is. */
  async sendWorkspace(workspace: Workspace, phase: Phase): Promise<ScriptContext> {
    const others = new Map<string, ScriptContext>();
    for (const [role, other] of this.#others())
      others.set(role, await other.#send(workspace, phase));
    return { ...(await this.#send(workspace, phase)), others };
  }

  async #send(workspace: Workspace, phase: Phase): Promise<ScriptContext> {
    const { ssh, host } = this;
    const { workDir, projectDir, repoDir, env } = workspace;
    if (!ssh) {
      const devices = [...devicePathsOf(this.bench), ...(this.bench.probe ? [USB_BUS] : [])];
      return {
        processes: workspace.processesWith({ devices }),
        withDevices: (more) => workspace.processesWith({ devices: [...devices, ...more] }),
        cwd: workDir,
        env,
        folder: `${this.root}/bench`,
      };
    }
    const folders = [...new Set([projectDir, repoDir, env.HELIX_TREE_DIR])].flatMap((folder) =>
      folder ? [path.relative(this.root, folder)] : [],
    );
    await overSsh(this.bench, sendFolder(ssh, this.root, this.#remote(this.root), folders));
    // The worker's PATH, HOME and proxies mean nothing over there.
    const variables = Object.entries(env).flatMap(([name, value]): [string, string][] => {
      if (Object.hasOwn(phase.env, name)) return [[name, phase.env[name] ?? '']];
      if (phase.secrets.includes(name)) return [[name, value]];
      if (!name.startsWith('HELIX_') || name.endsWith('_FILE')) return [];
      return [[name, name.endsWith('_DIR') ? this.#remote(value) : value]];
    });
    const cwd = this.#remote(workDir);
    return { processes: ssh, cwd, env: Object.fromEntries(variables), folder: host.folder };
  }

  /** Brings back what commands on the host left in `output/`. */
  async fetchOutput({ outputDir }: Workspace): Promise<void> {
    if (!this.ssh) return;
    await overSsh(this.bench, fetchFolder(this.ssh, this.#remote(outputDir), outputDir));
  }

  async close(): Promise<void> {
    await Promise.all(this.#others().map(([, other]) => other.#close()));
    await this.#close();
  }

  #others(): [string, BenchConnection][] {
    return [...this.roles].filter(([, connection]) => connection !== this);
  }

  async #close(): Promise<void> {
    await (this.ssh?.close() ?? rm(this.host.folder, { recursive: true, force: true }));
  }

  #env(): Record<string, string> {
    return this.ssh ? {} : inheritedVariables(this.context.environment);
  }

  #remote(local: string): string {
    return path.posix.join(this.host.folder, 'work', path.relative(this.root, local));
  }
}

async function overSsh<Value>({ name }: BenchConfig, action: Promise<Value>): Promise<Value> {
  try {
    return await action;
  } catch (error) {
    if (!(error instanceof SshError)) throw error;
    throw Object.assign(new BenchFault(error.message), { bench: name });
  }
}
