import { ensureHomeId, ensureToken, type ServiceSettings, type Settings } from '@helix/project';
import { destination, pino, type Logger } from 'pino';

/** Writes JSON lines to standard output, at once, so that a crash loses none. */
export function createLogger(settings: Settings): Logger {
  const output = destination({ dest: 1, sync: true });
  // Unheard, a full disk would end the process and its agents. The lines go out once there is room.
  output.on('error', () => undefined);
  return pino({ level: settings.logLevel }, output);
}

export function serviceSettings(
  settings: Settings,
  redisUrl: string,
  logger: Logger,
): ServiceSettings {
  return {
    ...settings,
    redisUrl,
    logger,
    token: ensureToken(settings),
    homeId: ensureHomeId(settings.home),
    handedOver: new Map(),
  };
}
