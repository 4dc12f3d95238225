// Confines the commands of one workspace. It decides what they may reach; a backend enforces that.
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { digest, type Sandbox } from '@helix/model';
import { installedPath } from '@helix/project';
import { inheritedVariables } from '../process/inherited-variables.ts';
import type { ProcessRunner, ProcessSpec, RunningProcess } from '../process/process-runner.ts';
import { endedProcess, startedLater } from '../process/process-scope.ts';
import { findProgram } from '../process/programs.ts';
import type { TaskContext } from '../task-context.ts';
import { explainFailure } from './explain.ts';
import { findSandbox } from './find-backend.ts';
import { PrivateHome } from './private-home.ts';
import { type Backend, realPaths, type SandboxRules } from './rules.ts';
import { type Masks, programMounts, toolMounts } from './tools.ts';

const OUTPUT_CHARACTERS = 16_000;

/** What a command needs beyond its workspace. It counts only in a sandbox. */
export interface SandboxAccess {
  readable?: string[];
  writable?: string[];
  devices?: string[];
  /** Programs that it calls by their paths. */
  programs?: string[];
  /** Hosts that it may reach, however narrow the project's network is. */
  hosts?: string[];
  /** What it downloads is to be there for the next command. */
  downloads?: boolean;
}

interface Place {
  /** Its repository or its project. The tasks of one owner share their downloads. */
  owner: string;
  context: TaskContext;
  /** An empty folder with no link in its path, in which commands may write. */
  root: string;
}

export class TaskSandbox {
  readonly home: PrivateHome;
  /** Whether `home` takes the place of the user's. Where it can't, variables lead the tools to it. */
  readonly replacesHome: boolean;
  readonly #place: Place;
  readonly #policy: Sandbox;
  readonly #backend: Backend;
  readonly #userHome: string;
  readonly #masks: Masks;
  readonly #replaced = new Map<string, string>();

  static async open(policy: Sandbox, place: Place): Promise<TaskSandbox | { problem: string }> {
    const { context, root } = place;
    const backend = await findSandbox(context.processes, context.environment.PATH ?? '');
    if ('problem' in backend) return backend;
    const owner = digest([place.owner, backend.overlays]).slice(0, 16);
    const home = await PrivateHome.create(ownFolder(root, 'home'), owner, context);
    return new TaskSandbox(policy, place, backend, home);
  }

