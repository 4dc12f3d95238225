import { HelixClient } from '@helix/client';
import { nodeTransport } from '@helix/client/node';
import type { Settings } from '@helix/project';
import { loadSettingsLazily } from '@helix/project/settings';
import { findInstance, hasCrashed, readBuildId, stopInstance } from './local/instance.ts';
import type { Instance } from './local/instance.ts';
import { launchInstance } from './local/launch.ts';
import { warn } from './terminal/output.ts';

/** A command's line to an API. */
export interface Session {
  client: HelixClient;
  settings: Settings;
  /** The local services; null with `HELIX_URL`. */
  instance: Instance | null;
  /** Starts the local services again if they crashed, but never undoes a `helix down`. */
  revive(): Promise<void>;
}

const JOBS_PER_PAGE = 500;

export function readSettings(): Promise<Settings> {
  return loadSettingsLazily(process.env);
}

/** Connects to `HELIX_URL`, or else to the local services, which it starts if need be. */
export async function openSession(given?: Settings): Promise<Session> {
  const settings = given ?? (await readSettings());
  if (settings.url !== null) {
    const client = connect(settings.url, settings.token);
    return { client, settings, instance: null, revive: () => Promise.resolve() };
  }
  const instance = await ensureInstance(settings);
  const { url, token } = instance;
  return {
    client: connect(url, token),
    settings,
    instance,
    async revive() {
      if (!(await hasCrashed(settings.home))) return;
      await launchInstance({ ...settings, token, port: Number(new URL(url).port || 80) });
    },
  };
}

/** The caller's variables, for a job on the local services. They never go to another machine. */
export function handOver({ instance }: Session): Record<string, string> | null {
  return instance && ({ ...process.env } as Record<string, string>);
}

export function connect(url: string, token: string | null): HelixClient {
  return new HelixClient({ url, token, transport: nodeTransport });
}

async function ensureInstance(settings: Settings): Promise<Instance> {
  const running = await findInstance(settings.home);
  if (!running) return launchInstance(settings);
  if (running.buildId === readBuildId()) return running;
  if (await isBusy(connect(running.url, running.token))) {
    warn(
      'The local services are from another build of HELIX, and are kept while a job runs. ' +
        '`helix down` replaces them now; jobs go on at the next command.',
    );
    return running;
  }
  // Another command may have replaced them in the meantime.
  if ((await findInstance(settings.home))?.pid === running.pid) await stopInstance(settings.home);
  return launchInstance(settings);
}

async function isBusy(client: HelixClient): Promise<boolean> {
  for (const wanted of ['pending', 'running']) {
    for (let offset = 0; ; offset += JOBS_PER_PAGE) {
      // The other build may be one that ignores the filter.
      const jobs = await client.jobs({ status: wanted, limit: JOBS_PER_PAGE, offset });
      if (jobs.some(({ status }) => status === wanted)) return true;
      if (jobs.length < JOBS_PER_PAGE) break;
    }
  }
  // A paused job lets its running attempts finish.
  return (await client.workers()).some((worker) => worker.running > 0);
}
