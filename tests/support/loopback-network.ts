import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import { checkout } from './folders.ts';
import { builtHelix, createHelix, type Helix, unprivilegedHelix } from './helix.ts';

const WAYS = [
  { make: ['--net'], enter: ['--net'] },
  // Without the right to make one directly, a user namespace grants it.
  {
    make: ['--net', '--user', '--map-current-user', '--keep-caps'],
    enter: ['--net', '--user', '--preserve-credentials'],
  },
];

/** A network namespace with nothing but loopback: what runs in it can reach no real model. */
export class LoopbackNetwork {
  /** Put this before a command to run it inside. */
  readonly enter: string[];
  readonly #keeper: ChildProcess;
  #lastRequest: Promise<unknown> = Promise.resolve();

  private constructor(keeper: ChildProcess, enter: string[]) {
    this.#keeper = keeper;
    this.enter = ['nsenter', '--target', String(keeper.pid), ...enter, '--'];
  }

  static async open(): Promise<LoopbackNetwork> {
    const up = ['sh', '-c', 'PATH=$PATH:/usr/sbin:/sbin; ip link set lo up && exec "$@"', 'sh'];
    const way = WAYS.find(
      ({ make }) => spawnSync('unshare', [...make, ...up, 'true']).status === 0,
    );
    if (!way) throw new Error('This test needs root or user namespaces, to make a network.');
    const program = [process.execPath, path.join(checkout, 'tests/support/network-keeper.mjs')];
    const keeper = spawn('unshare', [...way.make, ...up, ...program], {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    await once(keeper, 'message');
    return new LoopbackNetwork(keeper, way.enter);
  }

  /** Makes a server of this process listen inside, and returns its port there. */
  async listen(server: net.Server): Promise<number> {
    const [, inside] = await this.#ask({});
    await once(server.listen(inside), 'listening');
    return (server.address() as net.AddressInfo).port;
  }

  /** Lets this process reach a port inside, and returns the port to use for that. */
  async reach(port: number, from = 0): Promise<number> {
    const outside = net.createServer().listen(from, '127.0.0.1');
    await once(outside, 'listening');
    const opened = (outside.address() as net.AddressInfo).port;
    await this.#ask({ forwardTo: port }, outside);
    outside.close();
    return opened;
  }

  /** A HELIX whose commands, services and attempts all run inside; if confined, not as root. End it with `down()`. */
  async helix(env: Record<string, string> = {}): Promise<Helix> {
    const program = env.HELIX_SANDBOX ? unprivilegedHelix : builtHelix;
    const helix = await createHelix(env, [...this.enter, ...program]);
    await this.reach(Number(helix.env.HELIX_PORT), Number(helix.env.HELIX_PORT));
    return helix;
  }

  async close(): Promise<void> {
    this.#keeper.disconnect();
    await once(this.#keeper, 'exit');
  }

  #ask(message: object, server?: net.Server): Promise<any[]> {
    const answer = this.#lastRequest.then(() => {
      this.#keeper.send(message, server);
      return once(this.#keeper, 'message');
    });
    this.#lastRequest = answer;
    return answer;
  }
}
