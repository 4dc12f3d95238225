import { cleanEnvironment } from './environment.ts';
import { tempFolder } from './folders.ts';
import { builtHelix, createHelix, Helix } from './helix.ts';
import { Daemon } from './processes.ts';
import { startRedis, type TestRedis } from './redis.ts';

type Env = Record<string, string>;

/**
 * Services as separate `helix serve` processes over one Redis. Each has its own home and temporary
 * folder, so workers can reach files only through the API.
 */
export class Cluster {
  readonly redis: TestRedis;
  /** A client of the cluster's API. */
  readonly helix: Helix;
  readonly #apiEnv: Env;
  readonly #members: { service: string; daemon: Daemon }[] = [];

  constructor(redis: TestRedis, api: Helix) {
    this.redis = redis;
    this.#apiEnv = api.env;
    this.helix = new Helix(this.#remoteEnv(api.url));
  }

  /** Starts one more process. `stop('SIGKILL')` on it is a crash, and `start()` its return. */
  async add(service: string, env: Env = {}, program = builtHelix): Promise<Daemon> {
    const own = service === 'api' ? this.#apiEnv : this.#remoteEnv(this.helix.url);
    const daemon = new Daemon([...program, 'serve', service], {
      ...own,
      HELIX_REDIS_URL: this.redis.url,
      ...env,
    });
    this.#members.push({ service, daemon });
    await daemon.start(service === 'api' ? () => this.isHealthy() : undefined);
    return daemon;
  }

  get apiHome(): string {
    return this.#apiEnv.HELIX_HOME;
  }

  processesOf(service: string): Daemon[] {
    return this.#members.filter((member) => member.service === service).map((m) => m.daemon);
  }

  isHealthy(): Promise<boolean> {
    return this.helix.api('/health').then(Boolean, () => false);
  }

  /** What every process has logged, for a failure's message. */
  logs(): string {
    return this.#members.map(({ service, daemon }) => `== ${service}\n${daemon.log}`).join('\n');
  }

  /** Last in, first out: workers need the API and Redis in order to leave cleanly. */
  async stop(): Promise<void> {
    for (const { daemon } of this.#members.toReversed()) await daemon.stop();
    await this.redis.stop();
  }

  #remoteEnv(url: string): Env {
    const { HELIX_TOKEN } = this.#apiEnv;
    return cleanEnvironment({ HELIX_HOME: tempFolder(), HELIX_URL: url, HELIX_TOKEN });
  }
}

/** Starts the API, then `services`, each with `env`. Name a service twice to get two of it. */
export async function startCluster(
  services = ['scheduler', 'phase-runner', 'gate-runner'],
  env: Env = {},
): Promise<Cluster> {
  const cluster = new Cluster(await startRedis(), await createHelix());
  try {
    for (const service of ['api', ...services]) await cluster.add(service, env);
  } catch (error) {
    await cluster.stop();
    throw error;
  }
  return cluster;
}
