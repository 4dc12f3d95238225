// Finds Redis and the API for the worker that `helix lab simulate` or `attach` starts.
import type { HelixClient } from '@helix/client';
import type { Settings } from '@helix/project';
import { CliError, EXIT } from '../exit.ts';
import { redisSocket } from '../local/layout.ts';
import { openSession } from '../session.ts';

/** Where a worker finds the other services. */
export interface Services {
  settings: Settings;
  client: HelixClient;
  redisUrl: string;
  api: { url: string; token: string };
}

/** Starts the local services, unless the settings name others. */
export async function findServices(): Promise<Services> {
  const { settings, instance, client } = await openSession();
  if (!instance && settings.redisUrl === null) {
    throw new CliError(EXIT.environment, 'With HELIX_URL, a worker also needs HELIX_REDIS_URL.');
  }
  return {
    settings,
    client,
    redisUrl: settings.redisUrl ?? socketUrl(redisSocket(settings.home)),
    api: instance ?? { url: settings.url ?? '', token: settings.token ?? '' },
  };
}

export function socketUrl(socket: string): string {
  return `unix://${socket.split('/').map(encodeURIComponent).join('/')}`;
}
