import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster } from '../support/cluster.ts';
import { tempFolder } from '../support/folders.ts';
import { createHelix, type Helix } from '../support/helix.ts';
import { isAlive, type Daemon } from '../support/processes.ts';
import { startRedis } from '../support/redis.ts';
import { waitFor } from '../support/waiting.ts';
import { Relay } from './relay.ts';

export const SERVICES = [
  'api',
  'scheduler',
  'scheduler',
  'phase-runner',
  'phase-runner',
  'gate-runner',
  'hardware-lab',
];

export interface Member {
  service: string;
  daemon: Daemon;
  relay: Relay;
  workRoot: string;
}

/** Every service as a process of its own, each with its own way to Redis, under a supervisor. */
export class Site {
  readonly cluster: Cluster;
  readonly members: Member[] = [];
  #supervising: Promise<void>;
  #open = true;

  /** `programs` has the commands of those services that are not to run from this build. */
  static async start(programs: Record<string, string[]> = {}, settings = {}): Promise<Site> {
    const site = new Site(new Cluster(await startRedis(), await createHelix()));
    const benches = ['one', 'two'].map((name) => ({ name, tools: ['jtag'], tags: [name] }));
    const HELIX_LAB = path.join(tempFolder({ 'lab.yaml': { benches } }), 'lab.yaml');
    for (const service of SERVICES) {
      const relay = await new Relay(site.cluster.redis.socket).open();
      const workRoot = tempFolder();
      const env = { ...settings, HELIX_REDIS_URL: relay.url, HELIX_WORK_ROOT: workRoot, HELIX_LAB };
      const daemon = await site.cluster.add(service, env, programs[service]);
      site.members.push({ service, relay, workRoot, daemon });
    }
    site.#supervising = site.#supervise();
    const hasStarted = ({ daemon }: Member) => daemon.log.includes('"ready":true');
    await waitFor('the services to start', () => site.members.every(hasStarted), 120_000);
    return site;
  }

  private constructor(cluster: Cluster) {
    this.cluster = cluster;
  }

  get helix(): Helix {
    return this.cluster.helix;
  }

  /** The reports that workers have logged, which they do once Redis has stored one. */
  reports(): { job: string; phase: string; delivery: string; ending: string }[] {
    const lines = this.cluster.logs().match(/^\{"level".*"msg":"Task ended"\}$/gm) ?? [];
    // A process that was killed may have left half a line before it.
    return lines.map((line) => JSON.parse(line.slice(line.lastIndexOf('{"level"'))));
  }

  async stop(): Promise<void> {
    this.#open = false;
    await this.#supervising;
    await this.cluster.stop();
    for (const { relay } of this.members) relay.close();
  }

  /** Starts again whatever has died, as systemd or a container engine would. */
  async #supervise(): Promise<void> {
    const { redis } = this.cluster;
    while (this.#open) {
      // A start fails while the disk is full or Redis is away; the next round tries again.
      if (!isAlive(redis.pid)) await redis.start().catch(() => {});
      for (const { daemon } of this.members) {
        if (!daemon.running) await daemon.start().catch(() => {});
      }
      await sleep(700);
    }
  }
}
