import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fullDiskWarning } from '@helix/files/disk-space';
import { failureClocks } from '@helix/model';
import type { Settings, StopService } from '@helix/project';
import type { Logger } from 'pino';
import { checkPort, localUrl } from './address.ts';
import { tendReserve } from './disk-reserve.ts';
import { type HomeLock, lockHome } from './home-lock.ts';
import { type Instance, readBuildId } from './instance.ts';
import type { LaunchResult } from './launch.ts';
import { PrivateRedis } from './private-redis.ts';
import { serviceSettings } from './service-settings.ts';
import { SERVICES } from './service-table.ts';

const STOP_TIMEOUT_MS = 10_000;

/** Hosts every service, and a private Redis, for one home. */
export class Daemon {
  private claim: HomeLock | null = null;
  private redis: PrivateRedis | null = null;
  private readonly running = new Map<string, StopService>();
  private launch: Promise<LaunchResult> | undefined;
  private stopping: Promise<never> | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly logger: Logger,
  ) {}

  start(): Promise<LaunchResult> {
    return (this.launch ??= this.claimAndHost().catch(async (error: Error) => {
      this.logger.error({ err: error }, 'The services did not start');
      await this.stopServices();
      const fullDisk = fullDiskWarning(this.settings.home);
      return { kind: 'failed', message: [error.message, fullDisk ?? []].flat().join('\n') };
    }));
  }

  /** Ends the process, which is what tells a waiting `helix down` that all is over. */
  stop(exitCode = 0): Promise<never> {
    return (this.stopping ??= (async () => {
      await Promise.race([this.launch, sleep(STOP_TIMEOUT_MS)]);
      await this.stopServices();
      if (this.claim) this.logger.info('Stopped');
      this.claim?.release();
      process.exit(exitCode);
    })());
  }

  private async claimAndHost(): Promise<LaunchResult> {
    const { home, host, redisUrl, clockScale } = this.settings;
    if (fullDiskWarning(home)) tendReserve(home);
    const claim = await lockHome(home, (socket) => this.serveControl(socket));
    if (!claim) return { kind: 'outbid' };
    this.claim = claim;
    // Without this, deleting a home would leave services that no command can find.
    setInterval(() => claim.holds() || void this.stop(), failureClocks(clockScale).homeCheckMs);

    const buildId = readBuildId();
    const port = await checkPort(host, this.settings.port);
    const settings = serviceSettings(
      { ...this.settings, port, url: null, drainMs: 0 },
      redisUrl ?? (this.redis = new PrivateRedis(home, this.logger, () => void this.stop(1))).url,
      this.logger,
    );
    const loadAll = (): Promise<unknown> =>
      Promise.all(Object.values(SERVICES).map((load) => load()));
    const repair = await this.redis?.start(loadAll);
    const warnings: string[] = [];
    if (repair) {
      const { accountFor } = await import('./redis-repair.ts');
      warnings.push(await accountFor(repair, settings));
      this.logger.warn(warnings[0]);
    }
    const results = await Promise.allSettled(
      Object.entries(SERVICES).map(async ([service, load]) => {
        const { start } = await load();
        const logger = this.logger.child({ service });
        this.running.set(service, await start({ ...settings, logger, holdsHome: true }));
      }),
    );
    for (const result of results) if (result.status === 'rejected') throw result.reason;

    const url = localUrl(host, port);
    this.logger.info({ url, buildId }, 'Ready');
    const instance: Instance = { pid: process.pid, buildId, url, token: settings.token };
    return { kind: 'ready', instance, warnings };
  }

  private serveControl(socket: Socket): void {
    const lines = createInterface(socket).on('error', () => socket.destroy());
    socket.on('error', () => socket.destroy());
    lines.once('line', (request) => {
      if (request === 'stop') return void this.stop();
      void this.start().then((result) => {
        if (result.kind !== 'ready' || this.stopping) return;
        socket.end(`${JSON.stringify(result.instance)}\n`);
      });
    });
  }

  private async stopServices(): Promise<void> {
    for (const service of Object.keys(SERVICES)) {
      const stop = this.running.get(service);
      if (!stop) continue;
      this.running.delete(service);
      const late = sleep(STOP_TIMEOUT_MS).then(() => Promise.reject(new Error('Timed out')));
      await Promise.race([stop(), late]).catch((error: unknown) => {
        this.logger.error({ err: error, service }, 'A service did not stop cleanly');
      });
    }
    // As it shuts down, Redis removes its socket, which by now may be a successor's.
    await this.redis?.stop(this.claim?.holds() ? 'SIGTERM' : 'SIGKILL');
  }
}
