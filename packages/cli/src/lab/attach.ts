// `helix lab attach`: keeps a hardware-lab worker running on another machine, through SSH.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SshTarget } from '@helix/model';
import type { Settings } from '@helix/project';
import { EXIT, type ExitCode } from '../exit.ts';
import { report, type ReportOptions, warn } from '../terminal/output.ts';
import { connectTo, type LabMachine, readTarget, stopSignal } from './host.ts';
import { checkNode, followInventory, install, placeInventory } from './install.ts';
import { openRelays, type Relays } from './relays.ts';
import { findServices, socketUrl } from './services.ts';

interface Options extends ReportOptions {
  inventory?: string;
  node: string;
}

interface Attachment extends Options {
  target: SshTarget;
  relays: Relays;
  settings: Settings;
  stop: AbortSignal;
  onReady(): void;
}

const MAX_PAUSE_MS = 30_000;
/** What `helix serve` logs once its worker has announced itself. */
const READY = '"ready":true';

/** Keeps a worker running on a lab machine. Only a failure of the first try ends the command. */
export async function attach(host: string, options: Options): Promise<ExitCode> {
  const { Launcher } = await import('@helix/workspace');
  const target = await readTarget(host);
  const services = await findServices();
  const relays = await openRelays(services);
  const launcher = new Launcher();
  const stop = stopSignal();
  const claim = `attach-${randomBytes(4).toString('hex')}`;
  let attached = false;
  let pauseMs = 0;
  const onReady = (): void => {
    if (attached) warn(`Attached to ${target.host} again.`);
    else
      report(options, { host: target.host }, () => [
        `Attached to ${target.host}. Ctrl-C detaches.`,
      ]);
    [attached, pauseMs] = [true, 500];
  };
  const attachment = {
    ...options,
    target,
    relays,
    settings: services.settings,
    stop,
    onReady,
  };

  try {
    while (!stop.aborted) {
      let machine: LabMachine | undefined;
      try {
        // The claim ends the worker of an earlier connection that the machine has not yet missed.
        machine = await connectTo(target, launcher, claim);
        await runWorker(machine, attachment);
      } catch (error) {
        if (!attached) throw error;
        warn(`${(error as Error).message} Trying again in ${pauseMs / 1000} s.`);
      } finally {
        await machine?.connection.close();
      }
      await sleep(pauseMs, null, { signal: stop }).catch(() => undefined);
      pauseMs = Math.min(2 * pauseMs, MAX_PAUSE_MS);
    }
    return EXIT.done;
  } finally {
    await launcher.close();
    await relays.close();
  }
}

/** Resolves once the worker has been stopped, and throws if it ends by itself. */
async function runWorker(machine: LabMachine, attachment: Attachment): Promise<void> {
  const { target, node, relays, settings, stop } = attachment;
  const { connection, shell } = machine;
  await checkNode(machine, target.host, node);
  const inventory = await placeInventory(machine, attachment.inventory, settings.limits);
  const program = await install(machine);
  // Sockets in a private folder, since a forwarded TCP port would be open to all its users.
  const [redis, store] = [`${connection.folder}/redis`, `${connection.folder}/store`];
  await Promise.all([
    connection.forward(redis, relays.redis),
    connection.forward(store, relays.store),
  ]);

  let said = '';
  let ready = false;
  const worker = shell.start([node, program, 'serve', 'hardware-lab'], {
    env: {
      HELIX_HOME: `${connection.folder}/home`,
      HELIX_REDIS_URL: socketUrl(redis),
      HELIX_URL: socketUrl(store),
      HELIX_LAB_HOST: target.host,
      HELIX_LOG_LEVEL: 'info',
      HELIX_DRAIN: '0',
      HELIX_CLOCK_SCALE: String(settings.clockScale),
      ...(inventory && { HELIX_LAB: inventory }),
    },
    signal: stop,
    onOutput(chunk) {
      said = said.slice(-2000) + chunk.toString();
      if (ready || !said.includes(READY)) return;
      ready = true;
      attachment.onReady();
    },
  });
  const unfollow = followInventory(machine, attachment.inventory, settings.limits);
  const exit = await worker.exit;
  unfollow();
  if (stop.aborted) return;
  const last = said.trim().split('\n').slice(-3).join('\n');
  throw new Error(
    exit.kind === 'lost' ? exit.reason : `The worker on ${target.host} ended: ${last}`,
  );
}
