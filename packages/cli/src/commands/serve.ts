import type { Settings } from '@helix/project';
import { Argument, type Command } from 'commander';
import { CliError, EXIT } from '../exit.ts';
import { checkPort } from '../local/address.ts';
import { findInstance } from '../local/instance.ts';
import { privateRedisUrl, redisSocket } from '../local/layout.ts';
import { LivenessFile } from '../local/liveness-file.ts';
import { createLogger, serviceSettings } from '../local/service-settings.ts';
import { SERVICES } from '../local/service-table.ts';
import { isListening } from '../local/socket.ts';
import { readSettings } from '../session.ts';

export function define(command: Command): void {
  const service = new Argument('<service>', 'which one').choices(Object.keys(SERVICES));
  command.addArgument(service).action(serve);
}

async function serve(service: string): Promise<void> {
  const settings = await withRedis(await readSettings(), service);
  if (service === 'api') await checkPort(settings.host, settings.port);
  const logger = createLogger(settings).child({ service });
  const { start } = await SERVICES[service]!();
  const markAlive = new LivenessFile(settings.home, service);
  markAlive.clear();
  const given = serviceSettings(settings, settings.redisUrl, logger);
  // A worker may have taken a task before its start is over, and has to hand that back too.
  const told = nextSignal();
  const stop = await start({ ...given, markAlive: () => markAlive.beat() }).catch(
    (error: unknown) => {
      logger.fatal(error instanceof Error ? error.message : String(error));
      // Connections that it had opened would keep a useless process alive, unseen by a supervisor.
      process.exit(EXIT.environment);
    },
  );

  logger.info({ ready: true }, 'Ready');
  logger.info({ signal: await told }, 'Stopping');
  await stop();
  markAlive.clear();
  logger.info('Stopped');
  process.exit(EXIT.done);
}

/** Without a Redis of its own, a service joins the local services of its home. */
async function withRedis(
  settings: Settings,
  service: string,
): Promise<Settings & { redisUrl: string }> {
  const { home, redisUrl, url } = settings;
  if (redisUrl !== null) return { ...settings, redisUrl };
  const instance = url === null ? await findInstance(home) : null;
  if (!instance || !(await isListening(redisSocket(home)))) {
    throw new CliError(
      EXIT.environment,
      '`helix serve` needs HELIX_REDIS_URL, or else local services to join. `helix up` starts those.',
    );
  }
  if (service === 'api') {
    throw new CliError(EXIT.usage, `A home has one API, and this one's is at ${instance.url}.`);
  }
  return { ...settings, redisUrl: privateRedisUrl(home), token: instance.token };
}

/** Catches only one, so that a second signal ends a service that takes too long to drain. */
function nextSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    const caught = (signal: NodeJS.Signals): void => {
      process.off('SIGTERM', caught).off('SIGINT', caught);
      resolve(signal);
    };
    process.on('SIGTERM', caught).on('SIGINT', caught);
  });
}
