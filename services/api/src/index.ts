// Starts the API. Its folders are layers, and each imports only from those before it:
// archive, project-folder, jobs, delivery, maintenance, triggers, web, and then http and chat side by side.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { DiskStore } from '@helix/files';
import { installedPath, type StartService, type StopService } from '@helix/project';
import { openApiStore } from '@helix/store';
import { startWorker } from '@helix/worker';
import { sweepUploads } from './archive/unpack.ts';
import { CHAT_ROUTES } from './chat/routes.ts';
import { refresh } from './delivery/branch/refresh.ts';
import { notify } from './delivery/notify/notify.ts';
import { Publisher } from './delivery/publish/publisher.ts';
import { createApp, listen } from './http/app.ts';
import { allRoutes } from './http/routes/table.ts';
import { ForwardedEnv } from './jobs/forwarded-env.ts';
import { GarbageCollector } from './maintenance/garbage-collector.ts';
import { Triggers } from './triggers/triggers.ts';
import { Access } from './web/access.ts';
import type { WebApi } from './web/route.ts';

/** Enough that webhooks which are being retried leave room for publishing. */
const SLOTS = 32;

export const start: StartService = async (settings) => {
  const access = new Access(settings);
  const build = readBuild();
  await sweepUploads(settings.home);
  const store = await openApiStore(settings);
  const forwardedEnv = new ForwardedEnv(store, settings.handedOver);
  const files = new DiskStore(path.join(settings.home, 'files'));
  const collector = new GarbageCollector({ settings, store, files });
  const shared = { settings, store, files, forwardedEnv, build };
  const triggers = await Triggers.open(shared);
  const api: WebApi = { ...shared, access, collector, triggers };
  const publisher = new Publisher(api);

  const stops: StopService[] = [];
  const stop = async (): Promise<void> => {
    await triggers.stop();
    for (const stopPart of stops.splice(0)) await stopPart();
    forwardedEnv.close();
    await collector.stop();
    await store.close();
  };
  try {
    await collector.start();
    stops.push(await listen(createApp(api, allRoutes(CHAT_ROUTES)), settings));
    // HELIX_URL may name this very API, and its own worker has no need to go through HTTP.
    const stopWorker = await startWorker(
      { ...settings, url: null },
      {
        service: 'api',
        pool: `api.${settings.homeId}`,
        slots: SLOTS,
        handlers: {
          publish: (task, context) => publisher.publish(task, (it) => context.reportNotice(it)),
          notify: (task, context) => notify(api, task, context),
          refresh: (task) => refresh(api, task),
        },
      },
    );
    stops.unshift(stopWorker);
    triggers.start();
  } catch (error) {
    await stop();
    throw error;
  }
  return stop;
};

function readBuild(): WebApi['build'] {
  const manifest = readFileSync(installedPath('package.json'), 'utf8');
  const { version } = JSON.parse(manifest) as { version: string };
  try {
    return { version, id: readFileSync(installedPath('dist', 'build-id'), 'utf8').trim() };
  } catch {
    return { version, id: null };
  }
}
