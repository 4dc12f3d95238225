import { ensureHomeId, ensureToken, type ServiceSettings, type Settings } from '@helix/project';
import { pino, type Logger } from 'pino';
import { logOutput } from './log-output.ts';

/** Writes JSON lines to standard output. */
export function createLogger(settings: Settings): Logger {
  return pino({ level: settings.logLevel }, logOutput(1));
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
