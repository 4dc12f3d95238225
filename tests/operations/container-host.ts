import fs from 'node:fs';
import path from 'node:path';
import { checkout, Daemon, findProgram } from '../support/index.ts';
import { readText, runProgram, tempFolder, type Outcome } from '../support/index.ts';

/** A service as `docker-compose config` gives it. */
export interface Service {
  command: string[];
  entrypoint?: string[] | null;
  environment: Record<string, string>;
  healthcheck?: { test: string[] };
  security_opt?: string[];
  volumes?: { type: string; source: string; target: string }[];
  /** Only a service that isn't built from the Dockerfile has one. */
  image?: string;
}

const SUBNET = '10.213.0';
const IMAGE_PATH = '/usr/local/bin:/usr/bin:/bin';

const BRIDGE = `set -e; PATH=$PATH:/usr/sbin:/sbin
ip link add hub0 type bridge
ip link set hub0 up
echo ready
exec sleep 600`;

/** Runs in the bridge's network, and leaves the command in one of its own, plugged into that. */
const PLUG_IN = `set -e; PATH=$PATH:/usr/sbin:/sbin; hub=$1 port=$2 address=$3; shift 3
ip link set lo up
ip link add name eth0 type veth peer name $port netns $hub
nsenter --target $hub --net ip link set $port master hub0 up
ip address add $address/24 dev eth0
ip link set eth0 up
exec "$@"`;

/**
 * Stands in for a Docker engine. Each container has its own network, processes and folders, is not
 * root, and finds the others by name. Its programs are this machine's, and HELIX lies where the
 * Dockerfile puts it.
 */
export class ContainerHost {
  /** Holds the bridge's network. */
  readonly #hub: Daemon;
  readonly #names: string[];
  readonly #hosts: string;
  readonly #volumes = tempFolder();
  readonly #running: Daemon[] = [];
  #ports = 0;

  private constructor(hub: Daemon, names: string[]) {
    this.#hub = hub;
    this.#names = names;
    const lines = names.map((name) => `${this.#addressOf(name)} ${name}\n`);
    this.#hosts = `${tempFolder({ hosts: `127.0.0.1 localhost\n${lines.join('')}` })}/hosts`;
  }

  static async open(names: string[]): Promise<ContainerHost> {
    const hub = new Daemon(['unshare', '--map-root-user', '--net', 'sh', '-c', BRIDGE]);
    await hub.start(() => hub.log.includes('ready'));
    return new ContainerHost(hub, names);
  }

  /** Starts the service's command. `exec` runs another beside it, as `docker exec` would. */
  async start(name: string, service: Service) {
    const image = imageOf(service);
    const inside = this.#enclosure(name, service, image);
    const hub = String(this.#hub.pid);
    const plugIn = ['sh', '-c', PLUG_IN, 'sh', hub, `port${++this.#ports}`, this.#addressOf(name)];
    const env = { PATH: process.env.PATH };
    const argv = [...inside, ...(service.entrypoint ?? image.entrypoint), ...service.command];
    const daemon = new Daemon(
      [...networkOf(this.#hub), 'unshare', '--net', ...plugIn, ...argv],
      env,
    );
    this.#running.push(daemon);
    await daemon.start(() => readText(`/proc/${daemon.pid}/comm`) === 'bwrap\n');

    const exec = (...command: string[]): Promise<Outcome> =>
      runProgram([...networkOf(daemon), ...inside, ...command], { env });
    const [form, ...check] = service.healthcheck?.test ?? [];
    const isHealthy = async () => {
      if (!daemon.running) throw new Error(`${name} has ended.\n${daemon.log}`);
      return (await exec(...(form === 'CMD-SHELL' ? ['sh', '-c'] : []), ...check)).code === 0;
    };
    return { daemon, exec, isHealthy };
  }

  async close(): Promise<void> {
    await Promise.all(this.#running.map((daemon) => daemon.stop('SIGKILL')));
    await this.#hub.stop();
  }

  #enclosure(name: string, service: Service, image: Image): string[] {
    const own = ['/tmp', '/home/node', image.workdir].flatMap((at) => ['--bind', tempFolder(), at]);
    const volumes = (service.volumes ?? []).flatMap(({ type, source, target }) => {
      if (type === 'bind') return ['--bind', source, target];
      fs.mkdirSync(path.join(this.#volumes, source), { recursive: true });
      return ['--bind', path.join(this.#volumes, source), target];
    });
    const variables = {
      PATH: IMAGE_PATH,
      HOME: '/home/node',
      ...image.env,
      ...service.environment,
    };
    return [
      ...['bwrap', '--die-with-parent', '--unshare-user', '--uid', '1000', '--gid', '1000'],
      ...['--unshare-pid', '--unshare-uts', '--hostname', name, '--proc', '/proc', '--dev', '/dev'],
      ...systemFolders(),
      // Like Docker, bubblewrap covers parts of /proc, and Linux then mounts no other.
      ...(service.security_opt?.includes('systempaths=unconfined')
        ? ['--bind', '/proc', '/run/proc']
        : []),
      ...['--ro-bind', this.#hosts, '/etc/hosts', ...image.mounts, ...own, ...volumes],
      ...['--remount-ro', '/', '--chdir', image.workdir, '--clearenv'],
      ...Object.entries(variables).flatMap(([key, value]) => ['--setenv', key, value]),
    ];
  }

  #addressOf(name: string): string {
    return `${SUBNET}.${this.#names.indexOf(name) + 1}`;
  }
}

function networkOf({ pid }: Daemon): string[] {
  return ['nsenter', '--target', String(pid), '--user', '--net', '--preserve-credentials'];
}

interface Image {
  mounts: string[];
  env: Record<string, string>;
  workdir: string;
  entrypoint: string[];
}

/** What the Dockerfile's own lines say, with this checkout's build for its first stage. */
function imageOf(service: Service): Image {
  if (service.image) return { mounts: [], env: {}, workdir: '/data', entrypoint: [] };
  const text = readText(checkout, 'Dockerfile');
  const all = (pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match.slice(1));
  const copies = all(/^COPY --from=build \/src\/(\S+) (\S+)$/gm);
  return {
    mounts: [
      ...copies.flatMap(([from, to]) => ['--ro-bind', path.join(checkout, from), to]),
      ...all(/ln -s (\S+) (\S+)/g).flatMap((link) => ['--symlink', ...link]),
    ],
    env: Object.fromEntries(all(/^ENV (\w+)=(\S+)$/gm)),
    workdir: all(/^WORKDIR (\S+)$/gm).at(-1)[0],
    entrypoint: JSON.parse(all(/^ENTRYPOINT (.+)$/gm)[0][0]),
  };
}

function systemFolders(): string[] {
  const folders = ['/usr', '/bin', '/lib', '/lib64', '/etc/alternatives', '/etc/ld.so.cache'];
  const programs = { node: process.execPath, 'redis-server': findProgram('redis-server') };
  return [
    ...folders.flatMap((folder) => ['--ro-bind-try', folder, folder]),
    ...['--tmpfs', '/usr/local/bin'],
    ...Object.entries(programs).flatMap(([name, file]) => [
      // conda's and Homebrew's programs find their libraries in ../lib.
      ...['--ro-bind', file, `/opt/${name}/bin/${name}`],
      ...['--ro-bind-try', path.join(fs.realpathSync(file), '../../lib'), `/opt/${name}/lib`],
      ...['--symlink', `/opt/${name}/bin/${name}`, `/usr/local/bin/${name}`],
    ]),
  ];
}