  private constructor(policy: Sandbox, place: Place, backend: Backend, home: PrivateHome) {
    const { context, root } = place;
    const given = context.environment.HOME ?? homedir();
    const { hidden = [] } = policy;
    this.home = home;
    this.#place = place;
    this.#policy = policy;
    this.#backend = backend;
    this.#userHome = realPaths([given])[0] ?? given;
    this.#masks = {
      homes: hidden.includes('~') ? realPaths([given, homedir()]).filter((it) => it !== '/') : [],
      // Beside this task's folder lie those of others, and a check's has the hidden files.
      closed: realPaths([
        ...context.privatePaths,
        context.cache,
        path.dirname(context.scratch),
        ...hidden.filter((it) => it !== '~'),
      ]),
    };
    this.replacesHome = backend.mounts && this.#masks.homes.includes(this.#userHome);
    if (this.replacesHome) this.#replaced.set(this.#userHome, home.folder);
    mkdirSync(ownFolder(root, 'tmp'), { recursive: true });
  }

  /** Where commands see `home`. */
  get homePath(): string {
    return this.replacesHome ? this.#userHome : this.home.folder;
  }

  /** Puts an empty folder in the place of the user's, and returns where it really is. Commands can't move it. */
  replace(folder: string): string {
    const own = ownFolder(this.#place.root, `replaced-${this.#replaced.size}`);
    mkdirSync(own, { mode: 0o700 });
    this.#replaced.set(realPaths([folder])[0] ?? folder, own);
    return own;
  }

  /** Makes earlier downloads ready for a command that will want them. */
  async warmUp(): Promise<void> {
    if (!this.#backend.overlays || !this.replacesHome) await this.home.copyDownloads();
  }

  /** Another sandbox of the same task, which sees only `root`. */
  async beside(root: string): Promise<TaskSandbox> {
    const policy = { ...this.#policy, read: [], write: [] };
    const other = await TaskSandbox.open(policy, { ...this.#place, root });
    if ('problem' in other) throw new Error(other.problem);
    return other;
  }

  runner(access: SandboxAccess): ProcessRunner {
    return { start: (spec) => this.#start(spec, access) };
  }

  #start(spec: ProcessSpec, access: SandboxAccess): RunningProcess {
    const [name = ''] = spec.argv;
    const program = findProgram(name, spec.env.PATH ?? '', spec.cwd);
    if (!program) return endedProcess({ kind: 'not-started', reason: `${name} was not found` });
    const rules = this.#rulesFor([program, ...(access.programs ?? [])], access);
    const { network } = this.#policy;
    const hosts = [...(Array.isArray(network) ? network : []), ...(access.hosts ?? [])];
    const refusedHosts = new Set<string>();
    if (network === true || hosts.length === 0) return this.#run(spec, rules, refusedHosts);

    return startedLater(async () => {
      const { startProxy } = await import('./proxy.ts');
      const proxy = await startProxy({
        hosts,
        onSocket: this.#backend.mounts,
        variables: this.#place.context.environment,
        onRefused: (host) => refusedHosts.add(host),
      });
      const running = this.#run(spec, { ...rules, network: proxy }, refusedHosts);
      return { ...running, exit: running.exit.finally(() => proxy.close()) };
    });
  }

  #run(spec: ProcessSpec, rules: SandboxRules, refusedHosts: Set<string>): RunningProcess {
    const { context } = this.#place;
    let output = '';
    const confined = this.#backend.confine(
      {
        ...spec,
        env: this.#withPrivateCaches(spec.env),
        onOutput(chunk, stream) {
          output = (output + chunk.subarray(-OUTPUT_CHARACTERS).toString()).slice(
            -OUTPUT_CHARACTERS,
          );
          spec.onOutput?.(chunk, stream);
        },
      },
      rules,
    );
    const running = context.processes.start(confined);
    const exit = running.exit.then((end) => {
      const forbidden = realPaths([...context.privatePaths, path.dirname(context.scratch)]);
      const trouble = { output, refusedHosts, home: this.#userHome, forbidden };
      if (end.kind !== 'exited' || end.code !== 0)
        context.reportConfinedFailure(explainFailure(rules, trouble));
      return end;
    });
    return {
      write: (chunk) => running.write(chunk),
      closeInput: () => running.closeInput(),
      stop: () => running.stop(),
      exit,
    };
  }

  /** A cache that the project names stays, and one of the user's gives way to the private one. */
  #withPrivateCaches(env: ProcessSpec['env']): ProcessSpec['env'] {
    const { environment } = this.#place.context;
    const own = Object.entries(this.home.variablesAt(this.homePath));
    return {
      ...env,
      ...Object.fromEntries(
        own.filter(([name]) => [undefined, environment[name]].includes(env[name])),
      ),
    };
  }

  #rulesFor(programs: string[], access: SandboxAccess): SandboxRules {
    const { context, root } = this.#place;
    const { read = [], write = [], network } = this.#policy;
    const [masks, { overlays }] = [this.#masks, this.#backend];
    const resolved = (paths: string[]): string[] =>
      paths.map((it) => path.resolve(this.#userHome, it.replace(/^~(\/|$)/, '')));
    return {
      temporary: ownFolder(root, 'tmp'),
      hidden: [
        ...masks.homes,
        ...masks.closed,
        ownFolder(root, ''),
        installedPath('config', 'env.sh'),
      ],
      readable: [...context.sandboxRead, ...resolved(read), ...(access.readable ?? [])],
      writable: [
        root,
        ...(this.replacesHome ? [] : [this.home.folder]),
        ...resolved(write),
        ...(access.writable ?? []),
      ],
      devices: access.devices ?? [],
      tools: new Map([
        ...programs.flatMap((program) => [...programMounts(program, masks)]),
        ...toolMounts(inheritedVariables(context.environment), masks),
      ]),
      replaced: this.#replaced,
      overlays:
        overlays && this.replacesHome
          ? this.home.overlaysAt(this.#userHome, access.downloads ?? false)
          : [],
      network: network === true,
    };
  }
}

/** Commands see these under other names only, so that HELIX can trust their paths. */
export function ownFolder(root: string, name: string): string {
  return path.join(root, '.sandbox', name);
}
